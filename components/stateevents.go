package components

import (
	"math"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/tables/anim"
	"github.com/yohamta/donburi"
)

// StateEvents is the component type of StateEventsData.
var StateEvents = donburi.NewComponentType[StateEventsData]()

type playheadHolder = lifecycle.Holder[StateEventsData, anim.Playhead]

// StateEventsData plays a table of states, and fires their frames as a playhead passes them.
//
// Every window opened is closed once, and every state entered is exited once, whatever interrupts.
// The events that a method causes come after the callback under way or, outside one, in the next
// run of Phase. Initial, Phase and Clock are read once, at pickup. The getters are safe on nil.
type StateEventsData struct {
	playheadHolder `toki:"progress"`

	States  []State // read-only, so entities can share one table
	Initial string  // "" means the first
	Phase   Phase
	Clock   ClockID
	OnEvent func(w donburi.World, e StateEvent)
	Quiet   bool // publish no events

	// Transitions change state by themselves. They are read-only like States, and shared as freely.
	// To change them, assign another slice.
	Transitions []Transition
}

// FrameCallback is the handle of a callback added with On.
type FrameCallback struct {
	hook anim.Hook `toki:"hook"`
}

// Stop removes the callback. It is safe on nil, and twice.
func (f *FrameCallback) Stop() {
	if f != nil {
		f.hook.Call = nil
	}
}

// Play changes to a state at once, and drops what the old one had not reached. It does nothing if
// that is the current state, even a finished one, unless Sync has control. Speed and pause stay as
// they are; at a negative speed the state starts from 1. Play panics on an unknown state.
func (s *StateEventsData) Play(state string) {
	if it := lifecycle.Live(&s.playheadHolder); it != nil && it.State.Playing(state) {
		return
	}
	misuse.Check(s.table().CheckName(state))
	s.change(func(p *anim.Playhead, t clock.Moment) { p.Play(state, t) })
}

// Restart exits the current state and enters it again.
func (s *StateEventsData) Restart() { s.change((*anim.Playhead).Restart) }

// Pause holds the playhead and TimeInState. No frame fires and no transition is taken until Resume.
func (s *StateEventsData) Pause() { s.change((*anim.Playhead).Pause) }

// Resume undoes Pause.
func (s *StateEventsData) Resume() { s.change((*anim.Playhead).Resume) }

// Paused reports whether the table itself is paused, whatever its clock is.
func (s *StateEventsData) Paused() bool { return s.view().Paused() }

// Seek moves the playhead within the current lap, to a position from 0 to 1. It fires no frame, but
// closes the windows that it leaves and opens those that it lands in. A finished state plays on.
func (s *StateEventsData) Seek(position float64) {
	misuse.Check(anim.CheckPosition("the position to Seek", position))
	s.change(func(p *anim.Playhead, t clock.Moment) { p.Seek(position, t) })
}

// SetSpeed sets how fast states play: 0 holds, and a negative speed plays backwards. A finished
// state plays back from its end when the sign changes. It panics if speed is not finite.
func (s *StateEventsData) SetSpeed(speed float64) {
	mustBeFinite("a speed", speed)
	s.change(func(p *anim.Playhead, t clock.Moment) { p.SetSpeed(speed, t) })
}

// Speed returns what SetSpeed set, or 1.
func (s *StateEventsData) Speed() float64 { return s.view().Speed() }

// Sync hands the position to another animator, until Play or Restart. laps counts from the start
// of the state: 2.5 is the middle of the third lap. It stops at the end of a state that finishes.
//
// The frames crossed since the last Sync fire in the next run of Phase, backwards if laps fell. A
// state that is not in the table has no frames. Next is not followed, and no transition is taken.
func (s *StateEventsData) Sync(state string, laps float64) {
	mustBeFinite("the laps to Sync", laps)
	s.change(func(p *anim.Playhead, t clock.Moment) { p.Sync(state, laps, t) })
}

// On calls fn each time the playhead arrives at a position of a state, after the table's frames at
// that position and earlier callbacks. It publishes nothing. On panics on an unknown state, or a
// position outside 0 to 1.
func (s *StateEventsData) On(state string, at float64, fn func()) *FrameCallback {
	misuse.Check(s.table().CheckName(state))
	misuse.Check(anim.CheckPosition("the position of a frame callback", at))
	callback := &FrameCallback{anim.Hook{Call: fn}}
	s.change(func(p *anim.Playhead, t clock.Moment) { p.On(state, at, &callback.hook, t) })
	return callback
}

// Has reports whether the table has a state of that name.
func (s *StateEventsData) Has(state string) bool { return s.table().Has(state) }

// State returns the name of the current state.
func (s *StateEventsData) State() string { return s.view().Clip.Name }

// Position returns where the playhead is in the current lap, from 0 to 1.
func (s *StateEventsData) Position() float64 { return s.view().Position(s.now()) }

// Lap returns how many laps of the current state are complete: 0 during the first.
func (s *StateEventsData) Lap() int { return s.view().Lap(s.now()) }

// TimeInState returns the clock's time since the state was entered, less the time under Pause.
// Speed does not affect it, and it goes on in a finished state.
func (s *StateEventsData) TimeInState() time.Duration { return s.view().TimeInState(s.now()) }

// Finished reports whether the current state has played its last lap.
func (s *StateEventsData) Finished() bool { return s.view().Finished() }

// InWindow reports whether a window of that name is open.
func (s *StateEventsData) InWindow(name string) bool { return s.view().InWindow(name) }

// Cel returns the Index of the cel at the playhead, or -1 in a state without cels.
func (s *StateEventsData) Cel() int {
	p := s.view()
	return p.Clip.CelAt(p.Position(s.now()))
}

func mustBeFinite(what string, x float64) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		misuse.Panicf("%s cannot be %v; use a finite number", what, x)
	}
}

// change has step change the playhead, unless the table has ended.
func (s *StateEventsData) change(step func(*anim.Playhead, clock.Moment)) {
	lifecycle.Change(&s.playheadHolder, s.copyState, func(p *anim.Playhead, t clock.Moment) {
		if !p.Ended {
			step(p, t)
		}
	})
}

// copyState returns a playhead of its own for a value that is not live. The copy of a table that has
// ended begins again.
func (s *StateEventsData) copyState() anim.Playhead {
	p := lifecycle.View(&s.playheadHolder)
	if p == nil || p.Ended {
		return anim.Begin(s.table(), s.Initial, s.now())
	}
	own := p.Clone()
	own.Table = s.table()
	if lifecycle.DraftOf[anim.Playhead](s) == nil {
		own.Inherit()
	}
	if own.Waiting {
		own.Follow(own.Table, s.Initial)
	}
	return own
}

// view returns the playhead that the getters read.
func (s *StateEventsData) view() *anim.Playhead {
	s = s.orZero()
	if p := lifecycle.View(&s.playheadHolder); p != nil && !p.Waiting {
		return p
	}
	own := s.copyState() // the settings may have changed since the last method
	return &own
}

// noStates is what the getters read on nil. Nothing writes to it.
var noStates StateEventsData

func (s *StateEventsData) orZero() *StateEventsData {
	if s == nil {
		return &noStates
	}
	return s
}

func (s *StateEventsData) now() time.Duration { return lifecycle.Now(&s.orZero().playheadHolder) }

// table returns the index of States.
func (s *StateEventsData) table() *anim.Table {
	s = s.orZero()
	if p := lifecycle.View(&s.playheadHolder); p != nil && anim.IsOf(p.Table, s.States) {
		return p.Table
	}
	return anim.NewTable(s.States)
}
