package timers

import (
	"reflect"

	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/internal/storage"
)

// The game can write to the fields of a timer at any time, and donburi has no hook for that. So a world
// with a store compares its keyed timers with what they were, after each frame.

// spawnedEditChecks is how many spawned timers are compared in a frame, in turn, so that an idle frame
// costs the same however many there are. Those on the game's entities are all compared, since each frame
// passes over them anyway.
const spawnedEditChecks = 64

// editWatch finds the keyed timers whose settings or Data have been replaced.
type editWatch struct {
	spawned, onGames watchList
}

type watchList struct {
	timers []watchedTimer
	next   int
}

type watchedTimer struct {
	timer    *driver
	key      *timerKey // once it is no longer held, the timer leaves the list
	settings savefile.Settings
	data     any
}

// add watches a timer for as long as it holds its key.
func (w *editWatch) add(t *driver) {
	list := &w.onGames
	if t.Spawned {
		list = &w.spawned
	}
	list.timers = append(list.timers, watchedTimer{timer: t, key: t.key, settings: t.savedSettings(t.Data), data: t.Data.Data})
}

// watchAll begins the watch anew, with the keyed timers as they are now.
func (s *saves) watchAll() {
	s.edits = editWatch{}
	for _, t := range s.keys {
		s.edits.add(t)
	}
}

// markEdits has the next write include the timers that were edited. It compares only so many of
// the spawned ones.
func (s *saves) markEdits(spawned int) {
	s.edits.onGames.check(len(s.edits.onGames.timers), s)
	s.edits.spawned.check(spawned, s)
}

// check compares the next count timers of the list.
func (l *watchList) check(count int, s *saves) {
	for checked := 0; checked < min(count, len(l.timers)); {
		if l.next >= len(l.timers) {
			l.next = 0
		}
		w := &l.timers[l.next]
		if !w.key.held {
			l.dropNext()
			continue
		}
		if w.takeEdits() {
			s.mark(w.key.name, savefile.Unchanged)
		}
		l.next++
		checked++
	}
}

func (l *watchList) dropNext() {
	last := len(l.timers) - 1
	l.timers[l.next] = l.timers[last]
	l.timers[last] = watchedTimer{}
	l.timers = l.timers[:last]
}

// takeEdits reports whether the timer has been edited since the last call.
func (w *watchedTimer) takeEdits() bool {
	d := w.timer.value()
	if d == nil {
		return false
	}
	settings, data := w.timer.savedSettings(d), d.Data
	if settings == w.settings && storage.Identical(data, w.data) {
		return false
	}
	edited := settings != w.settings || !reflect.DeepEqual(data, w.data)
	w.settings = settings
	w.data = data
	return edited
}
