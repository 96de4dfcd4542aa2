package anim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

func TestOnlyStopsHaveDeadlines(t *testing.T) {
	d := drive(t, []State{{Name: "a", Length: sec, Frames: []Frame{{Name: "w", At: 0.25, Until: 0.5}}}},
		Rule{From: []string{"a"}, To: "a", Request: "again", During: "w", AtEnd: true})
	d.asks("again", 100*ms)
	var deadlines []time.Duration
	for at, _ := d.Deadline(); at != ticks.Never; at, _ = d.Deadline() {
		deadlines = append(deadlines, at)
		d.run(at)
	}
	if got := fmt.Sprint(deadlines); got != "[0s 250ms 500ms 1s]" {
		t.Errorf("the deadlines are %s", got)
	}
}

func TestRoundingDoesNotBuildUp(t *testing.T) {
	d := drive(t, []State{{Name: "a", Length: 100 * ms, Mode: Loop}})
	d.SetSpeed(0.3, d.moment())
	for i := range 100 {
		d.run(time.Duration(i+1) * 10 * sec)
	}
	if last := d.log[len(d.log)-1]; last != "lap3000@16m40s" {
		t.Errorf("the last event is %s", last)
	}
}

func TestLapAndPositionAgreeBeforeThePhaseHasRun(t *testing.T) {
	for _, c := range []struct {
		state State
		want  string
	}{
		{State{Mode: Loop}, "3 0.25"},
		{State{Mode: PingPong}, "3 0.75"},
		{State{Mode: Loop, Laps: 2}, "1 1"},
	} {
		c.state.Name, c.state.Length = "a", sec
		d := drive(t, []State{c.state})
		d.run(0)
		if got := fmt.Sprint(d.Lap(3250*ms), d.Position(3250*ms)); got != c.want {
			t.Errorf("%+v: lap and position are %s, want %s", c.state, got, c.want)
		}
	}
}

func TestChangesInARowAreEachAnnounced(t *testing.T) {
	d := drive(t, []State{{Name: "a", Length: sec, Frames: []Frame{{Name: "w", Until: 0.5}}}, {Name: "b"}})
	d.run(100 * ms)
	d.want("+a@0s (w@0s")
	for range 3 {
		d.Play("b", d.moment())
		d.Play("a", d.moment())
		d.Seek(0.25, d.moment())
	}
	d.run(100 * ms)
	d.want("w)@100ms " + strings.Repeat("-a@100ms +b@100ms -b@100ms +a@100ms ", 3) + "(w@100ms")
}

func TestRulesAreTriedInTableOrder(t *testing.T) {
	a := []string{"a"}
	d := drive(t, []State{{Name: "a"}, {Name: "b"}},
		Rule{To: "b", When: true}, Rule{From: []string{"a", "a"}, To: "b", When: true}, Rule{To: "a", When: true},
		Rule{From: []string{"b"}, To: "a", When: true}, Rule{From: a, To: "a", When: true}, Rule{To: "b", When: true})
	var asked []int
	d.when = func(rule int) bool {
		asked = append(asked, rule)
		return false
	}
	d.run(0)
	if got := fmt.Sprint(asked); got != "[0 1 4 5]" {
		t.Errorf("the rules that were asked about are %s", got)
	}
}

func TestOnlyAStateThatAWhenLeavesNeedsPolling(t *testing.T) {
	d := drive(t, []State{{Name: "a"}, {Name: "dead"}}, Rule{To: "dead", When: true}, Rule{To: "a", Request: "revive"})
	for i, c := range []struct {
		call func(clock.Moment)
		want bool
	}{
		{d.Pause, false}, {d.Resume, true},
		{func(t clock.Moment) { d.Play("dead", t) }, false}, {func(t clock.Moment) { d.Play("a", t) }, true},
		{func(t clock.Moment) { d.Sync("a", 0, t) }, false},
	} {
		c.call(d.moment())
		if d.NeedsPolling() != c.want {
			t.Errorf("after call %d, NeedsPolling is %v", i, !c.want)
		}
	}
}

func TestRequestsThatRanOutDoNotPileUp(t *testing.T) {
	d := drive(t, []State{{Name: "a"}})
	d.asks("kept", time.Hour)
	for i := range 1000 {
		d.asks(fmt.Sprint(i), 0)
		d.run(d.now + ms)
	}
	if n := len(d.requests.byName); n > 20 || !d.requests.waits("kept", d.now) {
		t.Errorf("%d requests are held: %v", n, d.requests.byName)
	}
}

// A table's phase can lag behind its caller's, as a FixedUpdate table does between frames.
func TestOverdueStopsSeeTheRequestsOfTheirOwnTime(t *testing.T) {
	states := []State{{Name: "a", Length: 100 * ms, Mode: Loop}, {Name: "b"}}
	for name, c := range map[string]struct {
		earlier bool
		want    string
	}{
		"a later request is not seen":   {false, "lap1@100ms lap2@200ms -a@200ms +b@200ms"},
		"one that was replaced is seen": {true, "lap1@100ms -a@100ms +b@100ms"},
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, states, Rule{To: "b", Request: "go", AtEnd: true})
			if c.earlier {
				d.asks("go", sec)
			}
			d.run(90 * ms)
			d.want("+a@0s")
			d.now = 110 * ms
			d.asks("go", sec)
			d.run(sec)
			d.want(c.want)
		})
	}
}
