package rewind_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

func TestARefusalChangesNothing(t *testing.T) {
	w := donburi.NewWorld()
	cp, history := take(t, w), rewind.NewHistory(w, 2)
	empty := cp.Sum()
	rig.Must(t, history.Record())
	rig.Must(t, history.Record())
	w.OnCreate(func(w donburi.World, _ donburi.Entity) {
		_, err := rewind.Take(w)
		for _, err := range []error{err, cp.Retake(), cp.Restore(), history.Record(), history.Back(1), rewind.Check(w, 1, func(int) {})} {
			rig.WantError(t, err, "OnCreate")
		}
	})
	spawn(w, 1)
	rig.Equal(t, "the world", healths(w), "1:1 ")
	rig.Equal(t, "the checkpoint's sum", cp.Sum(), empty)
	rig.Equal(t, "the records", history.Len(), 2)
	rig.Must(t, history.Back(1))
	rig.Equal(t, "the oldest record", take(t, w).Sum(), empty)
}

// The first component of such a copy is too small to be read as a bus.
func TestACopyOfABusEntityIsRefused(t *testing.T) {
	w := donburi.NewWorld()
	rewind.DeclareEvent(w, Hurt)
	w.Create(w.Archetypes()[0].ComponentTypes()...)
	_, err := rewind.Take(w)
	rig.WantError(t, err, "event bus", "Damage")
}

func TestMisuse(t *testing.T) {
	w := donburi.NewWorld()
	type wrapped struct{ donburi.World }
	for _, other := range []donburi.World{nil, wrapped{w}, &wrapped{w}} {
		_, err := rewind.Take(other)
		rig.WantError(t, err, "donburi.NewWorld")
		rig.WantMisuse(t, func() { rewind.Exclude(other, Sprite) }, "donburi.NewWorld")
	}
	var unset *donburi.ComponentType[int]
	rig.WantMisuse(t, func() { rewind.Exclude(w, Sprite, unset) }, "type 2", "Exclude")
	rig.WantMisuse(t, func() { rewind.Exclude(w, components.Timer) }, "TimerData", "the game's own")
	rig.WantMisuse(t, func() { rewind.DeclareLayout(w, nil) }, "type 1", "DeclareLayout")
	rig.WantMisuse(t, func() { rewind.DeclareLayout(w) }, "no component types")
	rig.WantMisuse(t, func() { rewind.DeclareLayout(w, Sprite, Sprite) }, "SpriteData twice")
	rig.WantMisuse(t, func() { rewind.DeclareEvent[int](w, nil) }, "NewEventType")
	rig.WantMisuse(t, func() { rewind.NewHistory(w, 0) }, "0 records")
	rig.WantMisuse(t, func() { new(rewind.Checkpoint).Sum() }, "rewind.Take")
	rig.WantError(t, new(rewind.Checkpoint).Restore(), "rewind.Take")
	rig.WantError(t, new(rewind.Checkpoint).Retake(), "rewind.Take")
	rig.WantError(t, new(rewind.History).Record(), "rewind.NewHistory")
	rig.WantError(t, rewind.Check(w, -1, func(int) {}), "-1 frames")
	rig.WantError(t, rewind.Check(w, 1, nil), "nil step")
}

func TestRefusedInsideTokisCallbacks(t *testing.T) {
	g := rig.New(t)
	cp, owner := take(t, g.W), g.Entity()
	try := func() {
		_, err := rewind.Take(g.W)
		rig.WantError(t, err, "take", "callbacks")
		rig.WantError(t, cp.Restore(), "restore", "callbacks")
		g.Log("refused")
	}
	systems.After(g.W, ms, try)
	systems.OnLateUpdate(g.W, func(time.Duration) { try() })
	systems.Go(g.W, func(*components.Co) { try() })
	systems.OnDestroy(g.W, owner, try)
	events.On(g.W, "now", func(any) { try() })
	g.Frame(ms)
	g.W.Remove(owner)
	events.Trigger(g.W, "now", nil)
	g.Want("refused refused refused refused refused")
	rig.Equal(t, "the time", g.Clock().Now(), ms)
}

func TestRefusedAfterShutdown(t *testing.T) {
	for name, end := range map[string]func(*rig.Game){
		"Shutdown":              func(g *rig.Game) { rig.Must(t, systems.Shutdown(g.W)) },
		"removing every entity": func(g *rig.Game) { g.RemoveAll(false) },
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			cp := take(t, g.W)
			end(g)
			rig.WantError(t, cp.Retake(), "is shut down")
			rig.WantError(t, cp.Restore(), "is shut down")

			systems.Setup(g.W, g.Config(systems.Config{}))
			rig.WantError(t, cp.Restore(), "shut down since")
			systems.After(g.W, ms, g.Logs("fired"))
			rig.Must(t, cp.Retake())
			g.Frame(ms)
			rig.Must(t, cp.Restore())
			g.Frame(ms)
			g.Want("fired fired")
		})
	}
}

func TestACheckpointFromBeforeSetupIsRefused(t *testing.T) {
	w := donburi.NewWorld()
	cp := take(t, w)
	timer := systems.After(w, time.Second, func() {})
	rig.WantError(t, cp.Restore(), "systems.Setup")
	rig.Equal(t, "the timer runs", timer.Running(), true)
}

func TestAFrameThatPanickedCanBeUndoneButNotSaved(t *testing.T) {
	g := rig.New(t)
	faulty := true
	systems.After(g.W, ms, func() {
		events.Emit(g.W, "half done", nil)
		if faulty {
			panic("oops")
		}
	})
	systems.After(g.W, 2*ms, g.Marks("second"))
	events.On(g.W, "half done", func(any) { g.Mark("heard") })
	cp := take(t, g.W)
	rig.Equal(t, "the panic", rig.Caught(func() { g.Frame(5 * ms) }), "oops")
	rig.WantError(t, cp.Retake(), "panic")

	rig.Must(t, cp.Restore())
	rig.Equal(t, "the sum", take(t, g.W).Sum(), cp.Sum())
	faulty = false
	g.Frame(5 * ms)
	g.Want("heard@1ms second@2ms")
}
