package systems_test

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	devents "github.com/yohamta/donburi/features/events"
)

func explode() { panic("boom") }

var custom = devents.NewEventType[int]()

// callbacks has, for each kind of callback, a way to have fn called as one at 1 s. Each is followed
// by a neighbour of the same kind, which logs "next".
var callbacks = map[string]func(g *rig.Game, fn func()){
	"OnFire": func(g *rig.Game, fn func()) {
		systems.After(g.W, sec, fn)
		systems.After(g.W, sec, g.Marks("next"))
	},
	"OnFire, and its event": func(g *rig.Game, fn func()) {
		systems.StartTimer(g.W, timerData{Delay: sec, Tag: "it", OnFire: fires(fn)})
		events.Listen(g.W, events.TimerFired, func(f components.Firing) {
			if f.Tag == "it" {
				g.Mark("next")
			}
		})
	},
	"OnFire under Complete": func(g *rig.Game, fn func()) {
		systems.After(g.W, sec, systems.StartTimer(g.W, timerData{Interval: time.Hour, Times: 2, OnFire: func(_ world, f components.Firing) {
			[]func(){fn, g.Marks("next")}[f.N-1]()
		}}).Complete)
	},
	"a plain subscriber": func(g *rig.Game, fn func()) {
		only := func(fn func()) func(components.Firing) {
			return func(f components.Firing) {
				if f.Tag == "it" {
					fn()
				}
			}
		}
		events.TimerFired.Subscribe(g.W, func(_ world, f components.Firing) { only(fn)(f) })
		events.Listen(g.W, events.TimerFired, only(g.Marks("next")))
		systems.StartTimer(g.W, timerData{Delay: sec, Tag: "it"})
	},
	"OnEvent": func(g *rig.Game, fn func()) {
		states := []components.State{{Name: "a", Length: 2 * sec, Frames: []components.Frame{{At: 0.5, Data: fn}, {At: 0.5, Data: g.Marks("next")}}}}
		rig.Put(g, components.StateEvents, components.StateEventsData{States: states, OnEvent: func(_ world, e components.StateEvent) {
			if fn, ok := e.Data.(func()); ok {
				fn()
			}
		}})
	},
	"a frame callback": func(g *rig.Game, fn func()) {
		_, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{{Name: "a", Length: sec}}})
		s.On("a", 1, fn)
		s.On("a", 1, g.Marks("next"))
	},
	"a state's exit": func(g *rig.Game, fn func()) {
		e, _ := rig.Put(g, components.StateEvents, components.StateEventsData{
			States: []components.State{{Name: "a", Length: time.Hour, Frames: []components.Frame{{Until: 1}}}},
			OnEvent: func(_ world, e components.StateEvent) {
				switch e.Kind {
				case components.WindowClosed:
					fn()
				case components.StateExited:
					g.Mark("next")
				}
			},
		})
		systems.After(g.W, sec, func() { systems.Despawn(g.W, e) })
	},
	"OnFixedUpdate":        listenerCallbacks(systems.OnFixedUpdate),
	"OnUpdate":             listenerCallbacks(systems.OnUpdate),
	"OnLateUpdate":         listenerCallbacks(systems.OnLateUpdate),
	"OnDestroy by Remove":  destroyCallbacks(world.Remove),
	"OnDestroy by Despawn": destroyCallbacks(systems.Despawn),
	"On by Emit":           namedCallbacks(events.Emit),
	"On by Trigger":        namedCallbacks(events.Trigger),
	"On, between two emits": func(g *rig.Game, fn func()) {
		events.On(g.W, "call", func(fn func()) { fn() })
		systems.OnUpdate(g.W, func(time.Duration) {
			if g.Clock().Now() == sec {
				events.Emit(g.W, "call", fn)
				events.Emit(g.W, "call", g.Marks("next"))
			}
		})
	},
	"Listen": func(g *rig.Game, fn func()) {
		events.Listen(g.W, custom, func(int) { fn() })
		events.Listen(g.W, custom, func(int) { g.Mark("next") })
		systems.After(g.W, sec, func() { custom.Publish(g.W, 0); custom.ProcessEvents(g.W) })
	},
	"a coroutine after Wait": coroutineCallbacks(func(_ *rig.Game, co *components.Co) { co.Wait(sec) }),
	"a coroutine after WaitUntil": coroutineCallbacks(func(g *rig.Game, co *components.Co) {
		co.WaitUntil(func() bool { return g.Clock().Now() == sec })
	}),
	"a coroutine after an event": coroutineCallbacks(func(g *rig.Game, co *components.Co) {
		systems.After(g.W, sec, func() { events.Emit(g.W, "go", 0) })
		events.WaitNamed[int](co, "go")
	}),
	"a coroutine's defer": func(g *rig.Game, fn func()) {
		owner := g.Entity()
		for _, fn := range []func(){fn, g.Marks("next")} {
			systems.Go(g.W, func(co *components.Co) {
				defer fn()
				co.Wait(time.Hour)
			}).OwnedBy(owner)
		}
		systems.After(g.W, sec, func() { g.W.Remove(owner) })
	},
	"CoroutineEnded": func(g *rig.Game, fn func()) {
		events.Listen(g.W, events.CoroutineEnded, func(components.CoroutineEnd) { fn() }).Once()
		events.Listen(g.W, events.CoroutineEnded, func(components.CoroutineEnd) { g.Mark("next") }).Once()
		systems.Go(g.W, func(co *components.Co) { co.Wait(sec) })
	},
}

