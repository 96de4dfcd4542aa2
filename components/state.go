package components

import (
	"time"

	"github.com/toki/toki/internal/anim"
	"github.com/yohamta/donburi"
)

// PlayMode says what a state does at the end of a lap.
type PlayMode uint8

const (
	PlayOnce     = PlayMode(anim.Once)     // finish
	PlayLoop     = PlayMode(anim.Loop)     // start over
	PlayPingPong = PlayMode(anim.PingPong) // turn round
)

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
	StateEntered  = StateEventKind(anim.Entered)      // a state began
	FrameReached  = StateEventKind(anim.FrameReached) // the playhead arrived at a frame
	WindowOpened  = StateEventKind(anim.WindowOpened) // the playhead entered a window
	WindowClosed  = StateEventKind(anim.WindowClosed) // it left the window, or the state was interrupted
	StateLooped   = StateEventKind(anim.Looped)       // a lap ended and another begins
	StateFinished = StateEventKind(anim.Finished)     // the last lap ended
	StateExited   = StateEventKind(anim.Exited)       // the state was left, or its entity removed
)

// StateEvent is what a state table passes to OnEvent and publishes as events.StateEvent.
type StateEvent struct {
	// Entity carries the table. In the WindowClosed and StateExited that follow a World.Remove made
	// while another state event was being delivered, it is no longer valid. After systems.Despawn it is.
	Entity donburi.Entity
	Kind   StateEventKind
	State  string
	Frame  string        // for frames and windows
	Data   any           // the frame's
	Lap    int           // laps completed; 1 in the first StateLooped
	At     time.Duration // when it was due, on the table's clock
}
