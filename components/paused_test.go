package components_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func TestPausedIsAComponentsOwnPause(t *testing.T) {
	g := rig.New(t)
	_, table := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{{Name: "idle", Length: sec}}})
	_, co := rig.Put(g, components.Coroutine, components.CoroutineData{Run: func(co *components.Co) { co.Wait(time.Hour) }})
	for _, c := range []interface {
		Pause()
		Resume()
		Paused() bool
	}{table, co} {
		g.Log("%v", c.Paused())
		c.Pause() // the table is not picked up yet
		g.Log("%v", c.Paused())
		g.Frame(ms)
		g.Log("%v", c.Paused())
		c.Resume()
		g.Clock().Pause()
		g.Frame(ms)
		g.Log("%v", c.Paused())
		g.Clock().Resume()
		g.Want("false true true false")
	}
	co.Pause()
	co.Stop()
	rig.Equal(t, "Paused of a stopped coroutine", co.Paused(), false)
}

func ExampleStateEventsData_Paused() {
	anim := components.StateEventsData{States: []components.State{{Name: "idle", Length: time.Second}}}
	anim.Pause()
	fmt.Println(anim.Paused())
	// Output: true
}

func ExampleCoroutineData_Paused() {
	w := donburi.NewWorld()
	scene := systems.Go(w, func(co *components.Co) { co.Wait(time.Minute) })
	defer scene.Stop()
	scene.Pause()
	fmt.Println(scene.Paused())
	// Output: true
}