func listenerCallbacks(add func(world, func(time.Duration)) *components.ListenerData) func(*rig.Game, func()) {
	return func(g *rig.Game, fn func()) {
		for _, fn := range []func(){fn, g.Marks("next")} {
			add(g.W, func(time.Duration) {
				if g.Clock().Now() == sec {
					fn()
				}
			})
		}
	}
}

func destroyCallbacks(remove func(world, donburi.Entity)) func(*rig.Game, func()) {
	return func(g *rig.Game, fn func()) {
		e := g.Entity()
		systems.OnDestroy(g.W, e, fn)
		systems.OnDestroy(g.W, e, g.Marks("next"))
		systems.After(g.W, sec, func() { remove(g.W, e) })
	}
}

func namedCallbacks(send func(world, string, any)) func(*rig.Game, func()) {
	return func(g *rig.Game, fn func()) {
		events.On(g.W, "it", func(int) { fn() })
		events.On(g.W, "it", func(int) { g.Mark("next") })
		systems.After(g.W, sec, func() { send(g.W, "it", 0) })
	}
}

func coroutineCallbacks(wait func(*rig.Game, *components.Co)) func(*rig.Game, func()) {
	return func(g *rig.Game, fn func()) {
		for _, fn := range []func(){fn, g.Marks("next")} {
			systems.Go(g.W, func(co *components.Co) { wait(g, co); fn() })
		}
	}
}

func TestPanicInEachKindOfCallback(t *testing.T) {
	for name, add := range callbacks {
		for _, recovers := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, Recover %v", name, recovers), func(t *testing.T) {
				g := rig.With(t, systems.Config{Recover: recovers})
				defer rig.Goroutines(t)()
				add(g, func() { g.Mark("panic"); explode() })
				systems.After(g.W, 1250*ms, g.Marks("later"))

				var stacks []string
				for range 4 {
					func() {
						defer func() {
							if value := recover(); value != nil {
								stacks = append(stacks, fmt.Sprint(value, string(debug.Stack())))
							}
						}()
						g.Frame(500 * ms)
					}()
				}
				g.Want("panic@1s next@1s later@1.25s")
				rig.Equal(t, "Now", g.Clock().Now(), 2*sec)
				if recovers {
					var p *components.PanicError
					if !errors.As(g.TakeReport("boom", "_test.explode"), &p) || p.Value != "boom" || len(stacks) > 0 {
						t.Errorf("reported %#v, and panicked with %q", p, stacks)
					}
				} else if len(stacks) != 1 || !strings.Contains(stacks[0], "_test.explode") {
					t.Errorf("want one panic with the original stack, got %q", stacks)
				}
			})
		}
	}
}

func TestEveryCallbackPanics(t *testing.T) {
	for _, recovers := range []bool{false, true} {
		g := rig.With(t, systems.Config{Recover: recovers})
		calls, panics := 0, 0
		for range 50 {
			systems.StartTimer(g.W, timerData{Interval: sec, Times: 3, Owner: g.Entity(), Despawn: true, OnFire: fires(func() { calls++; explode() })})
		}
		events.Listen(g.W, events.TimerFired, func(components.Firing) { calls++; explode() })
		entities := g.W.Len()
		for dt := time.Minute; rig.Caught(func() { g.Frame(dt) }) != nil; dt = 0 {
			panics++
		}
		rig.Equal(t, "the count of calls", calls, 300)
		rig.Equal(t, "the count of panics", panics+len(g.Errors), 300)
		rig.Equal(t, "the count of entities", g.W.Len(), entities-100)
		g.Errors = nil
	}
}

