package main

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// persisting is what the game's goroutine pays for a store. The write itself is off the frame, and is
// not timed.
func persisting() table {
	t := table{columns: []string{"Work", "`SaveTimers` of all", "toki", "Times as fast"}}
	for _, count := range []int{10_000, 100_000} {
		t.rows = append(t.rows, row{fmt.Sprintf("A frame in which one of %d,000 persisted timers changes", count/1000), func() []string {
			c := compare(saveAll(count), changeOnePersisted(count))
			return []string{short(c.first), short(c.second), times(c.ratio)}
		}})
	}
	return t
}

func keyedTimers(w donburi.World, count int) (last *components.TimerData) {
	for i := range count {
		last = systems.StartTimer(w, components.TimerData{Delay: 24 * time.Hour, Key: fmt.Sprint("timer ", i)})
	}
	return last
}

func saveAll(count int) side {
	w := donburi.NewWorld()
	keyedTimers(w, count)
	return side{step: func() {
		_, err := systems.SaveTimers(w)
		check(err)
	}}
}

func changeOnePersisted(count int) side {
	w, store := donburi.NewWorld(), new(countingStore)
	check(systems.Persist(w, store))
	timer := keyedTimers(w, count)
	frames := int64(0)
	step := func() {
		timer.Restart()
		systems.AdvanceBy(w, time.Millisecond)
		frames++
	}
	step()
	return side{
		step: step,
		before: func() { // so that each frame has a write of its own, and shares no core with the last
			for store.writes.Load() < frames {
				runtime.Gosched()
			}
		},
		close: func() { check(systems.Shutdown(w)) },
	}
}

// countingStore keeps its save in memory.
type countingStore struct {
	data   []byte
	writes atomic.Int64
}

func (s *countingStore) Load() ([]byte, error) { return s.data, nil }

func (s *countingStore) Save(data []byte) error {
	s.data = data
	s.writes.Add(1)
	return nil
}
