package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/timer"
)

// Start implements lifecycle.Driver: it starts a timer that the game has put on an entity.
func (t *timerDriver) Start() error {
	c, err := t.rt.checkTimer(t.Data)
	if err != nil {
		return err
	}
	progress, saved := t.rt.firstProgress(t.Data)
	if saved != nil {
		saved.handOver(t.Data)
	}
	t.launch(c, &progress)
	return nil
}

// firstProgress returns how a new value begins: from the top, with the calls that were made on it, or
// else where the loaded timer with its Key had come to. It changes nothing.
func (rt *runtime) firstProgress(d *components.TimerData) (progress timer.Progress, saved *timerDriver) {
	s := rt.replayCalls(d)
	saved = rt.saves.keys[d.Key]
	if saved == nil || !saved.State.Dormant || s.Afresh || s.Done() {
		return s.Progress, nil
	}
	progress = saved.woken()
	if s.Status == timer.Paused {
		progress.Status = timer.Paused
	}
	return progress, saved
}

// replayCalls returns the state that a new value has after the calls that were made on it.
func (rt *runtime) replayCalls(d *components.TimerData) timer.State {
	s := timer.State{Progress: timer.Fresh(settingsOf(d))}
	var lag time.Duration // of Wall, behind the reading up to which loaded progress was charged
	for call := range lifecycle.DraftOf(lifecycle.HolderOf[timer.State](d)).Log().All() {
		if loaded, _ := call.Value.(timer.Saved); d.Clock == components.Wall && !loaded.Date.IsZero() {
			reading := rt.freshReading()
			call = timer.Charge(call, reading.Time, reading)
			lag = ticks.Sub(reading.Time, rt.builtIn(clock.Wall).Now())
		}
		s.Apply(&call, settingsOf(d), 0)
	}
	if s.Status == timer.Running && s.Armed {
		s.Next = ticks.Add(s.Next, lag)
	}
	return s
}

// TakeBack implements lifecycle.Driver.
func (t *timerDriver) TakeBack() bool {
	draft := t.Draft()
	if draft == nil {
		return true
	}
	c, err := t.rt.checkTimer(t.Data)
	if err != nil {
		return false // as a new value, it is reported
	}
	progress := draft.State.Halted(t.Now())
	t.halt()
	t.launch(c, &progress)
	return true
}
