package arena

import (
	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// pressBuffer is how long a press waits for the hero to be able to act on it.
var pressBuffer = frames.Ticks(12)

// moves is all that the hero can do, and when. The first line that holds is taken. The windows are
// marked in the hero's Aseprite sheet. A wound needs no line: it cuts into any state, with Play.
func (h *Hero) moves() []components.Transition {
	free := []string{"idle", "walk"}
	return []components.Transition{
		{From: []string{"idle", "walk", "swing", "backswing"}, To: "dash", Request: "dash", When: h.canDash},
		{From: free, To: "swing", Request: "swing"},
		{From: free, To: "swing", When: h.holdsSword},
		{From: []string{"swing"}, To: "backswing", Request: "swing", During: "combo"},
		{From: []string{"idle"}, To: "walk", When: h.isSteered},
		{From: []string{"walk"}, To: "idle", When: h.isLeftAlone},
		{From: []string{"swing", "backswing", "hurt"}, To: "idle", AtEnd: true},
		{From: []string{"dash"}, To: "idle", AtEnd: true, When: h.hasDashedFar},
	}
}

func (h *Hero) canDash(donburi.World, donburi.Entity) bool      { return !h.Dash.Active() }
func (h *Hero) hasDashedFar(donburi.World, donburi.Entity) bool { return h.Anim.Lap() >= dashLaps }
func (h *Hero) holdsSword(donburi.World, donburi.Entity) bool   { return h.want.Swing }
func (h *Hero) isSteered(donburi.World, donburi.Entity) bool    { return !h.want.Move.IsZero() }
func (h *Hero) isLeftAlone(donburi.World, donburi.Entity) bool  { return h.want.Move.IsZero() }

// steer turns presses into requests, which wait for their transition.
func (h *Hero) steer(in Input) {
	if in.Strike || in.Swing && !h.want.Swing {
		h.Anim.Request("swing", pressBuffer)
	}
	if in.Dash {
		h.Anim.Request("dash", pressBuffer)
	}
	h.want = Input{Move: in.Move.Normalized(), Swing: in.Swing}
}
