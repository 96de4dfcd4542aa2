package rewind_test

import (
	"testing"

	"github.com/toki/toki/internal/rig"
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
