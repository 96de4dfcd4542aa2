package systems

import (
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
)

// After calls fn once, after d of game time. With a d of zero or less, that is in the next run.
func After(w donburi.World, d time.Duration, fn func()) *components.TimerData {
	return StartTimer(w, components.TimerData{Delay: d, OnFire: plain(fn)})
}

// Every calls fn each d of game time, until it is stopped. With a d of zero or less, that is once a
// run.
func Every(w donburi.World, d time.Duration, fn func()) *components.TimerData {
	return StartTimer(w, components.TimerData{Interval: d, Times: components.Forever, OnFire: plain(fn)})
}

func plain(fn func()) func(donburi.World, components.Firing) {
	if fn == nil {
		return nil
	}
	return func(donburi.World, components.Firing) { fn() }
}

// StartTimer puts a timer with the settings of t on an entity of its own, and starts it from the
// top unless it is Manual. It replaces any timer with the same Key. It panics on settings that
// cannot be right, and may on an Owner from another world.
func StartTimer(w donburi.World, t components.TimerData) *components.TimerData {
	return runtimeOf(w).spawnTimer(&t, afresh(&t)).data
}

func afresh(settings *components.TimerData) core.Countdown {
	if settings.Manual {
		return core.Countdown{Status: core.Idle}
	}
	return core.Countdown{Status: core.Running}
}

var timerKind = newKind(core.KindTimer, components.Timer,
	func(t *components.TimerData) *hold.Mark { return hold.MarkOf(hold.Of(t)) },
	func(t *components.TimerData) bool {
		return t.Delay == 0 && t.Interval == 0 && t.Times == 0 && t.Clock == 0 && t.Owner == donburi.Null &&
			t.Key == "" && t.Tag == "" && t.Data == nil && t.OnFire == nil && t.Phase == 0 &&
			!t.Immediate && !t.Manual && !t.Keep && !t.Despawn && !t.Merge && !t.Quiet
	})

// timer drives a Timer component. This file starts and ends it, and firing.go fires it.
//
// It is 192 bytes, which Go aligns to three cache lines, the first of which has data and the deadline.
// One more field would make every firing slower.
type timer struct {
	data     *components.TimerData
	startKey *string // nil if it had none
	core.Timer
	frame   uint32 // the frame in which...
	inFrame uint16 // ...it has fired this often
	merge   bool
	warned  bool // of an edit that needs a restart
}

func (t *timer) rt() *runtime { return t.World.Systems.(*runtime) }

// key returns the Key as it was at the start.
func (t *timer) key() string {
	if t.startKey == nil {
		return ""
	}
	return *t.startKey
}

func (rt *runtime) newTimer(spawned bool) *timer {
	t := new(timer)
	t.Init(rt.World, core.KindTimer, t)
	t.Spawned, t.Ended, t.Status = spawned, true, core.Stopped
	return t
}

func (rt *runtime) checkTimer(d *components.TimerData) (*core.Clock, error) {
	clock, err := rt.place(d.Clock, d.Phase, d.Owner)
	switch {
	case err != nil:
		return nil, err
	case d.Times < components.Forever:
		return nil, timesError(d.Times)
	case d.Key == "":
	case clock.Child():
		return nil, fmt.Errorf("the timer with Key %q is on a child clock, which cannot be saved; use Scaled, Unscaled or Wall", d.Key)
	case !utf8.ValidString(d.Key) || !utf8.ValidString(d.Tag):
		return nil, fmt.Errorf("the Key %q or Tag %q of a saved timer is not text; use valid UTF-8", d.Key, d.Tag)
	}
	return clock, nil
}

func timesError(times int) error {
	return fmt.Errorf("a timer's Times cannot be %d; use Forever, 0 for the default, or a number of firings", times)
}

func (rt *runtime) spawnTimer(settings *components.TimerData, progress core.Countdown) *timer {
	clock, err := rt.checkTimer(settings)
	core.Must(err)
	t := rt.newTimer(true)
	data := spawn(&timerKind, &t.Thing, settings.Owner, clock)
	*data = *settings
	t.attach(data)
	t.launch(clock, progress)
	return t
}

func (rt *runtime) adoptTimer(e donburi.Entity, data *components.TimerData, spawned bool) error {
	progress := afresh(data)
	if draft := hold.Peek(hold.Of(data)); draft != nil && draft.World == nil {
		progress = draft.Progress()
	}
	t := rt.newTimer(spawned)
	t.Host(e)
	t.attach(data)
	clock, err := rt.checkTimer(data)
	if err != nil {
		t.Release()
		return err
	}
	if saved := rt.saves.keys[data.Key]; saved != nil && saved.Dormant && !progress.Afresh && !progress.Done() {
		paused := progress.Status == core.Paused
		if progress = saved.handOver(data); paused {
			progress.Status = core.Paused
		}
	}
	t.launch(clock, progress)
	return nil
}

