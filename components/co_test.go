package components_test

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

type Co = components.Co

// waits returns a body that waits for d, and logs whether it got there.
func waits(g *rig.Game, name string, d time.Duration) func(*Co) {
	return func(co *Co) {
		defer g.Mark("~" + name)
		co.Wait(d)
		g.Mark(name)
	}
}

func TestWaitsNeverDrift(t *testing.T) {
	for _, fps := range []int{1, 7, 60, 1000} {
		g, n := rig.New(t), 0
		systems.Go(g.W, func(co *Co) {
			for {
				co.Wait(100 * ms)
				n++
				rig.Equal(t, "Now", g.Clock().Now(), time.Duration(n)*100*ms)
			}
		})
		g.Frames(10*fps, sec/time.Duration(fps))
		rig.Equal(t, "the count in 10 s", n, 100)
	}
}

func TestGoRunsToTheFirstWait(t *testing.T) {
	g := rig.New(t)
	c := systems.Go(g.W, func(co *Co) {
		g.Log("begun")
		rig.Equal(t, "World", co.World(), g.W)
		co.Wait(0)
		g.Mark("zero")
		g.Log("%v", co.NextFrame())
		g.Log("late:%v", co.WaitPhase(components.LateUpdate))
		g.Log("fixed:%v", co.WaitPhase(components.FixedUpdate))
	})
	g.Want("begun")
	g.Frame(10 * ms)
	g.Want("zero@0s")
	g.Frame(20 * ms)
	g.Want("20ms late:20ms")
	g.Frame(20 * ms)
	g.Want("fixed:16.666667ms")
	rig.Equal(t, "Done", c.Done(), true)
	rig.Equal(t, "Err", c.Err(), nil)
}

func TestCoroutineFollowsItsClock(t *testing.T) {
	g := rig.New(t)
	systems.Go(g.W, waits(g, "game", sec))
	systems.Go(g.W, func(co *Co) { co.NextFrame(); g.Mark("frame") })
	systems.StartCoroutine(g.W, components.CoroutineData{Clock: components.Unscaled, Run: waits(g, "menu", sec)})
	g.Clock().Pause()
	g.Run(2 * sec)
	g.Want("menu@0s ~menu@0s")
	g.Clock().Resume()
	g.Run(sec)
	g.Want("frame@100ms game@1s ~game@1s")
}

func TestWaitUntilChecksFirst(t *testing.T) {
	g, ready := rig.New(t), false
	systems.Go(g.W, func(co *Co) {
		co.WaitUntil(func() bool { return true })
		g.Mark("at once")
		co.WaitUntil(func() bool { return ready })
		g.Mark("ready")
	})
	g.Want("at once@0s")
	systems.After(g.W, 250*ms, func() { ready = true })
	g.Run(sec)
	g.Want("ready@300ms")
}

func TestOverEndsAtItsExactDeadline(t *testing.T) {
	g := rig.New(t)
	step := func(p float64) { g.Mark(fmt.Sprint(p)) }
	systems.Go(g.W, func(co *Co) {
		co.Over(250*ms, step)
		co.Over(250*ms, step)
		co.Over(0, step)
		co.Wait(sec)
		g.Mark("after")
	})
	g.Run(2 * sec)
	g.Want("0.4@100ms 0.8@200ms 1@250ms 0.2@300ms 0.6@400ms 1@500ms 1@500ms after@1.5s")
}

func TestStopUnwindsChildrenFirst(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	events.CoroutineEnded.Subscribe(g.W, func(_ donburi.World, e components.CoroutineEnd) {
		g.Log("ended:%s:%v", e.Name, errors.Is(e.Err, components.ErrStopped))
	})
	c := systems.StartCoroutine(g.W, components.CoroutineData{Name: "top", Run: func(co *Co) {
		co.Go(waits(g, "child", time.Hour))
		waits(g, "parent", time.Hour)(co)
	}})
	g.Run(sec)
	c.Stop()
	c.Stop()
	g.Want("~child@1s ~parent@1s ended::true ended:top:true")
	rig.Equal(t, "Err", c.Err(), components.ErrStopped)
}

func TestChildEndsWithItsParent(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	systems.Go(g.W, func(co *Co) {
		co.Go(waits(g, "child", time.Hour))
		co.Wait(sec)
	})
	g.Run(2 * sec)
	g.Want("~child@1s")
}

