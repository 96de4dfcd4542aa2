package overlay

import (
	"errors"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// tally counts the events that the inspector has heard in a world. A restore takes it back with the
// world, which tells how many of them are undone. It counts for nothing in a checkpoint's sum.
type tally struct{ events int }

func tallyOf(w *lifecycle.World) *tally {
	return lifecycle.Part(w, func(w *lifecycle.World) *tally {
		t := new(tally)
		lifecycle.AddPart(w, t)
		return t
	})
}

// listen has r hear the events of a world. It uses no listener: that would be an entity, so it would
// change the ids and sums of the game, and be killed or revived by a restore.
func (r *recent) listen(game donburi.World) {
	w := lifecycle.Of(game)
	clock := systems.Clock(game, components.Scaled)
	r.goTo(tallyOf(w).events)
	center.Of(w).Tap = func(event any) {
		h, known := describe(event)
		if !known {
			return
		}
		t := tallyOf(w)
		r.goTo(t.events)
		r.add(h, clock.Now())
		t.events = r.number
	}
}

func stopListening(game donburi.World) {
	if game != nil {
		center.Of(lifecycle.Of(game)).Tap = nil
	}
}

func describe(event any) (h happening, known bool) {
	switch e := event.(type) {
	case components.Firing:
		return happening{verb: "fire", name: e.Tag}, true
	case components.StateEvent:
		return happening{stateVerbs[e.Kind], e.State, e.Frame}, true
	case components.CoroutineEnd:
		return happening{verb: endVerb(e.Err), name: e.Name}, true
	case components.TweenEnd:
		return happening{verb: tweenVerb(e.Completed), name: e.Tag}, true
	case events.Message:
		return happening{verb: "emit", name: e.Name}, true
	}
	return h, false
}

var stateVerbs = [...]string{
	components.StateEntered: "enter", components.FrameReached: "frame", components.WindowOpened: "open",
	components.WindowClosed: "close", components.StateLooped: "loop", components.StateFinished: "finish",
	components.StateExited: "exit",
}

func endVerb(err error) string {
	switch {
	case err == nil:
		return "end"
	case errors.Is(err, components.ErrStopped):
		return "stop"
	}
	return "panic"
}

func tweenVerb(completed bool) string {
	if completed {
		return "tween end"
	}
	return "tween stop"
}
