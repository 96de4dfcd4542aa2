package systems_test

import (
	"context"
	"runtime"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestNamedCoroutines(t *testing.T) {
	g := rig.New(t)
	for _, name := range []string{"wave", "boss"} {
		systems.DefineCoroutine(g.W, name, func(co *components.Co, arg any) {
			co.Wait(sec)
			g.Log("%s%v", name, arg)
		})
	}
	for i, name := range []string{"wave", "boss", "wave"} {
		c, err := systems.GoNamed(g.W, name, i)
		rig.Must(t, err)
		rig.Equal(t, "Name", c.Name, name)
	}
	rig.Equal(t, "the count stopped", systems.StopCoroutines(g.W, "wave"), 2)
	g.Run(sec)
	g.Want("boss1")

	c, err := systems.GoNamed(g.W, "wav", nil)
	rig.WantError(t, err, `"wav"`, `["boss" "wave"]`)
	rig.Equal(t, "Done", c.Done(), true)
}

func TestAwaitRunsOffTheFrame(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	answer := make(chan int)
	c := systems.Go(g.W, func(co *components.Co) {
		g.Log("%d", systems.Await(co, func(context.Context) int { return <-answer }))
	})
	g.Run(sec)
	g.Want("")
	answer <- 42
	rig.Until(t, "it has ended", func() bool { g.Frame(ms); return c.Done() })
	g.Want("42")
}

func TestAwaitCancelsItsContextWhenStopped(t *testing.T) {
	g := rig.New(t)
	defer rig.Goroutines(t)()
	cause := make(chan error)
	systems.Go(g.W, func(co *components.Co) {
		systems.Await(co, func(ctx context.Context) bool {
			<-ctx.Done()
			cause <- ctx.Err()
			return true
		})
		g.Log("went on")
	}).Stop()
	rig.Equal(t, "the context's error", <-cause, context.Canceled)
	g.Run(sec)
	g.Want("")
}

func TestAwaitPassesOnAFailure(t *testing.T) {
	for want, fail := range map[string]func(){"explode": explode, "Goexit": runtime.Goexit} {
		g := rig.With(t, systems.Config{Recover: true})
		c := systems.Go(g.W, func(co *components.Co) {
			systems.Await(co, func(context.Context) int { fail(); return 0 })
		})
		rig.Until(t, "it has ended", func() bool { g.Frame(ms); return c.Done() })
		rig.Equal(t, "Err", c.Err(), g.TakeReport(want))
	}
}
