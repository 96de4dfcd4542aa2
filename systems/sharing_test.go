package systems_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

// joinStore launches a game that saves to s.
func joinStore(t *testing.T, s *memory, at time.Time) *rig.Game {
	g := launch(t, at)
	rig.Must(t, systems.Persist(g.W, s))
	return g
}

// twoGames returns two games that have both loaded and woken one timer from a store.
func twoGames(t *testing.T, settings timerData) (a, b *rig.Game, s *memory) {
	first, s := persisted(t)
	systems.StartTimer(first.W, settings)
	rig.Must(t, systems.Shutdown(first.W))
	a = joinStore(t, s, rig.Epoch)
	b = joinStore(t, s, rig.Epoch)
	for _, g := range []*rig.Game{a, b} {
		systems.ContinueTimer(g.W, settings)
		flushStore(t, g)
	}
	return a, b, s
}

func flushStore(t *testing.T, g *rig.Game) {
	t.Helper()
	rig.Must(t, systems.Flush(g.W))
}

func (m *memory) overwrite(data []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.data = data
}

func TestGamesThatShareAStoreKeepEachOthersKeys(t *testing.T) {
	a, b, s := twoGames(t, timerData{Delay: time.Hour, Key: "old"})
	systems.StartTimer(a.W, timerData{Delay: time.Minute, Key: "a"})
	flushStore(t, a)
	flushStore(t, b)
	systems.StartTimer(b.W, timerData{Delay: sec, Key: "b"})
	rig.Must(t, systems.Shutdown(b.W))
	rig.Must(t, systems.Shutdown(a.W))
	rig.Equal(t, "the store", stored(t, s), "a:1m0s b:1s old:1h0m0s")
}

func TestStaleCopyNeverUndoesAnotherGamesChange(t *testing.T) {
	settings := timerData{Interval: time.Minute, Key: "k"}
	uses := map[string]func(*rig.Game){
		"nothing":          func(*rig.Game) {},
		"counting":         func(g *rig.Game) { g.Run(5 * sec) },
		"waking again":     func(g *rig.Game) { systems.ContinueTimer(g.W, settings) },
		"firing":           func(g *rig.Game) { g.Frame(90 * sec) },
		"pausing":          func(g *rig.Game) { systems.FindTimer(g.W, "k").Pause() },
		"stopping":         func(g *rig.Game) { systems.FindTimer(g.W, "k").Stop() },
		"removing all":     func(g *rig.Game) { g.RemoveAll(false) },
		"removing, newest": func(g *rig.Game) { g.RemoveAll(true) },
	}
	for want, change := range map[string]func(*timerData){"": (*timerData).Stop, "k:1m0s": (*timerData).Restart} {
		for name, use := range uses {
			t.Run(want+" after "+name, func(t *testing.T) {
				a, b, s := twoGames(t, settings)
				change(systems.FindTimer(a.W, "k"))
				flushStore(t, a)
				use(b)
				rig.Must(t, systems.Shutdown(b.W))
				flushStore(t, b)
				rig.Equal(t, "the store", stored(t, s), want)
			})
		}
	}
}

func TestFinishedKeyCanBeStartedAfreshByAnotherGame(t *testing.T) {
	a, b, s := twoGames(t, timerData{Delay: time.Minute, Key: "k"})
	a.Frame(time.Minute)
	flushStore(t, a)
	rig.Equal(t, "the store", stored(t, s), "")
	systems.FindTimer(b.W, "k").Restart()
	flushStore(t, b)
	flushStore(t, a)
	rig.Equal(t, "the store", stored(t, s), "k:1m0s")
}

func TestTwoCopiesOfOneTimer(t *testing.T) {
	a, b, s := twoGames(t, timerData{Interval: time.Minute, Key: "k"})
	for _, step := range []struct {
		what string
		do   func()
		want string
	}{
		{"b counts", func() { b.Frame(10 * sec) }, "k:50s"},
		{"a counts further", func() { a.Frame(30 * sec) }, "k:30s"},
		{"a fires", func() { a.Frame(35 * sec) }, "k:55s"},
		{"b counts in the period before", func() { b.Frame(10 * sec) }, "k:55s"},
		{"b pauses in the period before", func() { systems.FindTimer(b.W, "k").Pause() }, "k:55s"},
		{"b stops", func() { systems.FindTimer(b.W, "k").Stop() }, ""},
	} {
		step.do()
		flushStore(t, a)
		flushStore(t, b)
		rig.Equal(t, "the store after "+step.what, stored(t, s), step.want)
	}
}

func TestDataEditedInPlaceIsSavedByFlushAndKeptByOthers(t *testing.T) {
	a, b, s := twoGames(t, timerData{Delay: time.Hour, Key: "k", Data: loot{1}})
	systems.FindTimer(a.W, "k").Data = loot{2}
	flushStore(t, a)
	flushStore(t, b)
	data, err := components.DataAs[loot](systems.FindTimer(joinStore(t, s, rig.Epoch).W, "k").Data)
	rig.Must(t, err)
	rig.Equal(t, "Data", data, loot{2})
}

func TestWallDeadlinesSurviveWritesAtOtherTimes(t *testing.T) {
	a, b, s := twoGames(t, timerData{Delay: time.Hour, Clock: components.Wall, Key: "both"})
	a.Frame(10 * time.Minute)
	systems.StartTimer(a.W, timerData{Delay: time.Hour, Clock: components.Wall, Key: "a"})
	flushStore(t, a)
	b.Frame(9 * time.Minute) // it read the clock before a did, and writes after it
	systems.StartTimer(b.W, timerData{Delay: time.Hour, Clock: components.Wall, Key: "b"})
	flushStore(t, b)
	b.Frame(11 * time.Minute)
	flushStore(t, b)
	g := joinStore(t, s, rig.Epoch.Add(30*time.Minute))
	remaining(g, "both", "a", "b")
	g.Want("30m0s 40m0s 39m0s")
}

