// Package coro is the state of a coroutine, and the switch between it and the game.
package coro

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi"
)

// Driver is what runs a coroutine. The coroutine's own function tells it what it is about to wait for.
type Driver interface {
	// Sleep sets the alarm. Zero or less waits for the next run.
	Sleep(d time.Duration)
	ClearAlarm()
	AwaitRun(p clock.Phase)
	// AwaitStep waits for the next step of Over.
	AwaitStep()
	AwaitEnd(other Driver)
	// AwaitTween plays a step, and waits for its end.
	AwaitTween(step motion.Step)
	// Wake says that what a wait was for has happened.
	Wake(Ticket)
	// OwnAll gives the coroutine another owner, and with it the children that had no other.
	OwnAll(owner donburi.Entity)
}

// Ticket stands for one wait of a coroutine. It changes whenever that is resumed or stopped, so
// whatever else it was waiting for can tell that it is too late.
type Ticket uint32

// State is one coroutine.
type State struct {
	Done     bool // it ended, or was told to
	Stopped  bool // it was told to
	Finished bool // its goroutine is gone
	Paused   bool // its own pause
	Held     bool // paused by itself or by a parent
	Started  bool
	Running  bool // on the stack, though perhaps beneath a coroutine or callback that it called
	InStep   bool // inside a step of Over

	Ticket Ticket
	Alarm  Alarm
	Fiber  Fiber

	WaitsFor string // in words, for the inspector
	Failure  error  `checkpoint:"keep"` // its panic
}

// Alarm is the end of a timed wait.
type Alarm struct {
	Set     bool
	NextRun bool          // it is a zero delay
	At      time.Duration // when it rings; while the coroutine is held, the time left instead
}

// SetAlarm begins a timed wait with some time left.
func (s *State) SetAlarm(now, left time.Duration, nextRun bool) {
	s.Alarm = Alarm{Set: true, NextRun: nextRun, At: left}
	if !s.Held {
		s.Alarm.At = ticks.Add(now, left)
	}
}

// Left returns the time until the alarm rings.
func (s *State) Left(now time.Duration) time.Duration {
	if s.Held {
		return s.Alarm.At
	}
	return ticks.Sub(s.Alarm.At, now)
}

// SetHeld holds the coroutine and its alarm, or lets them go on.
func (s *State) SetHeld(held bool, now time.Duration) {
	left := s.Left(now)
	s.Held = held
	if s.Alarm.Set {
		s.SetAlarm(now, left, s.Alarm.NextRun)
	}
}

// Halt ends the wait of a coroutine that has returned or is to be unwound.
func (s *State) Halt() {
	s.Stopped = s.Stopped || !s.Done
	s.Done = true
	s.Alarm = Alarm{}
	s.Ticket++
}

// Switch runs the coroutine up to its next wait. Call it only inside Host.Aside, which it ends if
// the coroutine is unwound.
func (s *State) Switch(h *Host) {
	s.Ticket++
	s.Started = true
	s.Running = true
	h.Current = s
	s.Fiber.Resume()
	s.Running = false
}

// BeginWait comes before every wait. It unwinds a coroutine that has been stopped.
func (s *State) BeginWait(h *Host) {
	switch {
	case h.Current != s:
		misuse.Panicf("a Co was used to wait outside its own coroutine; wait only with the Co that the function was given, and not inside a callback")
	case s.Done:
		s.Fiber.Exit()
	case s.InStep:
		s.InStep = false
		misuse.Panicf("a coroutine waited inside a step of Over; wait before or after it, or in a child")
	}
}

// Suspend hands control back until the coroutine is resumed, and unwinds it if that is to stop it.
func (s *State) Suspend(waitsFor string) {
	if !s.Done {
		s.WaitsFor = waitsFor
		s.Fiber.Yield()
	}
	if s.Done {
		s.Fiber.Exit()
	}
}
