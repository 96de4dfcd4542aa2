package rewind_test

import (
	"context"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

func TestALivingCoroutineIsRefusedByName(t *testing.T) {
	g := rig.New(t)
	cp := take(t, g.W)
	before := cp.Sum()
	systems.StartCoroutine(g.W, components.CoroutineData{Name: "cutscene", Run: func(co *components.Co) {
		co.Wait(time.Second)
		g.Mark("over")
	}})
	g.Frame(ms)
	_, err := rewind.Take(g.W)
	rig.WantError(t, err, `"cutscene"`, "tween", "state table")
	rig.WantError(t, cp.Retake(), `"cutscene"`)
	rig.Equal(t, "the checkpoint's sum", cp.Sum(), before)

	g.Run(2 * time.Second)
	g.Want("over@1s")
	rig.Must(t, cp.Retake())
}

func TestRestoreUnwindsCoroutinesAndRunsOnlyTheirDefers(t *testing.T) {
	g := rig.New(t)
	events.Listen(g.W, events.CoroutineEnded, func(components.CoroutineEnd) { g.Log("published") })
	events.On(g.W, "bye", func(any) { g.Log("heard") })
	cp := take(t, g.W)
	defer rig.Goroutines(t)()

	systems.Go(g.W, func(co *components.Co) {
		defer g.Log("parent")
		defer events.Emit(g.W, "bye", nil)
		defer systems.After(g.W, ms, g.Logs("a timer"))
		_ = co.Join(co.Go(func(co *components.Co) {
			defer g.Log("child")
			events.WaitNamed[any](co, "never")
		}))
		g.Log("the parent goes on")
	})
	systems.Go(g.W, func(co *components.Co) {
		defer g.Log("awaiting")
		defer systems.Go(g.W, func(co *components.Co) { co.Wait(time.Hour) })
		systems.Await(co, func(ctx context.Context) any { return <-ctx.Done() })
	})
	g.Frame(ms)

	rig.Must(t, cp.Restore())
	g.Want("child parent awaiting")
	rig.Equal(t, "the sum", take(t, g.W).Sum(), cp.Sum())
	g.Run(time.Second)
	g.Want("")
}

func TestACoroutineThatWaitsForPickupStartsAgain(t *testing.T) {
	g := rig.New(t)
	rig.Put(g, components.Coroutine, components.CoroutineData{Run: func(co *components.Co) {
		co.Wait(300 * ms)
		g.Mark("waited")
	}})
	playsTheSameAgain(t, g, "waited@300ms", func() { g.Run(time.Second) })
}

func TestAPanicInADeferComesAfterTheWorldIsBack(t *testing.T) {
	for _, recovers := range []bool{false, true} {
		g := rig.With(t, systems.Config{Recover: recovers})
		cp := take(t, g.W)
		systems.Go(g.W, func(co *components.Co) {
			defer panic("in a defer")
			co.Wait(time.Hour)
		})
		g.Frame(ms)
		err, _ := rig.Caught(func() { rig.Must(t, cp.Restore()) }).(error)
		if recovers {
			err = g.TakeReport()
		}
		rig.WantError(t, err, "in a defer")
		rig.Equal(t, "the sum", take(t, g.W).Sum(), cp.Sum())
	}
}

func TestRestoreAfterAPanicUnwindsACoroutineThatHasLeftItsEntity(t *testing.T) {
	for name, leave := range map[string]func(*donburi.Entry){
		"the entity is removed":   (*donburi.Entry).Remove,
		"the entity is despawned": func(e *donburi.Entry) { systems.Despawn(e.World, e.Entity()) },
		"the components are removed": func(e *donburi.Entry) {
			e.RemoveComponent(components.Tween)
			e.RemoveComponent(components.Coroutine)
		},
		"the components are replaced": func(e *donburi.Entry) {
			components.Tween.SetValue(e, components.TweenData{})
			components.Coroutine.SetValue(e, components.CoroutineData{})
		},
		"the components are replaced, and the entity is removed": func(e *donburi.Entry) {
			components.Tween.SetValue(e, components.TweenData{})
			components.Coroutine.SetValue(e, components.CoroutineData{})
			e.Remove()
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			cp := take(t, g.W)
			defer rig.Goroutines(t)()
			e := g.W.Entry(g.W.Create(donburi.NewTag(), components.Tween, components.Coroutine))
			components.Tween.SetValue(e, components.TweenData{
				Step:  tween.Wait(time.Hour),
				OnEnd: func(donburi.World, components.TweenEnd) { panic("in OnEnd") },
			})
			components.Coroutine.SetValue(e, components.CoroutineData{Run: func(co *components.Co) {
				defer g.Log("parent")
				co.Go(func(co *components.Co) {
					defer g.Log("child")
					co.Wait(time.Hour)
				})
				co.Wait(time.Hour)
			}})
			systems.After(g.W, 500*ms, func() { leave(e) })
			rig.Equal(t, "the panic", rig.Caught(func() { g.Run(time.Second) }), any("in OnEnd"))

			rig.Must(t, cp.Restore())
			g.Want("child parent")
			rig.Equal(t, "the sum", take(t, g.W).Sum(), cp.Sum())
		})
	}
}

func TestRestoreUnwindsACoroutineWhoseEndAPanicHasPutOff(t *testing.T) {
	g := rig.New(t)
	cp := take(t, g.W)
	defer rig.Goroutines(t)()
	e, _ := rig.Put(g, components.Coroutine, components.CoroutineData{Run: func(co *components.Co) {
		defer g.Log("unwound")
		co.Wait(time.Hour)
	}})
	systems.After(g.W, 500*ms, func() {
		components.Coroutine.SetValue(g.W.Entry(e), components.CoroutineData{})
		g.W.Remove(e)
		panic("in a timer")
	})
	rig.Equal(t, "the panic", rig.Caught(func() { g.Run(time.Second) }), any("in a timer"))
	rig.Must(t, cp.Restore())
	g.Want("unwound")
}