func TestPanicInConfigsCallbacks(t *testing.T) {
	t.Run("OnError", func(t *testing.T) {
		g := rig.New(t)
		systems.Setup(g.W, systems.Config{Recover: true, OnError: func(err error) { panic(err) }})
		systems.After(g.W, sec, explode)
		systems.After(g.W, sec, g.Marks("next"))
		rig.WantMisuse(t, func() { g.Frame(sec) }, "boom")
		g.Frame(0)
		g.Want("next@1s")
	})
	t.Run("Remove", func(t *testing.T) {
		g := rig.With(t, systems.Config{Recover: true, Remove: func(world, donburi.Entity) { explode() }})
		e := g.Entity()
		systems.StartTimer(g.W, timerData{Delay: sec, Owner: e, Despawn: true})
		systems.After(g.W, sec, g.Marks("next"))
		g.Frame(sec)
		g.WantReport("boom")
		g.Want("next@1s")
		systems.Setup(g.W, g.Config(systems.Config{}))
		systems.Despawn(g.W, e)
		g.Frame(0)
		rig.Equal(t, "its validity after a second Despawn", g.W.Valid(e), false)
	})
}

func TestShutdownFromEachKindOfCallback(t *testing.T) {
	for name, add := range callbacks {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			defer rig.Goroutines(t)()
			down, destroyed := false, 0
			attachEverything(g, g.Entity(), func() { rig.Equal(t, "a call after Shutdown", down, false) })
			systems.OnDestroy(g.W, donburi.Null, func() { destroyed++ })
			add(g, func() {
				down = true
				rig.Equal(t, "the error", systems.Shutdown(g.W), nil)
			})
			g.Frames(4, 500*ms)
			rig.Equal(t, "down", down, true)
			rig.Equal(t, "the count of OnDestroy", destroyed, 1)
			// Only the calls that close things may follow.
			if closes := strings.Contains(name, "Destroy") || strings.Contains(name, "defer") || strings.Contains(name, "exit"); closes {
				g.Want("next@1s")
			} else {
				g.Want("")
			}

			down = false
			systems.Setup(g.W, g.Config(systems.Config{}))
			systems.After(g.W, sec, g.Marks("afresh"))
			g.Run(2 * sec)
			g.Want("afresh@1s")
		})
	}
}

func TestShutdown(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	empty := g.W.Len()
	timer := systems.Every(g.W, sec, g.Logs("timer"))
	systems.Go(g.W, func(co *components.Co) {
		defer g.Log("unwound")
		co.Wait(time.Hour)
	})
	systems.OnDestroy(g.W, donburi.Null, func() {
		g.Log("destroy:%v", timer.Running())
		rig.Equal(t, "the error of a nested Shutdown", systems.Shutdown(g.W), nil)
	})
	events.Listen(g.W, events.CoroutineEnded, func(components.CoroutineEnd) { g.Log("ended") })
	rig.Must(t, systems.Shutdown(g.W))
	rig.Must(t, systems.Shutdown(g.W))
	g.Want("destroy:true unwound ended")

	timer.Restart()
	for _, h := range []interface{ Done() bool }{
		timer, systems.After(g.W, 0, g.Logs("after")), systems.OnUpdate(g.W, func(time.Duration) { g.Log("update") }),
		systems.Go(g.W, func(*components.Co) { g.Log("go") }), events.On(g.W, "e", func(int) { g.Log("on") }),
	} {
		rig.Equal(t, fmt.Sprintf("Done of a %T", h), h.Done(), true)
	}
	events.Emit(g.W, "e", 0)
	events.Trigger(g.W, "e", 0)
	g.Run(2 * sec)
	g.Want("")
	rig.Equal(t, "Now", g.Clock().Now(), 0)
	rig.Equal(t, "the count of entities", g.W.Len(), empty)
}

func TestShutdownGoesOnThroughPanics(t *testing.T) {
	for _, recovers := range []bool{false, true} {
		g := rig.With(t, systems.Config{Recover: recovers})
		noneLeft := rig.Goroutines(t)
		for range 2 {
			systems.OnDestroy(g.W, donburi.Null, func() { g.Log("destroy"); explode() })
			systems.Go(g.W, func(co *components.Co) {
				defer func() { g.Log("unwound"); explode() }()
				co.Wait(sec)
			})
		}
		panicked := rig.Caught(func() { _ = systems.Shutdown(g.W) }) != nil
		g.Want("destroy destroy unwound unwound")
		noneLeft()
		rig.Equal(t, "panicked", panicked, !recovers)
		if recovers {
			rig.Equal(t, "the count of errors", len(g.Errors), 4)
		}
		g.Errors = nil
	}
}

