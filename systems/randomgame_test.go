package systems_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"
)

// move is one thing that a random game does. a and b pick its arguments.
type move struct {
	do   func(g *randomGame, a, b int)
	a, b int
}

// randomGame plays a list of moves, a few in each callback. So if two callbacks change places, or one
// comes at another time, all that follows differs.
type randomGame struct {
	*rig.Game
	t     *rapid.T
	clock *components.Clock
	phase components.Phase
	moves []move

	owners     []donburi.Entity
	timers     []*timerData
	tables     []*components.StateEventsData
	callbacks  []*components.FrameCallback
	coroutines []*components.CoroutineData
	listeners  []*components.EventListenerData
	open       map[string]int // windows and states, which must all be closed in the end
}

// Round durations make ties, and odd ones fall between frames.
var durations = []time.Duration{50 * ms, 100 * ms, 250 * ms, 20 * ms, sec / 60, 333_333_333, sec, 77_000_001}

var randomStates = []components.State{
	{Name: "a", Length: 200 * ms, Mode: components.PlayLoop, Frames: []components.Frame{{Name: "f"}, {Name: "w", At: 0.25, Until: 0.75}, {Name: "g", At: 0.5}}},
	{Name: "b", Length: 100 * ms, Next: "a", Frames: []components.Frame{{Name: "w", Until: 1}, {Name: "f", At: 1}}},
	{Name: "c", Length: 77 * ms, Mode: components.PlayPingPong, Laps: 5, Frames: []components.Frame{{Name: "f", At: 1.0 / 3}, {Name: "w", At: 0.5, Until: 1}}},
	{Name: "d", Frames: []components.Frame{{Name: "w", Until: 0.5}}},
}

func pick[T any](from []T, n int) T { return from[n%len(from)] }

// with calls do with one of the latest of a list, if there is any.
func with[T any](list []T, n int, do func(T)) {
	if len(list) > 0 {
		do(list[len(list)-1-n%min(len(list), 6)])
	}
}

func (g *randomGame) note(what ...any) { g.Log("%v:%v\n", g.clock.Now(), what) }

// act is the body of every callback.
func (g *randomGame) act(what ...any) {
	g.note(what...)
	for more := true; more && len(g.moves) > 0; {
		m := g.moves[0]
		g.moves, more = g.moves[1:], m.b%2 == 0
		m.do(g, m.a, m.b/2)
	}
}

func (g *randomGame) owner(n int) (e donburi.Entity) {
	if n%3 != 0 {
		with(g.owners, n, func(owner donburi.Entity) { e = owner })
	}
	return e
}

func (g *randomGame) timerSettings(a, b int) timerData {
	id := len(g.timers)
	return timerData{
		Delay: pick(durations, a), Interval: pick([]time.Duration{0, pick(durations, b)}, b), Times: pick([]int{0, 0, 3, components.Forever}, a/8),
		Immediate: b%7 == 0, Despawn: b%5 == 0, Keep: b%3 == 0, Tag: pick([]string{"x", "y"}, a/2), Data: id,
		Clock: g.clock.ID(), Phase: g.phase, Owner: g.owner(b),
		OnFire: func(_ world, f components.Firing) {
			g.act("timer", id, f.N, f.Count, f.Last, f.At, f.Timer.Remaining())
		},
	}
}

func (g *randomGame) body(id string, a int) func(*components.Co) {
	return func(co *components.Co) {
		defer g.note("unwound", id)
		for i := range 1 + a%4 {
			d, child := pick(durations, a+i), fmt.Sprint(id, ".", i)
			switch {
			case (a/4+i)%6 == 0:
				g.note(events.WaitNamed[int](co, "x"))
			case (a/4+i)%6 == 1:
				g.note(events.Wait(co, events.TimerFired).Data)
			case (a/4+i)%6 == 2 && a > 8:
				g.note(co.Race(g.body(child, a/7), g.body(child+"'", a/5)))
			case (a/4+i)%6 == 3 && a > 8:
				g.note(co.Join(co.Go(g.body(child, a/7))) == nil)
			case (a/4+i)%6 == 4:
				co.Over(d, func(float64) {})
			default:
				co.Wait(d)
			}
			g.act("coroutine", id, i)
		}
	}
}

