package systems

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/misuse"
	"github.com/yohamta/donburi"
)

// Store is where Persist keeps a save. Package store has ready ones.
//
// Each write is a Load and then a Save, so that running games can share a store. To keep the others
// out between the two, a Store may also have this method, which is called first:
//
//	LockSave() (unlock func(), err error)
type Store interface {
	// Load returns the last save, or nil, nil if nothing was ever saved. After the call that Persist
	// makes, it is called off the frame, as Save is.
	Load() ([]byte, error)
	// Save replaces it, wholly or not at all. It is called off the frame, one call at a time.
	Save(data []byte) error
}

// Persist loads the timers in s now, as LoadTimers does, and from then on saves after each frame in
// which a keyed timer was started, stopped, paused, resumed, reset, edited or fired. So a crash may
// repeat a firing, and never loses one.
//
// The store is written off the frame. If that fails, the error goes to Config.OnError and the write
// is tried again. If the save cannot be read, Persist returns the error and never writes to s.
//
// Running games may share a store: each writes only the keys that it changed. Shutdown ends the
// saving, so call Persist again after the next Setup.
func Persist(w donburi.World, s Store) error {
	if s == nil {
		misuse.Panicf("Persist was given a nil Store; pass one, such as store.File's")
	}
	return runtimeOf(w).timers.Persist(s)
}

// Flush saves to the store of Persist now, and waits for it. Without a store it does nothing, and
// after a Persist that failed it returns that error. It is an error too if there are keyed timers,
// and an earlier Shutdown has ended the saving.
func Flush(w donburi.World) error {
	return runtimeOf(w).timers.Flush()
}

// Reload takes in what other games have written to the store of Persist. Call it when the player comes
// back to this tab or window. It begins with a Flush, and after an error the timers are as they were.
//
// A timer that another game has finished stops without firing, and one that it has started is loaded,
// dormant. The rest take the stored progress and Data. As after Persist, an earlier checkpoint can no
// longer be restored.
func Reload(w donburi.World) error {
	return runtimeOf(w).timers.Reload()
}

// SaveTimers returns each running or paused timer that has a Key, as JSON to go inside the game's
// own save. After Shutdown it returns them as they stood then.
//
// A timer whose Data cannot be JSON is saved without it. The error then names the key, and the
// data that is returned with it is still a whole save.
func SaveTimers(w donburi.World) ([]byte, error) {
	return runtimeOf(w).timers.Save()
}

// LoadTimers loads what SaveTimers returned: all of it, or with an error, none. Wall timers are
// charged the time since the save, and the others go on where they stopped.
//
// A loaded timer is dormant, so that it cannot fire before anyone listens: wake it with
// ContinueTimer, ContinueTimers, or a Timer component with its Key. A live timer with a saved Key
// keeps its settings and callback, and takes the saved progress. Other timers go on, so a quick-load
// calls StopTimers first.
func LoadTimers(w donburi.World, data []byte) error {
	return runtimeOf(w).timers.Load(data)
}

// FindTimer returns the timer with a Key, or nil. It shows a loaded timer that is still dormant. A
// done timer is found only while its entity is kept, and a component only once it is picked up.
func FindTimer(w donburi.World, key string) *components.TimerData {
	return runtimeOf(w).timers.Find(key)
}

// ContinueTimer is StartTimer, but takes over the progress of the timer with the same Key, be it
// loaded or live, and its Data too if t has none. What that timer missed then fires. If there is no
// such timer, as after one has finished, it starts afresh. Progress that was loaded into t, or set
// by its methods, comes before either. It panics if t has no Key.
func ContinueTimer(w donburi.World, t components.TimerData) *components.TimerData {
	if t.Key == "" {
		misuse.Panicf(`ContinueTimer was given the Key ""; give the timer a Key, or use StartTimer`)
	}
	return runtimeOf(w).timers.Continue(t)
}

// ContinueTimers wakes the loaded timers with a tag as they were saved, and returns how many there
// were. They have no OnFire, so subscribe to events.TimerFired first. One that had a Schedule, which
// is not saved, stays dormant, and that is reported: wake it with ContinueTimer before this call.
func ContinueTimers(w donburi.World, tag string) int {
	return runtimeOf(w).timers.ContinueAll(func(t *components.TimerData) bool { return matches(tag, t.Tag) })
}
