package systems_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func persisted(t *testing.T) (*rig.Game, *memory) {
	g, s := launch(t, rig.Epoch), new(memory)
	rig.Must(t, systems.Persist(g.W, s))
	return g, s
}

// stored describes the timers in a store as "key:remaining", with "!" for a paused one.
func stored(t *testing.T, s *memory) string {
	var file struct {
		Timers []struct {
			Key, Remaining string
			Paused         bool
		}
	}
	if data := s.saved(); data != nil {
		rig.Must(t, json.Unmarshal(data, &file))
	}
	var words []string
	for _, timer := range file.Timers {
		words = append(words, timer.Key+":"+timer.Remaining+map[bool]string{true: "!"}[timer.Paused])
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func waitForStore(t *testing.T, s *memory, want string) {
	t.Helper()
	rig.Until(t, "the store has "+want, func() bool { return stored(t, s) == want })
}

func TestPersistSavesAfterEachChange(t *testing.T) {
	g, s := persisted(t)
	owner := g.Entity()
	var timer *timerData
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() { timer = systems.StartTimer(g.W, timerData{Interval: 3 * sec, Key: "k", Owner: owner}) }, "k:2s"},
		{func() { timer.Pause() }, "k:2s!"},
		{func() { timer.Resume() }, "k:1s"},
		{func() {}, "k:3s"},
		{func() { timer.SetRemaining(time.Minute) }, "k:59s"},
		{func() { timer.Stop() }, ""},
		{func() { timer.Start() }, "k:2s"},
		{func() { timer.Reset() }, ""},
		{func() { timer.Start() }, "k:2s"},
		{func() { g.W.Remove(owner) }, ""},
		{func() { owner, _ = rig.Put(g, components.Timer, timerData{Delay: time.Minute, Key: "own"}) }, "own:59s"},
		{func() { g.W.Entry(owner).RemoveComponent(components.Timer) }, ""},
	} {
		step.change()
		g.Frame(sec)
		waitForStore(t, s, step.want)
	}
}

func TestManyChangesInOneFrameAreOneWrite(t *testing.T) {
	g, s := persisted(t)
	idle := writerIdle(t)
	for i := range 100 {
		systems.StartTimer(g.W, timerData{Interval: 300 * ms, Times: 3, Key: fmt.Sprint(i), Phase: components.Phase(i % 3)})
	}
	systems.StartTimer(g.W, timerData{Delay: day, Key: "quiet"})
	systems.Every(g.W, ms, nil)
	g.Frames(50, sec)
	idle()
	rig.Equal(t, "the count of writes", s.tries(), 1)
}

func TestStoreIsWrittenOnlyAfterTheFiringIsDelivered(t *testing.T) {
	g, s := persisted(t)
	idle := writerIdle(t)
	check := func() {
		idle()
		g.Log("[%s]", stored(t, s))
	}
	systems.StartTimer(g.W, timerData{Delay: 2 * sec, Key: "k", OnFire: fires(func() { events.Emit(g.W, "opened", 0) })})
	events.On(g.W, "opened", func(int) { check() })
	g.Frames(2, sec)
	check()
	g.Want("k#1 [k:1s] []")
}

func TestSlowStoreNeverStallsAFrame(t *testing.T) {
	g, s := persisted(t)
	s.gate = make(chan struct{})
	systems.StartTimer(g.W, timerData{Interval: sec, Key: "k"})
	g.Frames(101, 500*ms)
	close(s.gate)
	waitForStore(t, s, "k:1s")
	if s.tries() > 2 {
		t.Errorf("%d writes, want at most the first and the last", s.tries())
	}
	rig.Must(t, systems.Flush(g.W))
	rig.Equal(t, "the store", stored(t, s), "k:500ms")
}

func TestFailingStoreIsReportedAndTriedAgain(t *testing.T) {
	g, s := persisted(t)
	full := errors.New("the disk is full")
	s.fail(full)
	systems.StartTimer(g.W, timerData{Delay: time.Hour, Key: "k"})
	rig.Until(t, "it has failed three times", func() bool { g.Frame(0); return len(g.Errors) >= 3 })
	rig.Equal(t, "the reported error", errors.Is(g.Errors[0], full), true)
	rig.Equal(t, "the error of Flush", errors.Is(systems.Flush(g.W), full), true)
	s.fail(nil)
	rig.Until(t, "it is saved", func() bool { g.Frame(0); return stored(t, s) == "k:1h0m0s" })
	g.Errors = nil
	s.fail(full)
	rig.Equal(t, "the error of Shutdown", errors.Is(systems.Shutdown(g.W), full), true)
}

