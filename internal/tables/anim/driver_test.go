package anim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

const (
	ms  = time.Millisecond
	sec = time.Second
)

func rulesOf(rules ...Rule) *Rules { return NewRules(rules, func(r *Rule) Rule { return *r }) }

// driver does for one playhead what package tables does, and logs its events.
type driver struct {
	Playhead
	t       testing.TB
	now     time.Duration
	frame   uint32
	log     []string
	when    func(rule int) bool
	onEvent func()
}

func drive(t testing.TB, states []State, rules ...Rule) *driver {
	t.Helper()
	table, index := NewTable(states), rulesOf(rules...)
	if err := table.Check(); err != nil {
		t.Fatal(err)
	}
	if err := index.Check(table); err != nil {
		t.Fatal(err)
	}
	d := &driver{t: t, Playhead: Begin(table, "", 0)}
	d.SetRules(index, 0)
	d.Waiting = false
	return d
}

func (d *driver) moment() clock.Moment { return clock.Moment{Now: d.now, Frame: d.frame} }

func (d *driver) asks(name string, keep time.Duration) {
	d.Request(name, keep, d.moment())
}

// run is a frame that ends at a time.
func (d *driver) run(to time.Duration) {
	d.frame++
	d.Chain = 0
	for d.Chain < ticks.PerFrame {
		at, nextRun := d.Deadline()
		if nextRun {
			at = to
		}
		if at > to {
			break
		}
		d.now = at
		d.Wake(at, 0)
		d.deliver(to)
	}
	d.now = to
}

func (d *driver) deliver(horizon time.Duration) {
	var n Notice
	for d.Next(&n, clock.Moment{Now: d.now, Horizon: horizon, Frame: d.frame}) {
		if n.Kind == Question {
			if d.when(n.Rule()) {
				d.AnswerYes()
			}
			continue
		}
		frame, _ := n.Frame()
		word := [...]string{
			Entered: "+" + n.Clip.Name, Exited: "-" + n.Clip.Name, FrameReached: frame, WindowOpened: "(" + frame,
			WindowClosed: frame + ")", Looped: fmt.Sprint("lap", n.Lap), Finished: fmt.Sprint("finished", n.Lap),
		}[n.Kind]
		d.log = append(d.log, fmt.Sprintf("%s@%v", word, n.At))
		if d.onEvent != nil {
			d.onEvent()
		}
	}
}

// want checks the events since the last call.
func (d *driver) want(want string) {
	d.t.Helper()
	if got := strings.Join(d.log, " "); got != want {
		d.t.Errorf("events\n got: %s\nwant: %s", got, want)
	}
	d.log = nil
}
