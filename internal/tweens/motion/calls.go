package motion

import (
	"time"

	"github.com/toki/toki/internal/steer"
)

// The calls that steer a tween.
const (
	Stop steer.Op = iota
	Complete
	Pause
	Resume
	Restart
	Reverse
	Seek     // to Time
	SetSpeed // to Number
	Reassign // its owner or slot has been set; that changes nothing in a State
)

// Apply carries out a call. After Complete, Restart and Seek, the jump is still to be taken.
func (s *State) Apply(call steer.Call, now time.Duration) {
	switch call.Op {
	case Stop:
		s.Stop(now)
	case Complete:
		s.Complete(now)
	case Pause:
		s.Pause(now)
	case Resume:
		s.Resume(now)
	case Restart:
		s.Restart(now)
	case Reverse:
		s.Reverse(now)
	case Seek:
		s.Seek(now, call.Time)
	case SetSpeed:
		s.SetSpeed(now, call.Number)
	}
}

// Revives reports whether a call brings the tween back if it is done.
func (s *State) Revives(op steer.Op) bool {
	return op == Restart || op == Seek || op == Reverse && !s.Endless()
}

// Sketch returns where the tween would be after a call, as a state with no tracks. It changes
// neither s nor any variable.
func (s State) Sketch(call steer.Call, now time.Duration) State {
	s.whole = track{node: Wait(s.Length()).root}
	s.plan = nil
	s.onCall = false
	s.Apply(call, now)
	if s.jump == completing {
		s.finish()
	}
	return s
}
