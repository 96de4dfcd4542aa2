package rewind

import (
	"errors"
	"fmt"

	"github.com/yohamta/donburi"
)

// History is the last n checkpoints of a world. Get one from [NewHistory].
type History struct {
	world  donburi.World
	ring   []*Checkpoint // each is made when first needed, and then reused
	oldest int
	count  int
}

// NewHistory returns an empty history that holds up to n records. It panics if n is less than 1.
func NewHistory(w donburi.World, n int) *History {
	if n < 1 {
		panic(fmt.Errorf("toki: rewind.NewHistory was asked to hold %d records; ask for 1 or more", n))
	}
	return &History{world: w, ring: make([]*Checkpoint, n)}
}

// Record saves the world as the latest record. A full history drops its oldest, and reuses
// the memory. After an error the history is unchanged.
func (h *History) Record() error {
	if len(h.ring) == 0 {
		return errors.New("toki: this History has no world; get one from rewind.NewHistory")
	}
	err := h.saveAt(h.slot(h.count))
	if err != nil {
		return err
	}
	if h.count == len(h.ring) {
		h.oldest = h.slot(1)
	} else {
		h.count++
	}
	return nil
}

func (h *History) saveAt(slot int) error {
	if h.ring[slot] != nil {
		return h.ring[slot].Retake()
	}
	cp, err := Take(h.world)
	h.ring[slot] = cp
	return err
}

// Back restores an earlier record, where 0 is the latest, and drops the n records after it. The restored
// one stays, as the latest. After an error the world and the history are unchanged.
func (h *History) Back(n int) error {
	if n < 0 || n >= h.count {
		return fmt.Errorf("toki: cannot go back %d in a history of %d records; 0 is the latest, and Len()-1 the oldest", n, h.count)
	}
	cp := h.ring[h.slot(h.count-1-n)]
	err := cp.checkRestore()
	if err != nil {
		return err
	}
	for range n {
		h.count--
		h.ring[h.slot(h.count)].toki.Discard()
	}
	cp.restore()
	return nil
}

// Len returns the number of records.
func (h *History) Len() int {
	return h.count
}

// slot returns where in the ring the record lies that is i after the oldest.
func (h *History) slot(i int) int {
	return (h.oldest + i) % len(h.ring)
}