func TestStoppedWhileRunningGoesOnToItsNextWait(t *testing.T) {
	for name, stop := range map[string]func(*Co, *components.CoroutineData){
		"Stop":       func(_ *Co, self *components.CoroutineData) { self.Stop() },
		"Remove":     func(co *Co, _ *components.CoroutineData) { co.World().Remove(co.Owner()) },
		"Despawn":    func(co *Co, _ *components.CoroutineData) { systems.Despawn(co.World(), co.Owner()) },
		"Shutdown":   func(co *Co, _ *components.CoroutineData) { _ = systems.Shutdown(co.World()) },
		"by a child": func(co *Co, self *components.CoroutineData) { co.Go(func(*Co) { self.Stop() }) },
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			defer rig.Goroutines(t)()
			var self *components.CoroutineData
			self = systems.Go(g.W, func(co *Co) {
				defer g.Log("unwound")
				co.Wait(sec)
				stop(co, self)
				g.Log("went on")
				co.Wait(ms)
				g.Log("woke")
			}).OwnedBy(g.Entity())
			g.Run(2 * sec)
			g.Want("went on unwound")
			rig.Equal(t, "Err", self.Err(), components.ErrStopped)
		})
	}
}

func TestPauseReachesChildren(t *testing.T) {
	g := rig.New(t)
	c := systems.Go(g.W, func(co *Co) {
		_ = co.Join(co.Go(waits(g, "timed", sec)), co.Go(func(co *Co) { g.Mark(events.WaitNamed[string](co, "e")) }))
		g.Mark("joined")
	})
	g.Run(400 * ms)
	c.Pause()
	events.Emit(g.W, "e", "first")
	events.Emit(g.W, "e", "second")
	g.Run(5 * sec)
	g.Want("")
	c.Resume()
	g.Run(sec)
	g.Want("first@5.4s timed@6s ~timed@6s joined@6s")
}

func TestRaceStopsTheLosers(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	systems.Go(g.W, func(co *Co) {
		g.Mark(fmt.Sprint("winner", co.Race(waits(g, "slow", 2*sec), waits(g, "quick", sec), waits(g, "tied", sec))))
		g.Mark(fmt.Sprint("winner", co.Race(waits(g, "slow", sec), func(*Co) {}, waits(g, "late", sec))))
	})
	g.Frame(time.Minute)
	g.Want("quick@1s ~quick@1s ~slow@1s ~tied@1s winner1@1s ~slow@1s winner1@1s")
}

func TestJoinReturnsAChildsPanic(t *testing.T) {
	g := rig.With(t, systems.Config{Recover: true})
	systems.Go(g.W, waits(g, "other", 2*sec))
	var joined error
	systems.Go(g.W, func(co *Co) {
		joined = co.Join(co.Go(waits(g, "sibling", sec)), nil, co.Go(func(co *Co) {
			co.Wait(500 * ms)
			explode()
		}))
		g.Mark("joined")
	})
	g.Run(2 * sec)
	g.Want("sibling@1s ~sibling@1s joined@1s other@2s ~other@2s")
	rig.Equal(t, "the error", joined, g.TakeReport("boom", "explode"))
}

func explode() { panic("boom") }

func TestPanicArrivesWithTheCoroutinesStack(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	c := systems.Go(g.W, func(co *Co) { co.Wait(sec); explode() })
	systems.Go(g.W, waits(g, "other", sec))
	err, _ := rig.Caught(func() { g.Frame(sec) }).(*components.PanicError)
	rig.WantError(t, err, "boom", "explode")
	rig.Equal(t, "Err", c.Err(), error(err))
	g.Frame(sec)
	g.Want("other@1s ~other@1s")
	rig.WantMisuse(t, func() { systems.Go(g.W, func(*Co) { explode() }) }, "boom")
}

