package arena

import (
	"math"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/art"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// Breed is a kind of monster.
type Breed struct {
	Name   string
	Sprite *art.Sprite
	Health int
	Coins  int
	Height float64 // of its middle above the floor

	mind func(co *components.Co, m *MonsterData, body, prey *BodyData)
}

// MonsterData is a monster. It is on an entity from the first cel of spawn to the last of die.
type MonsterData struct {
	Breed  *Breed
	Health int
	Poised bool // about to dive

	velocity Vec

	// These run because they are in a component, and end with it.
	anim components.StateEventsData
	mind components.CoroutineData
	legs components.ListenerData
}

// Monster is the component type of MonsterData.
var Monster = donburi.NewComponentType[MonsterData]()

var monsterMoves = []components.Transition{{From: []string{"spawn", "hurt"}, To: "walk", AtEnd: true}}

// spawnMonster makes a monster, and sets what runs it.
// All of it is in FixedUpdate, since the order between two phases depends on the frame rate.
func spawnMonster(w donburi.World, breed *Breed, pos Vec, haste float64, clock *components.Clock, hero *Hero) {
	e := w.Entry(w.Create(Monster, Body))
	Monster.SetValue(e, MonsterData{Breed: breed, Health: breed.Health})
	m := Monster.Get(e)
	body := setBody(e, &m.anim, breed.Sprite, "spawn", pos, clock)

	m.anim.Phase = components.FixedUpdate
	m.anim.Transitions = monsterMoves
	m.anim.OnEvent = func(w donburi.World, ev components.StateEvent) {
		if ev.Kind == components.StateFinished && ev.State == "die" {
			systems.Despawn(w, ev.Entity)
		}
	}
	m.mind = components.CoroutineData{
		Name: breed.Name, Clock: clock.ID(), Phase: components.FixedUpdate,
		Run: func(co *components.Co) { breed.mind(co, m, body, hero.Body) },
	}
	m.legs = components.ListenerData{
		Tag: breed.Name, Clock: clock.ID(),
		OnFixedUpdate: func(w donburi.World, t components.Tick) {
			if m.anim.State() != "walk" {
				body.step(Vec{}, t.Delta)
				return
			}
			body.face(m.velocity)
			body.step(m.velocity.MulScalar(haste).Add(elbowRoom(w, body)), t.Delta)
			if body.Pos.Distance(hero.Body.Pos) < 10 {
				hero.wound(body.Pos)
			}
		},
	}
	events.Emit(w, MonsterSpawned, Sighting{breed, pos})
}

func strike(e *donburi.Entry, from Vec) {
	m, body := Monster.Get(e), Body.Get(e)
	if m.Health == 0 {
		return
	}
	m.Health--
	body.shove = body.toward(from).MulScalar(-230)
	flash(e)
	events.Emit(e.World, MonsterHit, Sighting{m.Breed, body.Pos})
	if m.Health > 0 {
		m.anim.Play("hurt")
		return
	}
	m.anim.Play("die")
	events.Emit(e.World, MonsterDead, Sighting{m.Breed, body.Pos})
}

// elbowRoom is a velocity that keeps a crowd from merging into one sprite.
func elbowRoom(w donburi.World, body *BodyData) (away Vec) {
	for e := range Monster.Iter(w) {
		if other := Body.Get(e); other != body && other.Pos.Distance(body.Pos) < 14 {
			away = away.Sub(body.toward(other.Pos))
		}
	}
	return away.MulScalar(24)
}

// NearestMonster returns the place of the living monster nearest to p, if there is one.
func NearestMonster(w donburi.World, p Vec) (nearest Vec, ok bool) {
	least := math.Inf(1)
	for e := range Monster.Iter(w) {
		if pos := Body.Get(e).Pos; Monster.Get(e).Health > 0 && pos.Distance(p) < least {
			nearest, least, ok = pos, pos.Distance(p), true
		}
	}
	return nearest, ok
}
