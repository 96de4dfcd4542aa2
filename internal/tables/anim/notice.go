package anim

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Kind is a sort of event. components.StateEventKind has the same values.
type Kind uint8

const (
	Entered Kind = iota
	FrameReached
	WindowOpened
	WindowClosed
	Looped
	Finished
	Exited

	// Question is no event. It asks whether the When of the transition Notice.Rule holds.
	Question
)

// Notice is an event, or else a hook that has been reached.
type Notice struct {
	Clip  *Clip
	Hook  *Hook
	At    time.Duration // while it waits: not before then, and Never for the next run
	Lap   int
	frame int32
	Kind  Kind
}

const noFrame = -1

// Frame returns the name and data of the event's frame or window, if it has one.
func (n *Notice) Frame() (name string, data any) {
	if n.frame == noFrame {
		return "", nil
	}
	return n.Clip.Frames[n.frame].Name, n.Clip.original[n.frame].Data
}

// Rule returns the index of the transition that a Question is about.
func (n *Notice) Rule() int { return int(n.frame) }

// describe sets n to an event that happens now.
func (p *Playhead) describe(n *Notice, kind Kind, frame int32) {
	*n = Notice{} // then filled in place: copying a full literal stalls the processor
	n.Clip = p.Clip
	n.At = p.at
	n.Lap = p.lap
	n.frame = frame
	n.Kind = kind
	if p.Finished() {
		n.Lap++
	}
	if p.synced {
		n.At = ticks.Never
	}
}

// post puts an event that happens now in the outbox.
func (p *Playhead) post(kind Kind, frame int32) {
	var n Notice
	p.describe(&n, kind, frame)
	p.outbox = append(p.outbox, n)
}

func (p *Playhead) takeFromOutbox(n *Notice, until time.Duration) bool {
	*n = p.outbox[0]
	if n.At > until && !p.Ended {
		return false
	}
	p.outbox = withoutFirst(p.outbox)
	if p.sifted > 0 {
		p.sifted--
	}
	return true
}

// withoutFirst takes constant time. A short list keeps its memory, so a change of state allocates nothing.
func withoutFirst[T any](list []T) []T {
	if len(list) <= 8 {
		return list[:copy(list, list[1:])]
	}
	return list[1:]
}

// dropUndelivered empties the outbox of all but changes of state and the closing of windows whose
// opening was delivered. With states, it also drops the states whose entering was not. What is kept
// is due by a time.
func (p *Playhead) dropUndelivered(by time.Duration, states bool) {
	if states {
		p.sifted = 0
	}
	var droppedOpenings frameSet
	droppedEntry := false
	kept := p.outbox[:p.sifted]
	for _, n := range p.outbox[p.sifted:] {
		keep := false
		switch n.Kind {
		case Entered:
			keep = !states
			droppedEntry = states
		case Exited:
			keep = !droppedEntry
			droppedEntry = false
		case WindowOpened:
			droppedOpenings.toggle(n.frame)
		case WindowClosed:
			keep = !droppedOpenings.has(n.frame)
			if !keep {
				droppedOpenings.toggle(n.frame)
			}
		}
		if keep {
			n.At = min(n.At, by)
			kept = append(kept, n)
		}
	}
	p.outbox = kept
}
