package rewind_test

import (
	"context"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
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
