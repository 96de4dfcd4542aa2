package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/art"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const walkSpeed = 92 // pixels a second

var heroStart = Vec{X: Width / 2, Y: 190}

// Hero is the player's knight.
type Hero struct {
	Entity donburi.Entity
	Body   *BodyData
	Anim   components.StateEventsData
	Hearts int
	Dash   components.Cooldown
	Grace  components.Cooldown // after a wound, nothing hurts while it is active

	world   donburi.World
	clock   *components.Clock
	want    Input                   // what is held
	heading Vec                     // of the dash
	trail   components.Cooldown     // between its puffs of dust
	struck  map[donburi.Entity]bool // by this swing
}

var heroComponent = donburi.NewComponentType[Hero]()

func newHero(w donburi.World, clock *components.Clock) *Hero {
	e := w.Entry(w.Create(heroComponent, Body))
	h := heroComponent.Get(e)
	*h = Hero{
		Entity: e.Entity(), Hearts: MaxHearts,
		Dash:  components.Cooldown{Length: 900 * time.Millisecond},
		Grace: components.Cooldown{Length: 1100 * time.Millisecond},
		trail: components.Cooldown{Length: 40 * time.Millisecond},
		world: w, clock: clock, struck: map[donburi.Entity]bool{},
	}
	h.Body = setBody(e, &h.Anim, art.Hero, "idle", heroStart, clock)
	h.Anim.Phase = components.FixedUpdate // the sword's window then opens and closes in step with movement
	h.Anim.Transitions = h.moves()
	h.Anim.OnEvent = h.onAnimation
	systems.AddListener(w, components.ListenerData{Tag: "hero", Owner: h.Entity, Clock: clock.ID(), OnFixedUpdate: h.step})
	events.On(w, QuestDone, func(int) { h.heal(1) }).OwnedBy(h.Entity)
	events.On(w, ChestOpened, func(Vec) { h.heal(MaxHearts) }).OwnedBy(h.Entity)
	return h
}

func (h *Hero) step(_ donburi.World, t components.Tick) {
	var velocity Vec
	switch h.Anim.State() {
	case "walk":
		h.Body.face(h.want.Move)
		velocity = h.want.Move.MulScalar(walkSpeed)
	case "swing", "backswing":
		velocity = h.want.Move.MulScalar(walkSpeed * 0.4)
	case "dash":
		velocity = h.heading.MulScalar(dashSpeed)
		h.leaveTrail()
	}
	h.Body.step(velocity, t.Delta)
	h.cut()
}

// onAnimation hears the transitions that are taken, and the frames that are marked in the sheet.
func (h *Hero) onAnimation(w donburi.World, e components.StateEvent) {
	switch {
	case e.Kind == components.StateEntered && e.State == "dash":
		h.beginDash()
	case e.Kind == components.StateEntered && e.State == "swing":
		h.aim(1.4 * reachAhead)
	case e.Kind == components.StateEntered && e.State == "backswing":
		h.lunge()
	case e.Kind == components.FrameReached && e.Frame == "step":
		events.Emit(w, Footstep, h.Body.Pos)
	case e.Kind == components.WindowOpened && e.Frame == "hit":
		clear(h.struck)
	case e.Kind == components.StateFinished && e.State == "die":
		events.Emit(w, GameOver, h.Body.Pos)
	}
}
