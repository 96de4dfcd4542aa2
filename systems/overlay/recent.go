package overlay

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const (
	maxHistory = 1000
	// An event that comes again within repeatTicks, while it is among the last repeatRows, is counted
	// where it stands, so that a flood of one kind does not wash the others away.
	repeatRows  = 16
	repeatTicks = 90
)

// recent is the last events of a world, the oldest first. It hears them all whatever the filter, which
// only chooses what is shown.
type recent struct {
	history   []heard
	tick      int
	listeners [4]*components.EventListenerData
}

type happening struct {
	verb, name, frame string
}

type heard struct {
	happening
	count, tick int
	at          time.Duration // of the first, on the Scaled clock
}

var stateVerbs = [...]string{
	components.StateEntered: "enter", components.FrameReached: "frame", components.WindowOpened: "open",
	components.WindowClosed: "close", components.StateLooped: "loop", components.StateFinished: "finish",
	components.StateExited: "exit",
}

// The events that are listened to, as a Snapshot names them.
var ownEvents = []string{
	reflect.TypeFor[components.Firing]().String(), reflect.TypeFor[components.StateEvent]().String(),
	reflect.TypeFor[components.CoroutineEnd]().String(), reflect.TypeFor[events.Message]().String(),
}

func (r *recent) listening() bool {
	return !slices.ContainsFunc(r.listeners[:], (*components.EventListenerData).Done)
}

// listen subscribes, and does so again after events.Clear or a Shutdown has ended the listeners.
func (r *recent) listen(w donburi.World) {
	if r.listening() {
		return
	}
	r.stop()
	clock := systems.Clock(w, components.Scaled)
	hear := func(h happening) { r.add(h, clock.Now()) }
	r.listeners = [...]*components.EventListenerData{
		events.Listen(w, events.TimerFired, func(f components.Firing) { hear(happening{verb: "fire", name: f.Tag}) }),
		events.Listen(w, events.StateEvent, func(e components.StateEvent) { hear(happening{stateVerbs[e.Kind], e.State, e.Frame}) }),
		events.Listen(w, events.CoroutineEnded, func(e components.CoroutineEnd) { hear(happening{verb: endVerb(e.Err), name: e.Name}) }),
		events.Listen(w, events.Named, func(m events.Message) { hear(happening{verb: "emit", name: m.Name}) }),
	}
	for _, l := range r.listeners {
		l.WithOrder(math.MinInt) // ahead of the game's, so that a cause is listed before its effects
	}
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

func (r *recent) stop() {
	for _, l := range r.listeners {
		l.Stop()
	}
}

func (r *recent) add(h happening, at time.Duration) {
	for i := len(r.history) - 1; i >= max(len(r.history)-repeatRows, 0); i-- {
		old := &r.history[i]
		if old.happening == h && r.tick-old.tick <= repeatTicks {
			old.count++
			old.tick = r.tick
			return
		}
	}
	if len(r.history) == maxHistory {
		r.history = r.history[1:]
	}
	r.history = append(r.history, heard{h, 1, r.tick, at})
}

// leaveOut takes the overlay's own listeners out of a snapshot.
func (r *recent) leaveOut(s *systems.Snapshot) {
	if !r.listening() {
		return
	}
	kept := s.Listeners[:0]
	for _, l := range s.Listeners {
		if slices.Contains(ownEvents, l.Event) {
			l.Count--
		}
		if l.Count > 0 {
			kept = append(kept, l)
		} else {
			s.Totals.Listeners--
		}
	}
	s.Listeners = kept
}
