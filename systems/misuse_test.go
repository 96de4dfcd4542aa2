package systems_test

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// foreign returns an entity from a world larger than any that a test makes.
func foreign() donburi.Entity { return donburi.NewWorld().CreateMany(5000, rig.Body)[4999] }

func TestMisusePanicsAtTheCall(t *testing.T) {
	table := func(g *rig.Game) *components.StateEventsData {
		_, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: looping})
		return s
	}
	other := systems.NewClock(rig.New(t).W, components.Scaled).ID()
	for want, misuse := range map[string]func(g *rig.Game){
		"scale cannot be NaN":             func(g *rig.Game) { g.Clock().SetScale(math.NaN()) },
		"scale cannot be -1":              func(g *rig.Game) { g.Clock().SetScale(-1) },
		"scale cannot be +Inf":            func(g *rig.Game) { g.Clock().SetScale(math.Inf(1)) },
		"Unscaled clock cannot be scaled": func(g *rig.Game) { systems.Clock(g.W, components.Unscaled).SetScale(2) },
		"Wall clock cannot be paused":     func(g *rig.Game) { systems.Clock(g.W, components.Wall).Pause() },
		"Scaled clock cannot be stopped":  func(g *rig.Game) { g.Clock().Stop() },
		"Scaled clock cannot be owned":    func(g *rig.Game) { g.Clock().OwnedBy(g.Entity()) },
		"Wall clock has no child":         func(g *rig.Game) { systems.NewClock(g.W, components.Wall) },
		"no clock 99":                     func(g *rig.Game) { systems.Clock(g.W, 99) },
		fmt.Sprint("no clock ", other):    func(g *rig.Game) { systems.StartTimer(g.W, timerData{Clock: other}) },
		"no phase 3":                      func(g *rig.Game) { systems.StartTimer(g.W, timerData{Phase: 3}) },
		"no phase 4":                      func(g *rig.Game) { systems.RunPhase(g.W, 4) },
		"Wall clock has no FixedUpdate": func(g *rig.Game) {
			systems.StartTimer(g.W, timerData{Clock: components.Wall, Phase: components.FixedUpdate})
		},
		"Times cannot be -2":                 func(g *rig.Game) { systems.StartTimer(g.W, timerData{Times: -2}) },
		"child clock, which cannot be saved": func(g *rig.Game) { systems.StartTimer(g.W, timerData{Key: "k", Clock: systems.NewClock(g.W, 0).ID()}) },
		"is not text":                        func(g *rig.Game) { systems.StartTimer(g.W, timerData{Key: "\xff"}) },
		`the Key ""`:                         func(g *rig.Game) { systems.ContinueTimer(g.W, timerData{Delay: sec}) },
		"not from this world":                func(g *rig.Game) { systems.Despawn(g.W, foreign()) },
		"entity that this world created":     func(g *rig.Game) { systems.After(g.W, sec, nil).OwnedBy(foreign()) },
		`no state "b"; use one of ["a"]`:     func(g *rig.Game) { table(g).Play("b") },
		`no state "c"`:                       func(g *rig.Game) { table(g).On("c", 0, func() {}) },
		"callback is 1.5":                    func(g *rig.Game) { table(g).On("a", 1.5, func() {}) },
		"Seek is NaN":                        func(g *rig.Game) { table(g).Seek(math.NaN()) },
		"speed cannot be NaN":                func(g *rig.Game) { table(g).SetSpeed(math.NaN()) },
		"Sync cannot be -Inf":                func(g *rig.Game) { table(g).Sync("a", math.Inf(-1)) },
		"Run is nil":                         func(g *rig.Game) { systems.Go(g.W, nil) },
		"function is nil":                    func(g *rig.Game) { events.On[int](g.W, "e", nil) },
		"cannot define":                      func(g *rig.Game) { systems.DefineCoroutine(g.W, "x", nil) },
		"nil Store":                          func(g *rig.Game) { _ = systems.Persist(g.W, nil) },
		"cannot be -1s long":                 func(g *rig.Game) { systems.AdvanceBy(g.W, -sec) },
		"FixedRate cannot be -1":             func(g *rig.Game) { systems.Setup(g.W, systems.Config{FixedRate: -1}) },
		"MaxDelta cannot be -1s":             func(g *rig.Game) { systems.Setup(g.W, systems.Config{MaxDelta: -sec}) },
		"Install was called twice": func(g *rig.Game) {
			e := ecs.NewECS(g.W)
			systems.Install(e, g.Config(systems.Config{}))
			systems.Install(e, g.Config(systems.Config{}))
		},
		"run from inside a callback": func(g *rig.Game) {
			systems.After(g.W, 0, func() { systems.Advance(g.W) })
			g.Frame(0)
		},
	} {
		t.Run(want, func(t *testing.T) {
			g := rig.New(t)
			rig.WantMisuse(t, func() { misuse(g) }, want, "; ")
			systems.After(g.W, sec, g.Marks("alive"))
			g.Run(sec)
			g.Want("alive@1s")
		})
	}
}