// promised are the moves whose outcome does not depend on where frames fall.
var promised = []func(g *randomGame, a, b int){
	func(g *randomGame, a, b int) {
		g.timers = append(g.timers, systems.StartTimer(g.W, g.timerSettings(a, b)))
	},
	func(g *randomGame, a, b int) {
		e, timer := rig.Put(g.Game, components.Timer, g.timerSettings(a, b))
		g.timers, g.owners = append(g.timers, timer), append(g.owners, e)
	},
	func(g *randomGame, a, b int) {
		with(g.timers, a, func(t *timerData) {
			pick([]func(){t.Start, t.Restart, t.Reset, t.Stop, t.Pause, t.Resume, t.Complete, func() { t.SetRemaining(pick(durations, a)) }}, b)()
			g.note(t.Running(), t.Remaining(), t.Progress())
		})
	},
	func(g *randomGame, a, b int) {
		g.note(pick([]func(world, string) int{systems.PauseTimers, systems.ResumeTimers, systems.ResumeTimers, systems.StopTimers}, a)(g.W, pick([]string{"x", "y"}, b)))
	},
	func(g *randomGame, a, _ int) {
		id := len(g.tables)
		e, s := rig.Put(g.Game, components.StateEvents, components.StateEventsData{
			States: randomStates, Initial: pick(randomStates, a).Name, Clock: g.clock.ID(), Phase: g.phase,
			OnEvent: func(_ world, e components.StateEvent) {
				g.balance(id, e)
				g.act("table", id, e.Kind, e.State, e.Frame, e.Lap, e.At)
			},
		})
		g.tables, g.owners = append(g.tables, s), append(g.owners, e)
	},
	func(g *randomGame, a, b int) {
		with(g.tables, a, func(s *components.StateEventsData) {
			state, at := pick(randomStates, a/6).Name, float64(a%5)/4
			if !s.Has(state) { // it was set to zero
				return
			}
			pick([]func(){
				func() { s.Play(state) }, func() { s.Play(state) }, s.Restart, s.Pause, s.Resume, s.Resume, func() { s.Seek(at) },
				func() { s.SetSpeed(pick([]float64{1, -1, 0.3, 2, 0, -1.5}, a/6)) },
				func() { g.callbacks = append(g.callbacks, s.On(state, at, func() { g.act("frame callback") })) },
				func() { with(g.callbacks, a, (*components.FrameCallback).Stop) },
			}, b)()
			g.note(s.State(), s.Position(), s.TimeInState(), s.InWindow("w"), s.Finished())
		})
	},
	func(g *randomGame, a, b int) {
		settings := components.CoroutineData{Name: fmt.Sprint(len(g.moves)), Clock: g.clock.ID(), Phase: g.phase, Owner: g.owner(b)}
		if settings.Run = g.body(settings.Name, a); b%2 == 0 {
			c := systems.StartCoroutine(g.W, settings)
			g.coroutines = append(g.coroutines, c)
		} else {
			e, c := rig.Put(g.Game, components.Coroutine, settings)
			g.coroutines, g.owners = append(g.coroutines, c), append(g.owners, e)
		}
	},
	func(g *randomGame, a, b int) {
		with(g.coroutines, a, func(c *components.CoroutineData) { pick([]func(){c.Stop, c.Pause, c.Resume, c.Resume}, b)() })
	},
	func(g *randomGame, a, b int) {
		id := len(g.listeners)
		l := events.On(g.W, pick([]string{"x", "y"}, a), func(n int) { g.act("listener", id, n) }).WithOrder(a % 3).OwnedBy(g.owner(b))
		if g.listeners = append(g.listeners, l); b%4 == 0 {
			with(g.listeners, a, (*components.EventListenerData).Stop)
		}
	},
	func(g *randomGame, a, b int) {
		pick([]func(world, string, any){events.Emit, events.Trigger}, b)(g.W, pick([]string{"x", "y"}, a), a)
	},
	func(g *randomGame, _, _ int) {
		e, id := g.Entity(), len(g.owners)
		g.owners = append(g.owners, e)
		systems.OnDestroy(g.W, e, func() { g.act("destroyed", id) })
	},
	func(g *randomGame, a, b int) {
		with(g.owners, a, func(e donburi.Entity) {
			if b%2 == 0 {
				systems.Despawn(g.W, e)
				return
			}
			// Never twice, as that could be from inside its own removal.
			if key := fmt.Sprint(e); g.open[key] == 0 {
				g.open[key]++
				defer delete(g.open, key)
				g.W.Remove(e)
			}
		})
	},
}

