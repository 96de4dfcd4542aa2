package timers

import (
	"maps"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/timers/timer"
)

// Store returns a value that changes with each call of Persist, or nil if nothing is being stored.
func (all *Timers) Store() any {
	if all.saves.writer == nil {
		return nil
	}
	return all.saves.writer
}

// BeginRestore returns the function to call after a restore. The keyed timers go back, and the store does
// not, so to the store a restore is a change to each key that differs.
func (all *Timers) BeginRestore() (keep func()) {
	present := all.saves
	present.changes = maps.Clone(present.changes)
	var before map[string]timer.Progress
	if present.writer != nil {
		before = make(map[string]timer.Progress, len(present.keys))
		for key, t := range present.keys {
			before[key] = t.State.Progress
		}
	}
	return func() {
		s := &all.saves
		present.keys, present.stamp = s.keys, s.stamp
		present.giver, present.waking, present.unfired, present.ended = nil, nil, nil, nil
		*s = present
		if s.writer != nil {
			s.markRestored(before)
			s.markEdits(len(s.keys))
			s.watchAll()
		}
	}
}

// markRestored marks the keys whose progress is not as it was before a restore. The others are left
// alone, so that they do not replace what another game has stored for them.
func (s *saves) markRestored(before map[string]timer.Progress) {
	for key, t := range s.keys {
		old, existed := before[key]
		clockWentBack := t.State.Counting && t.Clock.Time.ID != clock.Wall
		if !existed || old != t.State.Progress || clockWentBack {
			s.mark(key, savefile.Started)
		}
	}
	for key := range before {
		if s.keys[key] == nil {
			s.mark(key, savefile.Started) // with no timer, it is written as finished
		}
	}
}