func TestMisuseFoundAtPickupIsReportedOnceAndSkipped(t *testing.T) {
	timer := func(d timerData) func(*rig.Game) donburi.Entity {
		return func(g *rig.Game) donburi.Entity {
			d.OnFire = fires(g.Logs("fired"))
			e, _ := rig.Put(g, components.Timer, d)
			return e
		}
	}
	table := func(initial string, states ...components.State) func(*rig.Game) donburi.Entity {
		return func(g *rig.Game) donburi.Entity {
			e, _ := rig.Put(g, components.StateEvents, components.StateEventsData{
				States: states, Initial: initial, OnEvent: func(world, components.StateEvent) { g.Log("event") },
			})
			return e
		}
	}
	type state = components.State
	for want, put := range map[string]func(*rig.Game) donburi.Entity{
		"Times cannot be -5":  timer(timerData{Times: -5}),
		"no clock 7":          timer(timerData{Clock: 7}),
		"no phase 9":          timer(timerData{Phase: 9}),
		"not from this world": timer(timerData{Owner: foreign()}),
		`no state "x"`:        table("x", state{Name: "a"}),
		`no state "y"`:        table("", state{Name: "a", Next: "y"}),
		"used twice":          table("", state{Name: "a"}, state{Name: "a"}),
		"Length is -1s":       table("", state{Name: "a", Length: -sec}),
		"Mode is 3":           table("", state{Name: "a", Mode: 3}),
		"Laps is -1":          table("", state{Name: "a", Mode: components.PlayLoop, Laps: -1}),
		`frame "f"`:           table("", state{Name: "a", Frames: []components.Frame{{Name: "f", At: 1.1}}}),
		"cel 4":               table("", state{Name: "a", Cels: []components.Cel{{Index: 4, At: math.NaN()}}}),
		"Run is nil": func(g *rig.Game) donburi.Entity {
			e, _ := rig.Put(g, components.Coroutine, components.CoroutineData{Name: "x"})
			return e
		},
		"no FixedUpdate": func(g *rig.Game) donburi.Entity {
			e, _ := rig.Put(g, components.Listener, components.ListenerData{Clock: components.Wall, OnFixedUpdate: updates(g.Logs("tick"))})
			return e
		},
	} {
		t.Run(want, func(t *testing.T) {
			g := rig.New(t)
			e := put(g)
			rig.Put(g, components.Timer, timerData{Delay: sec, OnFire: fires(g.Marks("neighbour"))})
			g.Run(sec)
			g.WantReport(want, fmt.Sprint(e))
			g.W.Remove(e)
			g.Want("neighbour@1s")
		})
	}
}

func TestErrorsAreLoggedByDefault(t *testing.T) {
	var out bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&out)
	w := donburi.NewWorld()
	components.Timer.SetValue(w.Entry(w.Create(components.Timer)), timerData{Times: -5})
	systems.Advance(w)
	rig.Equal(t, "the log has the error", strings.Contains(out.String(), "ERROR toki: "), true)
}