func TestClockSetBackUnderTwoGamesIsTakenOffOnce(t *testing.T) {
	a, b, s := twoGames(t, timerData{Delay: time.Hour, Clock: components.Wall, Key: "k"})
	for _, g := range []*rig.Game{a, b} {
		g.Frame(10 * time.Minute)
		g.Wall = g.Wall.Add(-day)
		g.Frame(0)
		waitForStore(t, s, "k:50m0s")
		flushStore(t, g)
	}
	g := joinStore(t, s, a.Wall.Add(20*time.Minute))
	remaining(g, "k")
	g.Want("30m0s")
}

func TestWriteThatWasWrittenOverIsMadeAgain(t *testing.T) {
	a, b, s := twoGames(t, timerData{Delay: time.Hour, Key: "old"})
	before := s.saved()
	systems.StartTimer(a.W, timerData{Delay: sec, Key: "a"})
	systems.FindTimer(a.W, "old").Stop()
	flushStore(t, a)
	s.overwrite(before) // what b reads if both write at once, with no lock
	systems.StartTimer(b.W, timerData{Delay: sec, Key: "b"})
	flushStore(t, b)
	rig.Equal(t, "the store after the clash", stored(t, s), "b:1s old:1h0m0s")
	flushStore(t, a)
	rig.Equal(t, "the store", stored(t, s), "a:1s b:1s")
}

func TestManyLaterGamesDoNotMakeAnOldOneWriteAgain(t *testing.T) {
	old, s := persisted(t)
	systems.StartTimer(old.W, timerData{Delay: time.Hour, Key: "k"})
	flushStore(t, old)
	for range 20 {
		g := joinStore(t, s, rig.Epoch)
		systems.FindTimer(g.W, "k").Stop()
		rig.Must(t, systems.Shutdown(g.W))
	}
	flushStore(t, old)
	rig.Equal(t, "the store", stored(t, s), "")
}

func TestChangesOutlastADamagedOrFailingStore(t *testing.T) {
	a, b, s := twoGames(t, timerData{Delay: time.Hour, Key: "old"})
	whole := s.saved()
	s.overwrite(whole[:40])
	systems.StartTimer(a.W, timerData{Delay: sec, Key: "first"})
	systems.FindTimer(a.W, "old").Stop()
	rig.WantError(t, systems.Flush(a.W), "cut short", "left as it is")
	rig.Equal(t, "the damaged save is kept", bytes.Equal(s.saved(), whole[:40]), true)

	s.overwrite(whole)
	s.fail(errors.New("no room"))
	systems.StartTimer(a.W, timerData{Delay: sec, Key: "second"})
	rig.WantError(t, systems.Flush(a.W), "no room")
	s.fail(nil)
	systems.StartTimer(b.W, timerData{Delay: sec, Key: "other"})
	flushStore(t, b)
	a.Frame(0)
	waitForStore(t, s, "first:1s other:1s second:1s")
}

func TestSaveThatWasDeletedIsWrittenWholeAgain(t *testing.T) {
	a, _, s := twoGames(t, timerData{Delay: time.Hour, Key: "k"})
	s.overwrite(nil)
	flushStore(t, a)
	rig.Equal(t, "the store", stored(t, s), "k:1h0m0s")
}

// lockedMemory is a store with the optional lock, which logs its calls.
type lockedMemory struct {
	memory
	calls   []string
	lockErr error
}

func (l *lockedMemory) LockSave() (func(), error) {
	l.calls = append(l.calls, "lock")
	return func() { l.calls = append(l.calls, "unlock") }, l.lockErr
}

func (l *lockedMemory) Load() ([]byte, error) {
	l.calls = append(l.calls, "load")
	return l.memory.Load()
}

func (l *lockedMemory) Save(data []byte) error {
	l.calls = append(l.calls, "save")
	return l.memory.Save(data)
}

func TestStoreIsLockedFromTheReadToTheWrite(t *testing.T) {
	g, s := rig.New(t), new(lockedMemory)
	rig.Must(t, systems.Persist(g.W, s))
	flushStore(t, g)
	s.lockErr = errors.New("it is busy")
	rig.WantError(t, systems.Flush(g.W), "busy")
	rig.Equal(t, "the calls", fmt.Sprint(s.calls), "[load lock load save unlock lock]")
}

func TestProgressFromTheGamesOwnSaveReplacesTheStoredTimer(t *testing.T) {
	a, b, s := twoGames(t, timerData{Interval: time.Minute, Key: "k"})
	b.Frame(10 * sec)
	data, err := json.Marshal(systems.FindTimer(b.W, "k"))
	rig.Must(t, err)
	a.Frame(90 * sec)
	flushStore(t, a)
	rig.Must(t, json.Unmarshal(data, systems.FindTimer(b.W, "k")))
	flushStore(t, b)
	rig.Equal(t, "the store", stored(t, s), "k:50s")
}

func TestStaleGameDoesNotBringBackAnOccurrenceThatAnotherHasFired(t *testing.T) {
	a, b, s := twoGames(t, timerData{Key: "k", Clock: components.Wall, Schedule: atFour})
	a.Frame(day)
	rig.Must(t, systems.Shutdown(a.W))
	b.Wall = a.Wall // it slept, and ends without another frame
	rig.Must(t, systems.Shutdown(b.W))
	g := joinStore(t, s, a.Wall)
	systems.ContinueTimer(g.W, scheduled(g, atFour))
	g.Frame(day)
	g.Want("1@04:00")
}
