package components_test

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func ExampleCo_Do() {
	w := donburi.NewWorld()
	readPixel := func() { fmt.Println("on the game's goroutine") } // such as Image.At

	systems.Go(w, func(co *components.Co) {
		co.Wait(time.Second)
		co.Do(readPixel)
	})

	systems.AdvanceBy(w, time.Second)
	// Output: on the game's goroutine
}

// goroutineID returns the number with which a stack trace begins.
func goroutineID() string { return strings.Fields(string(debug.Stack()))[1] }

func TestDoRunsOnTheGoroutineOfTheGame(t *testing.T) {
	g, game := rig.New(t), goroutineID()
	check := func(co *components.Co, place string) {
		co.Do(func() { g.Log("%s:%v", place, goroutineID() == game) })
	}
	systems.Go(g.W, func(co *components.Co) {
		events.WaitNamed[int](co, "go")
		check(co, "woken")
	})
	body := systems.Go(g.W, func(co *components.Co) {
		defer check(co, "deferred")
		g.Log("body:%v", goroutineID() == game)
		check(co, "start")
		co.Wait(time.Second)
		co.Go(func(co *components.Co) { check(co, "child") })
		co.Do(func() { events.Trigger(g.W, "go", 1) })
		check(co, "again")
		co.Wait(time.Hour)
	})
	g.Run(time.Second)
	body.Stop()
	g.Want("body:false start:true child:true woken:true again:true deferred:true")
}

func TestPanicOrWaitInsideDoEndsTheCoroutine(t *testing.T) {
	for want, fn := range map[string]func(*components.Co){
		"boom":                   func(*components.Co) { panic("boom") },
		"outside its own corout": func(co *components.Co) { co.Wait(time.Second) },
	} {
		g := rig.With(t, systems.Config{Recover: true})
		body := systems.Go(g.W, func(co *components.Co) {
			co.Do(func() { fn(co) })
			g.Log("went on")
		})
		g.WantReport(want)
		g.Want("")
		rig.Equal(t, "Done", body.Done(), true)
	}
}
