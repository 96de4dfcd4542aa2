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
	Body   *BodyData
	Anim   *components.StateEventsData
	Hearts int
	Dash   components.Cooldown
	Grace  components.Cooldown // after a wound, nothing hurts until it is ready

	world   donburi.World
	entity  donburi.Entity
	clock   *components.Clock
	want    Input
	heading Vec                     // of the dash
	struck  map[donburi.Entity]bool // by this swing
}

func newHero(w donburi.World, clock *components.Clock) *Hero {
	e := newFigure(w, art.Hero, "idle", heroStart, clock)
	h := &Hero{
		Body: Body.Get(e), Anim: components.StateEvents.Get(e), Hearts: MaxHearts,
		Dash:  components.Cooldown{Length: 900 * time.Millisecond},
		Grace: components.Cooldown{Length: 1100 * time.Millisecond},
		world: w, entity: e.Entity(), clock: clock, struck: map[donburi.Entity]bool{},
	}
	h.Anim.Phase = components.FixedUpdate // the sword's window then opens and closes in step with movement
	h.Anim.OnEvent = h.onAnimation
	systems.AddListener(w, components.ListenerData{Tag: "hero", Owner: h.entity, Clock: clock.ID(), OnFixedUpdate: h.step})
	events.On(w, QuestDone, func(int) { h.heal(1) }).OwnedBy(h.entity)
	events.On(w, ChestOpened, func(Vec) { h.heal(MaxHearts) }).OwnedBy(h.entity)
	return h
}

// steer keeps a press for the next fixed step, since a frame may have none.
func (h *Hero) steer(in Input) {
	h.want = Input{Move: in.Move.Normalized(), Swing: in.Swing || h.want.Swing, Dash: in.Dash || h.want.Dash}
}

func (h *Hero) step(_ donburi.World, t components.Tick) {
	want := h.want
	h.want.Swing, h.want.Dash = false, false

	var velocity Vec
	switch state := h.Anim.State(); {
	case state == "die", state == "hurt":
	case state == "dash", want.Dash && h.tryDash(want.Move):
		velocity = h.heading.MulScalar(dashSpeed)
	case state == "swing":
		velocity = want.Move.MulScalar(walkSpeed * 0.4)
	case want.Swing:
		h.swing()
	case want.Move.IsZero():
		h.Anim.Play("idle")
	default:
		h.Anim.Play("walk")
		h.Body.face(want.Move)
		velocity = want.Move.MulScalar(walkSpeed)
	}
	h.Body.step(velocity, t.Delta)
	h.cut()
}

// onAnimation hears the frames that are marked in the hero's Aseprite sheet.
func (h *Hero) onAnimation(w donburi.World, e components.StateEvent) {
	switch {
	case e.Kind == components.FrameReached && e.Frame == "step":
		events.Emit(w, Footstep, h.Body.Pos)
	case e.Kind == components.WindowOpened && e.Frame == "hit":
		clear(h.struck)
	case e.Kind == components.StateFinished && e.State == "die":
		events.Emit(w, GameOver, h.Body.Pos)
	case e.Kind == components.StateFinished:
		h.Anim.Play("idle")
	}
}