type funcs struct {
	load func() ([]byte, error)
	save func([]byte) error
}

func (f funcs) Load() ([]byte, error)  { return f.load() }
func (f funcs) Save(data []byte) error { return f.save(data) }

func TestStoreThatCannotLoadOrPanics(t *testing.T) {
	g := rig.New(t)
	rig.WantError(t, systems.Persist(g.W, funcs{load: func() ([]byte, error) { return nil, fs.ErrPermission }}), "permission")
	rig.Must(t, systems.Persist(g.W, funcs{new(memory).Load, func([]byte) error { panic("quota") }}))
	rig.WantError(t, systems.Flush(g.W), "quota")
}

func TestBadDataIsReportedOnceByPersist(t *testing.T) {
	g, s := persisted(t)
	systems.StartTimer(g.W, timerData{Interval: sec, Key: "bad", Data: func() {}})
	g.Frames(10, sec)
	g.WantReport(`"bad"`)
	rig.WantError(t, systems.Flush(g.W), `"bad"`)
	rig.Equal(t, "the store", stored(t, s), "bad:1s")
}

func TestEveryWayToEndSaves(t *testing.T) {
	for name, end := range map[string]func(*rig.Game){
		"Shutdown":                func(g *rig.Game) { _ = systems.Shutdown(g.W) },
		"Shutdown in a callback":  func(g *rig.Game) { systems.After(g.W, 0, func() { _ = systems.Shutdown(g.W) }); g.Frame(0) },
		"removing all":            func(g *rig.Game) { g.RemoveAll(false) },
		"removing all, backwards": func(g *rig.Game) { g.RemoveAll(true) },
	} {
		t.Run(name, func(t *testing.T) {
			g, s := persisted(t)
			defer rig.Goroutines(t)()
			systems.StartTimer(g.W, timerData{Delay: time.Minute, Key: "a", Owner: g.Entity()})
			rig.Put(g, components.Timer, timerData{Delay: time.Minute, Key: "b"})
			g.Run(2 * sec)
			end(g)
			rig.Equal(t, "the store", stored(t, s), "a:58s b:58s")
			g.Run(sec)
			rig.Must(t, systems.Flush(g.W))
			rig.Must(t, systems.Shutdown(g.W))
			rig.Equal(t, "the store afterwards", stored(t, s), "a:58s b:58s")
		})
	}
}

func TestSaveTimersAfterShutdown(t *testing.T) {
	g := launch(t, rig.Epoch)
	systems.StartTimer(g.W, timerData{Delay: time.Minute, Key: "k"})
	g.Run(sec)
	rig.Must(t, systems.Shutdown(g.W))
	rig.WantError(t, systems.LoadTimers(g.W, version1(t)), "shut down")
	rig.WantError(t, systems.Persist(g.W, new(memory)), "shut down")
	g = relaunch(t, g, 0)
	remaining(g, "k")
	g.Want("59s")
	g.RemoveAll(false)
	_, err := systems.SaveTimers(g.W)
	rig.WantError(t, err, "every entity")
}

func TestFiringThatAPanicCutShortIsNotLost(t *testing.T) {
	for _, onFire := range []func(world){func(world) { explode() }, func(w world) { events.Emit(w, "reward", 0) }} {
		g, s := persisted(t)
		events.On(g.W, "reward", func(int) { explode() })
		systems.StartTimer(g.W, timerData{Delay: sec, Clock: components.Wall, Key: "chest", OnFire: func(w world, _ components.Firing) { onFire(w) }})
		rig.Equal(t, "the panic", rig.Caught(func() { g.Frame(2 * sec) }), any("boom"))
		rig.Must(t, systems.Shutdown(g.W))

		g = launch(t, g.Wall)
		rig.Must(t, systems.Persist(g.W, s))
		systems.ContinueTimers(g.W, systems.All)
		g.Frame(0)
		g.Want("chest#1")
		waitForStore(t, s, "")
	}
}

func TestFiringThatShutsDownIsNotRepeated(t *testing.T) {
	g, s := persisted(t)
	systems.StartTimer(g.W, timerData{Delay: 2 * sec, Key: "level", OnFire: func(w world, _ components.Firing) { rig.Must(t, systems.Shutdown(w)) }})
	g.Frames(2, sec)
	rig.Equal(t, "the store", stored(t, s), "")
}

func TestPersistDoesNotRewriteWhatItLoaded(t *testing.T) {
	g, s := launch(t, rig.Epoch), &memory{data: version1(t)}
	idle := writerIdle(t)
	rig.Must(t, systems.Persist(g.W, s))
	g.Run(sec)
	idle()
	rig.Equal(t, "the count of writes", s.tries(), 0)
}
