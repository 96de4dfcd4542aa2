package systems_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestLimitOnFiringsOfOneTimer(t *testing.T) {
	for _, phase := range []components.Phase{components.Update, components.FixedUpdate} {
		for periods, lastCount := range map[int]int{1000: 1, 1001: 2, 1_000_000: 999_001} {
			g, firings := rig.New(t), 0
			var last components.Firing
			systems.StartTimer(g.W, timerData{Interval: sec, Phase: phase, OnFire: func(_ world, f components.Firing) { firings, last = firings+1, f }})
			g.Frame(time.Duration(periods) * sec)
			rig.Equal(t, "the count of firings", firings, 1000)
			rig.Equal(t, "the last", fmt.Sprint(last.N, last.Count, last.At), fmt.Sprint(periods, lastCount, time.Duration(periods)*sec))
			g.Frame(2 * sec)
			rig.Equal(t, "the count after the next frame", firings, 1002)
		}
	}
}

func TestLimitOnFiringsUnderComplete(t *testing.T) {
	g, firings, periods := rig.New(t), 0, 0
	systems.StartTimer(g.W, timerData{Interval: sec, Times: 1 << 30, OnFire: func(_ world, f components.Firing) {
		firings, periods = firings+1, periods+f.Count
	}}).Complete()
	rig.Equal(t, "the count of firings", firings, 1000)
	rig.Equal(t, "the count of periods", periods, 1<<30)
}

func TestLimitOnFixedSteps(t *testing.T) {
	g, steps := rig.With(t, systems.Config{FixedRate: 1000}), 0
	systems.OnFixedUpdate(g.W, func(time.Duration) { steps++ })
	g.Frame(1_000_000 * ms)
	rig.Equal(t, "the count of steps", steps, 1_000_000)
	rig.Equal(t, "the count of errors", len(g.Errors), 0)

	systems.StartTimer(g.W, timerData{Delay: 1_000_001 * ms, Phase: components.FixedUpdate, OnFire: fires(g.Logs("not lost"))})
	g.Frame(1_000_001 * ms)
	g.WantReport("last 1 steps were dropped")
	g.Frame(ms)
	rig.Equal(t, "the count of steps", steps, 2_000_001)
	g.Want("not lost")
}

func TestStepsWithoutWorkDoNotCount(t *testing.T) {
	g := rig.New(t)
	systems.StartTimer(g.W, timerData{Interval: 1000 * time.Hour, Phase: components.FixedUpdate, OnFire: fires(g.Marks("fired"))})
	g.Frame(2500 * time.Hour)
	g.Want("fired@1000h0m0s fired@2000h0m0s")
}

func TestLimitOnLaps(t *testing.T) {
	for _, mode := range []components.PlayMode{components.PlayLoop, components.PlayPingPong} {
		for _, laps := range []int{1000, 1001, 1002, 1 << 30} {
			for _, synced := range []bool{false, true} {
				g, looped, lap := rig.New(t), 0, 0
				_, s := rig.Put(g, components.StateEvents, components.StateEventsData{
					States: []components.State{{Name: "a", Length: ms, Mode: mode}},
					OnEvent: func(_ world, e components.StateEvent) {
						if e.Kind == components.StateLooped {
							looped, lap = looped+1, e.Lap
						}
					},
				})
				if g.Frame(0); synced {
					s.Sync("a", float64(laps)+0.25)
				}
				g.Frame(time.Duration(laps)*ms + ms/4)
				position := 0.25
				if mode == components.PlayPingPong && laps%2 == 1 {
					position = 0.75
				}
				rig.Equal(t, fmt.Sprintf("the events, Lap and Position of mode %d, synced %v", mode, synced),
					fmt.Sprint(looped, lap, s.Position()), fmt.Sprint(1000, laps, position))
			}
		}
	}
}