func (t *timer) attach(data *components.TimerData) {
	t.data = data
	hold.Attach(hold.Of(data), &t.Timer, t.Entity)
}

// launch binds a new timer, and gives it its progress.
func (t *timer) launch(clock *core.Clock, progress core.Countdown) {
	if !t.bind(clock) {
		t.Release()
		return
	}
	if t.Countdown = progress; !t.Armed && t.Status != core.Idle {
		t.ArmFirst(t.data.Delay, t.data.Interval, t.data.Immediate)
	}
	if t.Status == core.Completing {
		t.Schedule(t.Clock.Now)
	} else {
		t.Set(t.Status)
	}
}

func (t *timer) bind(clock *core.Clock) bool {
	d := t.data
	t.dropKey()
	if !t.Bind(d.Owner, clock, core.Phase(d.Phase)) {
		t.Thing.End(false)
		return false
	}
	if t.Ended, t.startKey, t.merge, t.Delay = false, nil, d.Merge, d.Delay; d.Key != "" {
		t.claimKey(d.Key)
	}
	return true
}

// edited reports whether a setting that is read only at the start has changed since.
func (t *timer) edited() bool {
	d := t.data
	return core.Phase(d.Phase) != t.Phase || uint64(d.Clock) != t.Clock.ID || t.OwnerFor(d.Owner) != t.Owner || d.Key != t.key()
}

// Enlist implements core.TimerDriver.
func (t *timer) Enlist() bool {
	d := t.data
	t.inFrame, t.warned, t.merge, t.Delay = 0, false, d.Merge, d.Delay
	if !t.Ended && !t.edited() && d.Times >= components.Forever {
		return true
	}
	clock, err := t.rt().checkTimer(d)
	core.Must(err)
	t.Halt()
	if t.Entity == donburi.Null {
		if !t.Spawned || !t.rt().Admits(d.Owner, clock) {
			t.End(false)
			return false
		}
		components.Timer.Set(t.Spawn(timerKind.spawned), d)
		timerKind.mark(d).Move(t.Entity)
	}
	return t.bind(clock)
}

// Rewind implements core.TimerDriver.
func (t *timer) Rewind() bool {
	d, period := t.data, t.data.Delay
	if period == 0 {
		period = d.Interval
	}
	if t.Status != core.Running || t.Keyed || t.Gathering || period <= 0 || d.Immediate || d.Times < components.Forever || t.edited() {
		return false
	}
	t.inFrame, t.warned, t.merge, t.Delay = 0, false, d.Merge, d.Delay
	t.Recount(period)
	return true
}

// Viable implements core.TimerDriver.
func (t *timer) Viable() bool {
	if !t.Ended {
		return true
	}
	clock, err := t.rt().checkTimer(t.data)
	return (t.Spawned || t.Entity != donburi.Null) && (err != nil || t.rt().Admits(t.OwnerFor(t.data.Owner), clock))
}

// End implements core.Driver.
func (t *timer) End(bool) func() {
	if t.Ended = true; t.Status != core.Completed && t.Status != core.Stopped {
		t.rememberEnd()
		t.Halt()
		t.Set(core.Stopped)
	}
	t.dropKey()
	return nil
}

// Spent implements core.Driver.
func (t *timer) Spent() bool {
	return t.Ended || t.Done() && t.Status != core.Completing && !t.data.Keep
}

func (t *timer) value() *components.TimerData { return t.data }

func (t *timer) holds() bool { return hold.Live(hold.Of(t.data)) == &t.Timer }

func (t *timer) takeBack(data *components.TimerData) bool {
	held := hold.Peek(hold.Of(data))
	if held == nil || held.Driver() != core.Driver(t) {
		return false
	}
	steered := held != &t.Timer // a method was called on the copy
	clock, err := t.rt().checkTimer(data)
	if steered && err != nil {
		return false // as a new value, it is reported
	}
	hold.Transfer(hold.Of(t.data), hold.Of(data), &t.Timer, t.Entity)
	if t.data = data; steered {
		t.Halt()
		t.launch(clock, held.Progress())
	}
	return true
}

// current reports whether the component is still there, and has not been steered behind its back.
func (t *timer) current() bool {
	timers, edits := &t.rt().timers, t.Edits
	return t.holds() && timers.stays(&t.Thing, t.data) || timers.current(&t.Thing) && t.Edits == edits
}

func (t *timer) interval() time.Duration {
	if t.data.Interval != 0 {
		return max(t.data.Interval, 0)
	}
	return max(t.Delay, 0)
}

var errEdited = errors.New("its Phase, Clock, Owner or Key was edited while it ran, which has no effect; call Restart after the edit, or use OwnedBy")