func TestBadBodiesNeverHangTheFrame(t *testing.T) {
	t.Run("Goexit", func(t *testing.T) {
		g := rig.New(t)
		defer rig.Goroutines(t)()
		systems.Go(g.W, func(co *Co) { co.Wait(sec); runtime.Goexit() })
		systems.Go(g.W, waits(g, "other", sec))
		g.Run(sec)
		g.WantReport("Goexit")
		g.Want("other@1s ~other@1s")
	})
	t.Run("recovers the unwinding", func(t *testing.T) {
		g := rig.New(t)
		defer rig.Goroutines(t)()
		systems.Go(g.W, func(co *Co) {
			for {
				g.Log("%v", rig.Caught(func() { co.Wait(sec) }))
			}
		}).Stop()
		g.Want("")
	})
	t.Run("waits in a defer", func(t *testing.T) {
		g := rig.New(t)
		defer rig.Goroutines(t)()
		systems.Go(g.W, func(co *Co) {
			defer g.Log("last")
			defer func() { g.Log("first"); co.Wait(sec); g.Log("woke") }()
			defer func() { rig.Equal(t, "a late child's Done", co.Go(waits(g, "child", sec)).Done(), true) }()
			co.Wait(sec)
		}).Stop()
		g.Run(2 * sec)
		g.Want("first last")
	})
	t.Run("panics in a defer", func(t *testing.T) {
		g := rig.With(t, systems.Config{Recover: true})
		defer rig.Goroutines(t)()
		systems.Go(g.W, func(co *Co) {
			defer explode()
			co.Wait(sec)
		}).Stop()
		g.WantReport("boom")
	})
	for name, misuse := range map[string]func(co, other *Co){
		"another coroutine's Co": func(_, other *Co) { other.Wait(sec) },
		"its parent's Co":        func(co, _ *Co) { co.Go(func(*Co) { co.Wait(sec) }) },
		"its own Co in a listener": func(co, _ *Co) {
			events.On(co.World(), "e", func(int) { co.Wait(sec) })
			events.Trigger(co.World(), "e", 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.With(t, systems.Config{Recover: true})
			defer rig.Goroutines(t)()
			var other *Co
			systems.Go(g.W, func(co *Co) { other = co; waits(g, "other", 2*sec)(co) })
			systems.Go(g.W, func(co *Co) { co.Wait(sec); misuse(co, other) })
			g.Run(2 * sec)
			g.WantReport("outside its own coroutine")
			g.Want("other@2s ~other@2s")
			rig.WantMisuse(t, func() { other.NextFrame() }, "outside its own coroutine")
		})
	}
	for want, body := range map[string]func(co *Co, self **components.CoroutineData){
		"inside a step of Over": func(co *Co, _ **components.CoroutineData) { co.Over(sec, func(float64) { co.Wait(ms) }) },
		"join itself":           func(co *Co, self **components.CoroutineData) { co.NextFrame(); _ = co.Join(*self) },
		"Race of 0":             func(co *Co, _ **components.CoroutineData) { co.Race() },
		"no phase 9":            func(co *Co, _ **components.CoroutineData) { co.WaitPhase(9) },
	} {
		t.Run(want, func(t *testing.T) {
			g := rig.With(t, systems.Config{Recover: true})
			defer rig.Goroutines(t)()
			var self *components.CoroutineData
			self = systems.Go(g.W, func(co *Co) { body(co, &self) })
			g.Run(2 * sec)
			g.WantReport(want)
		})
	}
}

// on runs fn on a new goroutine, and waits for it.
func on(locked bool, fn func()) {
	var done sync.WaitGroup
	done.Go(func() {
		if locked {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
		}
		fn()
	})
	done.Wait()
}

func TestCoroutineCrossesThreads(t *testing.T) {
	for locks := range 8 {
		g, resumes := rig.New(t), 0
		noneLeft := rig.Goroutines(t)
		on(locks&1 != 0, func() {
			systems.Go(g.W, func(co *Co) {
				defer g.Log("unwound")
				for ; ; resumes++ {
					co.NextFrame()
				}
			})
		})
		on(locks&2 != 0, func() { g.Frames(60, sec/60) })
		on(locks&4 != 0, func() { _ = systems.Shutdown(g.W) })
		rig.Equal(t, "the count of resumes", resumes, 60)
		g.Want("unwound")
		noneLeft()
	}
}

func TestCoroutineOnTheGamesEntity(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	g.Frame(sec)
	e, c := rig.Put(g, components.Coroutine, components.CoroutineData{Run: waits(g, "first", time.Hour)})
	_, stopped := rig.Put(g, components.Coroutine, components.CoroutineData{Run: waits(g, "stopped", ms)})
	stopped.Stop()
	g.Frame(sec)
	*c = components.CoroutineData{Run: func(co *Co) {
		rig.Equal(t, "Owner", co.Owner(), e)
		waits(g, "second", 500*ms)(co)
		waits(g, "third", time.Hour)(co)
	}}
	systems.Go(g.W, func(co *Co) { g.Mark(fmt.Sprint(co.Join(c))) })
	g.Frame(sec)
	g.W.Remove(e)
	g.Want("~first@2s second@2.5s ~second@2.5s ~third@3s toki: the coroutine was stopped@3s")
}

func TestCloneOfAFinishedCoroutineCanBeStopped(t *testing.T) {
	g := rig.New(t)
	finished := systems.Go(g.W, func(*Co) { g.Log("ran") })
	_, clone := rig.Put(g, components.Coroutine, *finished)
	clone.Stop()
	g.Run(sec)
	g.Want("ran")
}