func TestLimitOnChains(t *testing.T) {
	// Each calls link once for each deadline, 1 ms apart, for as long as it returns true.
	for name, start := range map[string]func(g *rig.Game, link func() bool){
		"waits": func(g *rig.Game, link func() bool) {
			systems.Go(g.W, func(co *components.Co) {
				for co.Wait(ms); link(); {
					co.Wait(ms)
				}
			})
		},
		"new timers": func(g *rig.Game, link func() bool) {
			var next func()
			next = func() {
				if link() {
					systems.After(g.W, ms, next)
				}
			}
			systems.After(g.W, ms, next)
		},
		"a restarted timer": func(g *rig.Game, link func() bool) {
			systems.StartTimer(g.W, timerData{Delay: ms, OnFire: func(_ world, f components.Firing) {
				if link() {
					f.Timer.Restart()
				}
			}})
		},
		"Next": func(g *rig.Game, link func() bool) {
			var s *components.StateEventsData
			_, s = rig.Put(g, components.StateEvents, components.StateEventsData{
				States: []components.State{{Name: "a", Length: ms, Next: "a"}},
				OnEvent: func(_ world, e components.StateEvent) {
					if e.Kind == components.StateFinished && !link() {
						s.Pause()
					}
				},
			})
		},
	} {
		for _, length := range []int{1000, 1001, 2500} {
			t.Run(fmt.Sprint(length, " ", name), func(t *testing.T) {
				g, links := rig.New(t), 0
				start(g, func() bool {
					if links++; links == 1001 {
						g.Mark("resumed")
					}
					return links < length
				})
				g.Frame(time.Minute)
				rig.Equal(t, "the count of links", links, 1000)
				g.Frames(2, time.Minute)
				rig.Equal(t, "the count in the end", links, length)
				if length > 1000 {
					g.WantReport("1000 deadlines")
					if got := g.Take(); got != "resumed@1m0s" && got != "resumed@1m0.001s" {
						t.Errorf("%s, want it at the first frame's end", got)
					}
				}
			})
		}
	}
}

