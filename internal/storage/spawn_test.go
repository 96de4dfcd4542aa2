package storage_test

import (
	"testing"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// amongLayouts returns a column of w whose layout has one older than it and one newer, each with an entity.
func amongLayouts(w donburi.World) *storage.Column[value, record] {
	w.Create(other)
	column := storage.NewColumn[value, record](w, values, tag)
	column.PrepareSpawn()
	w.Create(other, extra)
	return column
}

// countOthers uses a new query, which has to search every layout.
func countOthers(w donburi.World) int { return donburi.NewQuery(filter.Contains(other)).Count(w) }

func TestSpawnFindsItsLayoutAmongOthers(t *testing.T) {
	w := donburi.NewWorld()
	column := amongLayouts(w)
	e, v := column.Spawn(nil)
	rig.Equal(t, "the spawned value", v, values.Get(w.Entry(e)))
	rig.Equal(t, "its archetype", w.Entry(e).Archetype(), w.Archetypes()[1])
	rig.Equal(t, "layouts", len(w.Archetypes()), 3)
	rig.Equal(t, "entities that a query finds", countOthers(w), 2)
}

func TestHookOfASpawnSeesEveryLayout(t *testing.T) {
	w := donburi.NewWorld()
	column := amongLayouts(w)
	found := -1
	w.OnCreate(func(w donburi.World, _ donburi.Entity) {
		if found >= 0 {
			return
		}
		found = countOthers(w)
		w.Create(other, extra) // a layout that is there
		w.Create(other, values)
	})
	e, v := column.Spawn(nil)
	rig.Equal(t, "entities that a query in the hook finds", found, 2)
	rig.Equal(t, "the spawned value", v, values.Get(w.Entry(e)))
	rig.Equal(t, "layouts", len(w.Archetypes()), 4)
	rig.Equal(t, "entities that a query finds", countOthers(w), 4)
}

// countingWorld is a game's wrapper around its world, which makes a query in each Create.
type countingWorld struct {
	donburi.World
	found int
}

func (w *countingWorld) Create(types ...donburi.IComponentType) donburi.Entity {
	w.found = countOthers(w.World)
	return w.World.Create(types...)
}

func TestCreateOfAWrapperSeesEveryLayout(t *testing.T) {
	w := &countingWorld{World: donburi.NewWorld()}
	amongLayouts(w.World) // which leaves a short search in the world's tag
	e, v := storage.NewColumn[value, record](w, values, tag).Spawn(nil)
	rig.Equal(t, "entities that a query in Create finds", w.found, 2)
	rig.Equal(t, "the spawned value", v, values.Get(w.Entry(e)))
}

func TestLayoutThatIsCopiedToAnotherWorldIsStillOfASpawnedEntity(t *testing.T) {
	first, second := donburi.NewWorld(), donburi.NewWorld()
	original, _ := amongLayouts(first).Spawn(nil)
	copied := second.Create(first.Entry(original).Archetype().ComponentTypes()...)
	column := amongLayouts(second)
	rig.Equal(t, "the copy is spawned", column.IsSpawned(copied), true)
	rig.Equal(t, "values found", len(unexpected(column)), 0)

	e, v := column.Spawn(nil)
	rig.Equal(t, "the spawned value", v, values.Get(second.Entry(e)))
	rig.Equal(t, "it shares the first world's tag", second.Entry(e).Archetype() == second.Entry(copied).Archetype(), false)
}

func TestColumnsOfOneWorldShareALayout(t *testing.T) {
	w := donburi.NewWorld()
	tag.ReserveLayout(w, values)
	first, _ := amongLayouts(w).Spawn(nil)
	next := amongLayouts(w)
	second, _ := next.Spawn(nil)
	rig.Equal(t, "the first's archetype", w.Entry(first).Archetype(), w.Archetypes()[0])
	rig.Equal(t, "the second's", w.Entry(second).Archetype(), w.Archetypes()[0])
	rig.Equal(t, "the first is spawned", next.IsSpawned(first), true)
}
