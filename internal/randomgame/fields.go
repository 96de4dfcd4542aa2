package randomgame

import (
	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

var fieldMoves = []Move{makeCreature, loadCreature, editCreature}

// creatureData is a component of the game's own with every kind in its fields: nested, embedded, in arrays and unexported.
type creatureData struct {
	Name  string
	limbs struct{ Timers [2]components.TimerData }
	mind
	Tween     components.TweenData
	Listener  components.ListenerData
	Coroutine components.CoroutineData
	Stun      components.Cooldown
	Abilities []components.Cooldown
	Age       components.Stopwatch
}

type mind struct{ Anim, brain components.StateEventsData }

var creature = donburi.NewComponentType[creatureData]()

// fieldOf returns one of a creature's two places for a T, which may be the same.
func fieldOf[T any](c *creatureData, second bool) *T {
	fields := []any{&c.limbs.Timers[0], &c.Anim, &c.Tween, &c.Listener, &c.Coroutine}
	if second {
		fields[0], fields[1] = &c.limbs.Timers[1], &c.brain
	}
	for _, f := range fields {
		if found, ok := f.(*T); ok {
			return found
		}
	}
	return nil
}

// home is where on its entity an actor's value is.
type home uint8

const (
	ownComponent home = iota
	firstField
	secondField
)

func (d dice) home() home { return pick(d, ownComponent, ownComponent, firstField, secondField) }

func (k kind[T]) componentAt(h home) donburi.IComponentType {
	if h == ownComponent {
		return k.component
	}
	return creature
}

func (k kind[T]) get(entry *donburi.Entry, h home) *T {
	if h == ownComponent {
		return k.component.Get(entry)
	}
	return fieldOf[T](creature.Get(entry), h == secondField)
}

// set gives the component new memory, with a value in it.
func (k kind[T]) set(entry *donburi.Entry, h home, value T) {
	if h == ownComponent {
		k.component.Set(entry, &value)
		return
	}
	edited := creature.GetValue(entry)
	*fieldOf[T](&edited, h == secondField) = value
	creature.Set(entry, &edited)
}

// fill gives a field of a new creature a value.
func (k kind[T]) fill(g *game, d dice, e donburi.Entity, h home) {
	name := g.newName(k.name)
	enlist(g, k.hostOn(g, e, h, name, k.settings(g, d, name)), k.describe)
}

var makeCreature = Move{"make a creature with several fields", func(g *game, d dice) {
	e := g.newOwner(creature)
	timers.fill(g, d, e, firstField)
	timers.fill(g, d, e, secondField)
	tables.fill(g, d, e, firstField)
	tables.fill(g, d, e, secondField)
	tweens.fill(g, d, e, firstField)
}}

// Loaded cooldowns go on by Scaled, so a game on a child clock does not read them.
var loadCreature = Move{"make a creature with loaded cooldowns, and read them later", func(g *game, d dice) {
	var saved struct {
		Stun components.Cooldown
		Age  components.Stopwatch
	}
	saved.Stun.SetRemaining(g.clock, d.duration())
	saved.Age.Start(g.clock)
	saved = reloaded(g, saved)
	e := g.newOwner(creature)
	creature.SetValue(g.world.Entry(e), creatureData{Stun: saved.Stun, Abilities: []components.Cooldown{{}, saved.Stun}, Age: saved.Age})
	if g.clock.ID() != components.Scaled {
		return
	}
	g.later(d, func() {
		if g.world.Valid(e) && g.world.Entry(e).HasComponent(creature) {
			c := creature.Get(g.world.Entry(e))
			g.note("%s is %v old, with %v and %v left", g.ownerNames[e], c.Age.Elapsed(), c.Stun.Left(), c.Abilities[1].Left())
		}
	})
}}

var editCreature = Move{"edit a copy of a creature, and write it back", func(g *game, d dice) {
	amongLatest(d, g.owners, func(e donburi.Entity) {
		if g.world.Valid(e) && g.world.Entry(e).HasComponent(creature) {
			edited := creature.GetValue(g.world.Entry(e))
			edited.Name = d.group()
			creature.SetValue(g.world.Entry(e), edited)
		}
	})
}}