func TestEndlessChainsAtOneInstantNeverHang(t *testing.T) {
	for name, start := range map[string]func(g *rig.Game, link func()){
		"Immediate": func(g *rig.Game, link func()) {
			systems.StartTimer(g.W, timerData{Immediate: true, OnFire: func(_ world, f components.Firing) { link(); f.Timer.Restart() }})
		},
		"Complete": func(g *rig.Game, link func()) {
			systems.StartTimer(g.W, timerData{Delay: ms, OnFire: func(_ world, f components.Firing) {
				link()
				f.Timer.Restart()
				f.Timer.Complete()
			}})
		},
		"Play": func(g *rig.Game, link func()) {
			var s *components.StateEventsData
			_, s = rig.Put(g, components.StateEvents, components.StateEventsData{
				States: []components.State{{Name: "a"}},
				OnEvent: func(_ world, e components.StateEvent) {
					if e.Kind == components.StateEntered {
						link()
						s.Restart()
					}
				},
			})
		},
		"two tables": func(g *rig.Game, link func()) {
			var tables [2]*components.StateEventsData
			for i := range tables {
				_, tables[i] = rig.Put(g, components.StateEvents, components.StateEventsData{
					States: []components.State{{Name: "a"}},
					OnEvent: func(_ world, e components.StateEvent) {
						if e.Kind == components.StateEntered {
							link()
							tables[1-i].Restart()
						}
					},
				})
			}
		},
		"new entities": func(g *rig.Game, link func()) {
			var next func(*components.Co)
			next = func(*components.Co) { link(); rig.Put(g, components.Coroutine, components.CoroutineData{Run: next}) }
			rig.Put(g, components.Coroutine, components.CoroutineData{Run: next})
		},
		"CoroutineEnded": func(g *rig.Game, link func()) {
			events.Listen(g.W, events.CoroutineEnded, func(components.CoroutineEnd) { link(); systems.Go(g.W, func(*components.Co) {}) })
			systems.Go(g.W, func(co *components.Co) { co.Wait(ms) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, links := rig.New(t), 0
			start(g, func() {
				if links++; links > 100_000 {
					panic("no limit")
				}
			})
			for range 3 {
				links = 0
				if g.Frame(sec); links < 300 || links > 2100 {
					t.Errorf("%d links in a frame", links)
				}
			}
			g.WantReport("1000 deadlines")
		})
	}
}

func TestLimitOnDepthOfNamedEvents(t *testing.T) {
	for name, send := range map[string]func(world, string, any){"Emit": events.Emit, "Trigger": events.Trigger} {
		for _, fromTimer := range []bool{false, true} {
			for _, depth := range []int{1000, 1001} {
				t.Run(fmt.Sprint(name, depth, fromTimer), func(t *testing.T) {
					g, heard := rig.New(t), 0
					events.On(g.W, "echo", func(n int) {
						if heard = n; n < depth {
							send(g.W, "echo", n+1)
						}
					})
					if fromTimer {
						systems.After(g.W, ms, func() { send(g.W, "echo", 1) })
					} else {
						send(g.W, "echo", 1)
					}
					g.Frames(2, sec)
					if rig.Equal(t, "the depth", heard, 1000); depth > 1000 {
						g.WantReport(`"echo"`, "1000 deep")
					}
				})
			}
		}
	}
}

func TestLimitOnNamedEventsInAll(t *testing.T) {
	g, heard := rig.New(t), 0
	events.On(g.W, "leaf", func(int) { heard++ })
	events.On(g.W, "fan", func(n int) {
		for range n {
			events.Emit(g.W, "leaf", 0)
		}
	})
	for _, n := range []int{1_000_000, 1_000_001} {
		rig.Equal(t, "the count of errors", len(g.Errors), 0)
		heard = 0
		events.Emit(g.W, "fan", n)
		g.Frame(ms)
		rig.Equal(t, "the count heard", heard, 1_000_000)
	}
	g.WantReport(`"leaf"`, "1000000 times")
}

func TestTimerStoppedPastItsLimitKeepsThePeriodsBefore(t *testing.T) {
	g, periods := rig.New(t), 0
	income := systems.StartTimer(g.W, timerData{Interval: sec, OnFire: func(_ world, f components.Firing) { periods += f.Count }})
	systems.After(g.W, 4*time.Hour+ms, income.Stop)
	g.Frame(8 * time.Hour)
	rig.Equal(t, "the count of periods", periods, 4*3600)
}

func TestNamedEventsThatLoopThroughOtherCallbacksAreCutOff(t *testing.T) {
	// Each returns what the listener does to have emit called.
	for name, via := range map[string]func(g *rig.Game, emit func()) func(){
		"a state": func(g *rig.Game, emit func()) func() {
			_, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{{Name: "a"}}})
			g.Frame(0)
			s.On("a", 0, emit)
			return s.Restart
		},
		"a coroutine's end": func(g *rig.Game, emit func()) func() {
			events.Listen(g.W, events.CoroutineEnded, func(components.CoroutineEnd) { emit() })
			return func() { systems.Go(g.W, func(*components.Co) {}) }
		},
		"OnError": func(g *rig.Game, emit func()) func() {
			systems.Setup(g.W, systems.Config{Recover: true, OnError: func(err error) {
				if emit(); !strings.Contains(err.Error(), "boom") {
					g.Errors = append(g.Errors, err)
				}
			}})
			return explode
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, heard := rig.New(t), 0
			emit := func() { events.Emit(g.W, "loop", 0) }
			again := via(g, emit)
			events.On(g.W, "loop", func(int) {
				if heard++; heard < 5000 {
					again()
				}
			})
			emit()
			g.Frame(ms)
			rig.Equal(t, "the count heard", heard, 1000)
			g.WantReport("1000 deep")
		})
	}
}
