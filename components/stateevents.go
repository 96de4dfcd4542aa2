package components

import (
	"fmt"
	"math"
	"time"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
)

// StateEvents is the component type of StateEventsData.
var StateEvents = donburi.NewComponentType[StateEventsData]()

type playheadHolder = hold.Holder[playhead]

// StateEventsData plays a table of states, and fires their frames as a playhead passes them.
//
// Every window opened is closed once, and every state entered is exited once, whatever interrupts.
// The events that a method causes come after the callback under way or, outside one, in the next
// run of Phase. Initial, Phase and Clock are read once, at pickup.
type StateEventsData struct {
	playheadHolder

	States  []State // read-only, so entities can share one table
	Initial string  // "" means the first
	Phase   Phase
	Clock   ClockID
	OnEvent func(w donburi.World, e StateEvent)
	Quiet   bool // publish no events
}

// FrameCallback is the handle of a callback added with On.
type FrameCallback struct {
	state string
	at    float64
	fn    func()
}

// Stop removes the callback. It is safe on nil, and twice.
func (f *FrameCallback) Stop() {
	if f != nil {
		f.fn = nil
	}
}

// Play changes to a state at once, and drops what the old one had not reached. It does nothing if
// that is the current state, even a finished one, unless Sync has control. Speed and pause stay as
// they are; at a negative speed the state starts from 1. Play panics on an unknown state.
func (s *StateEventsData) Play(state string) {
	if p := hold.Live(&s.playheadHolder); p == nil || !p.playing(state) {
		core.Must(s.check(state))
		s.do(command{op: opPlay, state: state})
	}
}

// Restart exits the current state and enters it again.
func (s *StateEventsData) Restart() { s.do(command{op: opRestart}) }

// Pause holds the playhead and TimeInState. No frame fires until Resume.
func (s *StateEventsData) Pause() { s.do(command{op: opPause}) }

// Resume undoes Pause.
func (s *StateEventsData) Resume() { s.do(command{op: opResume}) }

// Seek moves the playhead within the current lap, to a position from 0 to 1. It fires no frame, but
// closes the windows that it leaves and opens those that it lands in. A finished state plays on.
func (s *StateEventsData) Seek(position float64) {
	core.Must(checkPosition("the position to Seek", position))
	s.do(command{op: opSeek, value: position})
}

// SetSpeed sets how fast states play: 0 holds, and a negative speed plays backwards. A finished
// state plays back from its end when the sign changes. It panics if speed is not finite.
func (s *StateEventsData) SetSpeed(speed float64) {
	core.Must(checkFinite("a speed", speed))
	s.do(command{op: opSpeed, value: speed})
}

// Speed returns what SetSpeed set, or 1.
func (s *StateEventsData) Speed() float64 { return s.view().speed }

// Sync hands the position to another animator, until Play or Restart. laps counts from the start
// of the state: 2.5 is the middle of the third lap. It stops at the end of a state that finishes.
//
// The frames crossed since the last Sync fire in the next run of Phase, backwards if laps fell. A
// state that is not in the table has no frames. Next is not followed.
func (s *StateEventsData) Sync(state string, laps float64) {
	core.Must(checkFinite("the laps to Sync", laps))
	s.do(command{op: opSync, state: state, value: laps})
}

// On calls fn each time the playhead arrives at a position of a state, after the table's frames at
// that position and earlier callbacks. It publishes nothing. On panics on an unknown state, or a
// position outside 0 to 1.
func (s *StateEventsData) On(state string, at float64, fn func()) *FrameCallback {
	core.Must(s.check(state))
	core.Must(checkPosition("the position of a frame callback", at))
	callback := &FrameCallback{state, at, fn}
	s.do(command{op: opOn, callback: callback})
	return callback
}

// Has reports whether the table has a state of that name.
func (s *StateEventsData) Has(state string) bool { return s.find(state) != nil }

// State returns the name of the current state.
func (s *StateEventsData) State() string { return s.view().state.Name }

// Position returns where the playhead is in the current lap, from 0 to 1.
func (s *StateEventsData) Position() float64 { return s.view().position() }

// TimeInState returns the clock's time since the state was entered, less the time under Pause.
// Speed does not affect it, and it goes on in a finished state.
func (s *StateEventsData) TimeInState() time.Duration { return s.view().timeInState() }

// Finished reports whether the current state has played its last lap.
func (s *StateEventsData) Finished() bool { return s.view().finished() }

// InWindow reports whether a window of that name is open.
func (s *StateEventsData) InWindow(name string) bool {
	p := s.view()
	for _, i := range p.open {
		if p.state.Frames[i].Name == name {
			return true
		}
	}
	return false
}

// Cel returns the Index of the cel at the playhead, or -1 in a state without cels.
func (s *StateEventsData) Cel() int {
	p := s.view()
	return p.state.celAt(p.position())
}

func checkFinite(what string, x float64) error {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return fmt.Errorf("%s cannot be %v; use a finite number", what, x)
	}
	return nil
}
