package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// Snapshot is what was live in a world at one moment, as plain data. A component on one of the
// game's entities is in it from its pickup on. Later releases may add fields to these types.
type Snapshot struct {
	Clocks     []ClockInfo     // as a tree: each is followed by its children
	Timers     []TimerInfo     // the least Remaining first
	States     []StateInfo     // the oldest first
	Coroutines []CoroutineInfo // the oldest first
	Listeners  []ListenerInfo  // by Event
	Tags       []string        // the tags, and names of coroutines, states and events, that InspectSome can be given, sorted

	// Totals is the length of each list before InspectSome cut it.
	Totals struct{ Clocks, Timers, States, Coroutines, Listeners int }
}

// ClockInfo is a clock in a Snapshot.
type ClockInfo struct {
	ID     components.ClockID
	Parent components.ClockID // of a built-in clock, its own ID
	Depth  int                // 0 for a built-in clock
	Owner  donburi.Entity
	Now    time.Duration
	Scale  float64 // its own
	Paused bool    // by itself or from above
}

// TimerInfo is a timer in a Snapshot. One that is neither running nor paused waits for Start.
type TimerInfo struct {
	Tag, Key        string
	Owner           donburi.Entity
	Clock           components.ClockID
	Phase           components.Phase
	Remaining       time.Duration
	Progress        float64
	Fired           int
	Running, Paused bool
	Dormant         bool // loaded from a save, and not woken yet
}

// StateInfo is a state table in a Snapshot.
type StateInfo struct {
	Entity           donburi.Entity
	State            string
	Frames           []components.Frame // of that state
	Clock            components.ClockID
	Phase            components.Phase
	Position, Speed  float64
	Paused, Finished bool
}

// CoroutineInfo is a coroutine in a Snapshot.
type CoroutineInfo struct {
	Name      string
	Parent    string // of a child, the Name of the coroutine that it descends from
	Owner     donburi.Entity
	Clock     components.ClockID
	Phase     components.Phase
	WaitsFor  string        // for people to read: a few words, or an event as in ListenerInfo
	Remaining time.Duration // of a Wait or Over
	Paused    bool
}

// ListenerInfo is the listeners of one event in a Snapshot. Plain donburi subscribers are not seen.
type ListenerInfo struct {
	Event string // a phase, Destroy, an event's name in quotes, or its Go type
	Count int
}
