package systems

import (
	"fmt"
	"math"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// Due implements core.Driver: it fires the timer.
func (t *timer) Due(at time.Duration) {
	if (!t.Spawned || !t.holds()) && !t.current() { // the usual case needs no call
		return
	}
	if t.Status == core.Completing {
		t.Complete()
		return
	}
	if (t.edited() || t.data.Times < components.Forever) && !t.warned {
		t.warn()
	}
	switch {
	case t.Gathering:
		t.fire(at, t.periodsBy(at))
	case !t.merge && !t.atLimit() || !t.gather(at):
		t.fire(at, 1)
	}
}

// Fetch implements core.Driver.
func (t *timer) Fetch(bool) int {
	return int(t.Phase) + t.Fired + int(t.data.Delay) + int(t.data.Phase)
}

func (t *timer) warn() {
	fault := errEdited
	if t.data.Times < components.Forever {
		fault = timesError(t.data.Times)
	}
	t.warned = true
	t.rt().Report(fmt.Errorf("toki: the timer on %v: %w", t.Entity, fault))
}

func (t *timer) periodsLeft() int {
	total := core.Total(t.data.Times, t.data.Interval)
	if total == components.Forever {
		return math.MaxInt
	}
	return max(max(total, 0)-t.Fired, 1)
}

// fire completes up to count periods. It updates the timer, then calls OnFire, then publishes.
func (t *timer) fire(at time.Duration, count int) {
	w, d, left := t.World, t.data, t.periodsLeft()
	if t.Keyed {
		t.rememberUnfired()
	}

	// Filled in place and early: copying a struct that was written a moment ago stalls the processor.
	var f components.Firing
	f.Timer, f.Owner, f.Tag, f.Key, f.Data = d, t.Owner, d.Tag, t.key(), d.Data
	f.Count, f.Last, f.At = min(count, left), count >= left, at
	f.N = ticks.Count(t.Fired, int64(f.Count))

	if t.frame != w.Frame {
		t.frame, t.inFrame = w.Frame, 0
	}
	t.inFrame = min(t.inFrame+1, core.PerFrame)
	t.Fired, t.Gathering, t.FiredIn = f.N, false, w.Calls[t.Phase]+1
	if f.Last {
		t.Halt()
		t.Set(core.Completed)
	} else if t.Rearm(at, t.interval()); t.Keyed {
		t.Changed()
	}

	quiet, outer, progress := d.Quiet, w.Firing, called
	if w.Firing = &t.Timer; outer == &t.Timer {
		// Complete, inside the timer's own firing: subscribers hear of them in the order they began.
		t.announceSoon(f)
		progress = finished
	}
	defer func() {
		if w.Firing = outer; progress != finished {
			t.oweRest(f, progress)
		}
	}()
	if d.OnFire != nil {
		d.OnFire(w.Game, f)
	}
	if progress == finished {
		return
	}
	if t.holds() {
		quiet = t.data.Quiet
	}
	if progress = published; !quiet {
		t.rt().timerFired.Publish(&f)
	}
	if progress = finished; f.Last {
		t.despawnSoon()
	}
}

// How far a firing has come.
type firingStage uint8

const (
	called firingStage = iota
	published
	finished
)

// despawnSoon lets what the firing emitted be delivered first, also to the owner's own listeners.
func (t *timer) despawnSoon() {
	if !t.data.Despawn && t.holds() {
		return
	}
	t.World.Soon(func() {
		if t.current(); t.Status == core.Completed && t.holds() && t.data.Despawn && t.Owner != donburi.Null {
			t.World.Despawn(t.Owner)
		}
	})
}

func (t *timer) announceSoon(f components.Firing) {
	t.World.Soon(func() { t.announce(f, called) })
}

// announce does what follows a firing's callback, out of the usual line.
func (t *timer) announce(f components.Firing, from firingStage) {
	if f.Last {
		defer t.despawnSoon()
	}
	if from == called && !f.Timer.Quiet {
		t.rt().timerFired.Publish(&f)
	}
}

// oweRest leaves the rest of a firing that panicked for later.
func (t *timer) oweRest(f components.Firing, from firingStage) {
	t.World.Owe(func() { t.announce(f, from) })
}
