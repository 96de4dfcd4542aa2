// Package savefile is the format in which timers are saved, which docs/formats.md describes, and the
// writer that keeps a store up to date off the frame.
//
//   - For a save that the game keeps itself: [Encode] and [Decode].
//   - For the progress of one timer, inside the game's own struct: [EncodeProgress] and [DecodeProgress].
//   - For a store, which other running games may share: [Open], then [Writer].
package savefile

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timers/timer"
)

const (
	// Version is the newest format. Every earlier one must stay readable. It is written only for a save with
	// a setback, and version 2 for any other, which earlier releases can share.
	Version = 3
	// MaxSize is the size past which a save is neither read nor written.
	MaxSize = 128 << 20
)

// ErrTooLarge is the error of a save past MaxSize.
var ErrTooLarge = fmt.Errorf("the save is larger than the limit of %d MiB", MaxSize>>20)

// Clock is a built-in clock, numbered as components.ClockID is.
type Clock uint8

const (
	Scaled Clock = iota
	Unscaled
	Wall
)

// Phase is numbered as components.Phase is.
type Phase uint8

const (
	Update Phase = iota
	FixedUpdate
	LateUpdate
)

// File is a save.
type File struct {
	SavedAt time.Time
	Back    clock.Setback // at SavedAt
	// Timers are in the order that their deadlines were set, which is the order in which those that
	// are due together fire. Whoever loads them must set their deadlines in this order.
	Timers []Timer

	writes []writeID // the last of each recent writer, the newest first
}

// Date returns when the file was saved.
func (f *File) Date() clock.Date { return clock.Date{Time: f.SavedAt, Back: f.Back} }

// Timer is a saved timer.
type Timer struct {
	Settings
	Data json.RawMessage // from a DataEncoder, or nil; a Writer keeps it, so give the game a copy

	Fired     int
	Remaining time.Duration // at the File's SavedAt, or the Change's Moment; negative if overdue
	Period    time.Duration
	Paused    bool
	Schedule  Schedule

	started writeID // the write that stored this start of the timer
	changed writeID // the write that last changed its progress, other than by counting
}

// Settings are the fields of components.TimerData that are saved as they are.
type Settings struct {
	Key, Tag        string
	Clock           Clock
	Phase           Phase
	Delay, Interval time.Duration
	Times           int

	Immediate, Manual, Keep, Despawn, Merge, Quiet bool
}

// Schedule is the progress of a Wall timer that follows a calendar. The calendar itself is the
// game's, and is not saved. These are dates, which no change of the device's clock moves.
type Schedule struct {
	Set  bool      // the timer has a Schedule
	Next time.Time // the occurrence that it waits for; zero if it counts down instead
	Last time.Time // the date of its last firing; zero if it has not fired
}

// ScheduleOf returns what is saved of a timer's calendar, which may be nil.
func ScheduleOf(c *timer.Calendar) Schedule {
	switch {
	case c == nil:
		return Schedule{}
	case c.Countdown:
		return Schedule{Set: true, Last: c.Last}
	}
	return Schedule{Set: true, Next: c.Next, Last: c.Last}
}

// Calendar undoes ScheduleOf, as far as can be done without the game's Schedule.
func (s Schedule) Calendar() *timer.Calendar {
	if !s.Set {
		return nil
	}
	return &timer.Calendar{Next: s.Next, Last: s.Last, Countdown: s.Next.IsZero()}
}

// Charge takes time that has passed in the real world off a running Wall timer. A step backwards is
// no time passing.
func (t *Timer) Charge(passed time.Duration) {
	if t.Clock == Wall && !t.Paused {
		t.Remaining = ticks.Sub(t.Remaining, max(passed, 0))
	}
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
	Schedule  *scheduleRecord `json:"schedule,omitempty"`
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
	Started   writeID         `json:"started,omitempty"`
	Changed   writeID         `json:"changed,omitempty"` // left out if it is Started
	Data      json.RawMessage `json:"data,omitempty"`
}

type setbackRecord struct {
	From string `json:"from"`
	By   string `json:"by"`
}

type scheduleRecord struct {
	Next string `json:"next,omitempty"`
	Last string `json:"last,omitempty"`
}

var (
	clocks = []string{Scaled: "scaled", Unscaled: "unscaled", Wall: "wall"}
	phases = []string{Update: "update", FixedUpdate: "fixed", LateUpdate: "late"}
)
