package systems_test

import (
	"sync"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// The race detector is the judge of this one, and without it so is the runtime's check of its maps.
func TestRoomsOpenAndCloseWhileOthersTick(t *testing.T) {
	prefab := components.StateEventsData{States: []components.State{{Name: "idle"}, components.Clip("walk", 0, 4, 100*ms, components.PlayOnce)}}
	prefab.Play("walk")
	scored := devents.NewEventType[int]()
	var servers sync.WaitGroup
	for range 8 {
		servers.Go(func() {
			for range 50 {
				opening.Lock()
				w := donburi.NewWorld()
				opening.Unlock()
				heard, x := 0, 0.0
				events.Listen(w, scored, func(int) {})
				rewind.DeclareEvent(w, scored)
				events.Listen(w, events.StateEvent, func(components.StateEvent) { heard++ })
				events.Listen(w, events.TweenEnded, func(components.TweenEnd) { events.Emit(w, "over", 1) })
				events.On(w, "over", func(n int) { heard += n })
				components.StateEvents.SetValue(w.Entry(w.Create(components.StateEvents)), prefab)
				systems.Go(w, func(co *components.Co) { co.Tween(tween.To(&x, 1, 100*ms)) })
				systems.AdvanceBy(w, sec)
				if _, err := rewind.Take(w); err != nil || heard != 3 || prefab.State() != "walk" {
					t.Errorf("a room heard %d events, want 3; its checkpoint gave %v", heard, err)
				}
				if err := systems.Shutdown(w); err != nil {
					t.Error(err)
				}
			}
		})
	}
	servers.Wait()
}
