// Package savefile is the format in which timers are saved, which docs/saving.md describes, and the
// writer that stores it off the frame.
package savefile

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/toki/toki/components"
)

const (
	// Version is the format that is written. Every earlier one must stay readable.
	Version = 1
	// MaxSize is the size past which a save is neither read nor written.
	MaxSize = 128 << 20
)

// ErrTooLarge is the error of a save past MaxSize.
var ErrTooLarge = fmt.Errorf("the save is larger than the limit of %d MiB", MaxSize>>20)

// File is a save.
type File struct {
	SavedAt time.Time
	Timers  []Timer
}

// Timer is a saved timer.
type Timer struct {
	Settings  components.TimerData // but for Owner and OnFire
	Fired     int
	Remaining time.Duration // at SavedAt; negative if overdue
	Period    time.Duration
	Paused    bool
}

// record is a Timer as JSON. Durations are strings: they are easier to read, and a tool that takes
// numbers for floats would round them.
type record struct {
	Key       string          `json:"key"`
	Clock     string          `json:"clock"`
	Remaining string          `json:"remaining"`
	Period    string          `json:"period"`
	Fired     int             `json:"fired,omitempty"`
	Paused    bool            `json:"paused,omitempty"`
	Delay     string          `json:"delay,omitempty"`
	Interval  string          `json:"interval,omitempty"`
	Times     int             `json:"times,omitempty"`
	Phase     string          `json:"phase,omitempty"`
	Tag       string          `json:"tag,omitempty"`
	Immediate bool            `json:"immediate,omitempty"`
	Manual    bool            `json:"manual,omitempty"`
	Keep      bool            `json:"keep,omitempty"`
	Despawn   bool            `json:"despawn,omitempty"`
	Merge     bool            `json:"merge,omitempty"`
	Quiet     bool            `json:"quiet,omitempty"`
	Data      json.RawMessage `json:"data,omitempty"`
}

var (
	clocks = []string{components.Scaled: "scaled", components.Unscaled: "unscaled", components.Wall: "wall"}
	phases = []string{components.Update: "update", components.FixedUpdate: "fixed", components.LateUpdate: "late"}
)