func (g *randomGame) balance(table int, e components.StateEvent) {
	key := fmt.Sprint("table ", table, " ", e.Frame)
	switch e.Kind {
	case components.StateEntered, components.WindowOpened:
		g.open[key]++
	case components.StateExited, components.WindowClosed:
		g.open[key]--
	}
	if n := g.open[key]; n == 0 {
		delete(g.open, key)
	} else if n != 1 {
		g.t.Errorf("%s is open %d times after %+v", key, n, e)
	}
}

type randomPlan struct {
	moves    []move
	phase    components.Phase
	scale    float64 // of a child clock; 0 for Scaled
	recovers bool
}

func drawPlan(t *rapid.T, kinds []func(*randomGame, int, int)) randomPlan {
	moves := rapid.Custom(func(t *rapid.T) move {
		n := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "move"), 0)) // rapid's own numbers lean towards 0
		return move{pick(kinds, n.Int()), n.IntN(1000), n.IntN(1000)}
	})
	return randomPlan{
		moves:    rapid.SliceOfN(moves, rig.OneOf(t, "least", 1, 30, 200), 300).Draw(t, "moves"),
		phase:    rig.OneOf(t, "phase", components.Update, components.FixedUpdate, components.LateUpdate),
		scale:    rig.OneOf(t, "scale", 0, 0.3, 1.5),
		recovers: rapid.Bool().Draw(t, "recovers"),
	}
}

// play returns the game's log, and checks that it ends with nothing left open or alive.
func (plan randomPlan) play(t *rapid.T, frames []time.Duration) []string {
	g := &randomGame{Game: rig.With(t, systems.Config{Recover: plan.recovers}), t: t, phase: plan.phase, moves: plan.moves, open: map[string]int{}}
	g.Entity() // donburi cannot Create with a layout that RemoveComponent made first
	empty := g.W.Len()
	if g.clock = g.Clock(); plan.scale != 0 {
		g.clock = systems.NewClock(g.W, components.Scaled)
		g.clock.SetScale(plan.scale)
	}
	events.TimerFired.Subscribe(g.W, func(_ world, f components.Firing) { g.note("published", f.Data, f.N) })
	events.StateEvent.Subscribe(g.W, func(_ world, e components.StateEvent) { g.note("published", e.Kind, e.State) })
	events.Listen(g.W, events.CoroutineEnded, func(e components.CoroutineEnd) {
		g.act("ended", e.Name, e.Err == nil, errors.Is(e.Err, components.ErrStopped))
	})
	systems.StartTimer(g.W, timerData{Interval: 50 * ms, Immediate: true, Clock: g.clock.ID(), Phase: g.phase, OnFire: fires(func() { g.act("beat") })})
	for _, dt := range frames {
		for g.despitePanic(func() { systems.AdvanceBy(g.W, dt) }) {
			dt = 0
		}
	}
	g.moves = nil
	rig.Must(t, systems.Shutdown(g.W))
	rig.Equal(t, "what was never closed", fmt.Sprint(g.open), "map[]")
	for _, e := range g.owners {
		g.W.Remove(e)
	}
	g.Frame(0)
	rig.Equal(t, "the count of entities", g.W.Len(), empty)
	for _, err := range g.Errors {
		rig.WantError(t, err, "toki: panic: boom")
	}
	g.Errors = nil
	return strings.SplitAfter(g.Take(), "\n")
}

func (g *randomGame) despitePanic(fn func()) (panicked bool) {
	defer func() {
		value := recover()
		if panicked = value != nil; panicked && !strings.Contains(fmt.Sprint(value), "boom") {
			g.t.Fatalf("%v\n%s", value, debug.Stack())
		}
	}()
	fn()
	return false
}
