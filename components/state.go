package components

import (
	"fmt"
	"math"
	"time"

	"github.com/toki/toki/internal/misuse"
	"github.com/yohamta/donburi"
)

// PlayMode says what a state does at the end of a lap.
type PlayMode uint8

const (
	PlayOnce     PlayMode = iota // finish
	PlayLoop                     // start over
	PlayPingPong                 // turn round
)

// String returns the name of the constant.
func (m PlayMode) String() string {
	if m > PlayPingPong {
		return fmt.Sprintf("PlayMode(%d)", uint8(m))
	}
	return [...]string{PlayOnce: "PlayOnce", PlayLoop: "PlayLoop", PlayPingPong: "PlayPingPong"}[m]
}

// State is one row of a state table: usually an animation clip.
type State struct {
	Name   string
	Length time.Duration // of one lap; 0 holds at position 0
	Mode   PlayMode
	Laps   int    // ignored for PlayOnce; 0 is endless; each direction of a ping-pong is a lap
	Next   string // played when this state finishes
	Frames []Frame
	Cels   []Cel // which picture shows when; optional
}

// Clip returns a state that shows count pictures in turn, each for the same time, as from a row of a
// sprite sheet. Their numbers run from first. It panics unless count is at least 1 and each at least 0.
func Clip(name string, first, count int, each time.Duration, mode PlayMode) State {
	switch {
	case count < 1:
		misuse.Panicf("the clip %q has a count of %d; use 1 or more pictures", name, count)
	case each < 0:
		misuse.Panicf("the clip %q shows each picture for %v; use 0 or more, and a negative speed to play backwards", name, each)
	case each > math.MaxInt64/time.Duration(count):
		misuse.Panicf("the clip %q has %d pictures of %v, which is too long for a time.Duration; use less", name, count, each)
	}
	cels := make([]Cel, count)
	for i := range cels {
		cels[i] = Cel{Index: first + i, At: float64(i) / float64(count)}
	}
	return State{Name: name, Length: time.Duration(count) * each, Mode: mode, Cels: cels}
}

// Frame is a position in a state that fires each time the playhead arrives at it, from either side.
type Frame struct {
	Name  string
	At    float64 // 0 to 1
	Until float64 // above At, this frame is a window: it opens and closes instead of firing
	Data  any
}

// Cel says which picture a state shows from a position on.
type Cel struct {
	Index int     // the caller's picture number
	At    float64 // shown from here to the next cel
}

// StateEventKind says what a StateEvent reports.
type StateEventKind uint8

const (
	StateEntered  StateEventKind = iota // a state began
	FrameReached                        // the playhead arrived at a frame
	WindowOpened                        // the playhead entered a window
	WindowClosed                        // it left the window, or the state was interrupted
	StateLooped                         // a lap ended and another begins
	StateFinished                       // the last lap ended
	StateExited                         // the state was left, or its entity removed
)

// String returns the name of the constant.
func (k StateEventKind) String() string {
	if k > StateExited {
		return fmt.Sprintf("StateEventKind(%d)", uint8(k))
	}
	return [...]string{
		StateEntered: "StateEntered", FrameReached: "FrameReached", WindowOpened: "WindowOpened", WindowClosed: "WindowClosed",
		StateLooped: "StateLooped", StateFinished: "StateFinished", StateExited: "StateExited",
	}[k]
}

// StateEvent is what a state table passes to OnEvent and publishes as events.StateEvent.
type StateEvent struct {
	// Entity carries the table. In the WindowClosed and StateExited that follow a World.Remove made
	// while another state event was being delivered, it is no longer valid. After systems.Despawn it is.
	Entity donburi.Entity
	Table  *StateEventsData // which of the entity's tables it is
	Kind   StateEventKind
	State  string
	Frame  string        // for frames and windows
	Data   any           // the frame's
	Lap    int           // laps completed; 1 in the first StateLooped
	At     time.Duration // when it was due, on the table's clock
}