func TestShutdownAfterAPanicThatWasNotRecovered(t *testing.T) {
	for name, add := range callbacks {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			defer rig.Goroutines(t)()
			destroyed := 0
			attachEverything(g, g.Entity(), func() {})
			systems.OnDestroy(g.W, donburi.Null, func() { destroyed++ })
			add(g, explode)
			rig.Equal(t, "panicked", rig.Caught(func() { g.Frame(sec) }) != nil, true)
			rig.Must(t, systems.Shutdown(g.W))
			rig.Equal(t, "the count of OnDestroy", destroyed, 1)
		})
	}
}

func TestShutdownAndSetupInOneCallback(t *testing.T) {
	g := rig.New(t)
	kept := g.Clock()
	systems.Every(g.W, 1500*ms, g.Marks("old"))
	systems.After(g.W, sec, func() {
		rig.Must(t, systems.Shutdown(g.W))
		systems.Setup(g.W, g.Config(systems.Config{}))
		systems.After(g.W, 2*sec, g.Marks("new"))
	})
	g.Frame(time.Minute)
	rig.Equal(t, "Now", g.Clock().Now(), 0)
	g.Run(3 * sec)
	g.Want("new@2s")
	rig.Equal(t, "Now of a clock kept from before", kept.Now(), 3*sec)
}

func TestRemovingEveryEntityShutsDown(t *testing.T) {
	for _, newestFirst := range []bool{false, true} {
		for _, fromTimer := range []bool{false, true} {
			t.Run(fmt.Sprintf("newest first %v, from a timer %v", newestFirst, fromTimer), func(t *testing.T) {
				g := rig.New(t)
				defer rig.Goroutines(t)()
				gone := false
				attachEverything(g, g.Entity(), func() { rig.Equal(t, "a call after the removal", gone, false) })
				systems.Go(g.W, func(co *components.Co) {
					defer g.Log("unwound")
					co.Wait(time.Hour)
				})
				systems.OnDestroy(g.W, donburi.Null, g.Logs("destroy"))
				wipe := func() { g.RemoveAll(newestFirst); gone = true }
				if fromTimer {
					systems.After(g.W, 550*ms, wipe)
				}
				if g.Run(sec); !fromTimer {
					wipe()
				}
				g.Run(sec)
				words := strings.Fields(g.Take())
				slices.Sort(words)
				rig.Equal(t, "the log", fmt.Sprint(words), "[destroy unwound]")
				rig.Equal(t, "a new timer's Done", systems.After(g.W, sec, nil).Done(), true)
				rig.Must(t, systems.Shutdown(g.W))
				rig.Equal(t, "the count of entities", g.W.Len(), 0)

				systems.Setup(g.W, g.Config(systems.Config{}))
				owner := g.Entity()
				events.Listen(g.W, events.TimerFired, func(components.Firing) { g.Mark("afresh") })
				systems.Every(g.W, sec, nil).OwnedBy(owner)
				g.Run(sec)
				g.W.Remove(owner)
				g.Run(sec)
				g.Want("afresh@1s")
			})
		}
	}
}

func TestRestartInTheMiddleOfATickKeepsFramesInStep(t *testing.T) {
	for name, end := range map[string]func(*rig.Game){
		"Shutdown":     func(g *rig.Game) { _ = systems.Shutdown(g.W) },
		"removing all": func(g *rig.Game) { g.RemoveAll(false) },
	} {
		for phase := range components.Phase(4) { // the last stands for a system of the game's
			t.Run(fmt.Sprint(name, phase), func(t *testing.T) {
				g := rig.New(t)
				cfg := g.Config(systems.Config{TPS: 10, FixedRate: 10})
				restart := sync.OnceFunc(func() { end(g); systems.Setup(g.W, cfg); logPhases(g) })
				e := ecs.NewECS(g.W)
				if phase <= components.LateUpdate {
					systems.Install(e, cfg)
					systems.StartTimer(g.W, timerData{Delay: ms, Phase: phase, OnFire: fires(restart)})
				} else {
					systems.Install(e, cfg, func(*ecs.ECS) { restart() })
				}
				e.Update()
				g.Take()
				e.Update()
				g.Want("fixed@100ms update@100ms late@100ms")
			})
		}
	}
}
