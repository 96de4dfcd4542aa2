package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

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

	// NextDate is when a timer with a Schedule fires next. It is zero for any other timer, and for one
	// that waits for Start.
	NextDate time.Time
}

func rankTimer(it *timerItem) (rank, bool) {
	return rank{it.Data.Tag, it.Data.Remaining(), it.Serial}, !it.State.Done()
}

func timerInfo(it *timerItem) TimerInfo {
	t := it.Data
	info := TimerInfo{
		Tag: t.Tag, Key: t.Key, Owner: it.Owner, Clock: t.Clock, Phase: t.Phase,
		Remaining: t.Remaining(), Progress: t.Progress(), Fired: t.Fired(),
		Running: t.Running(), Paused: t.Paused(), Dormant: it.State.Dormant,
	}
	if c := it.State.Calendar; c != nil && it.State.UnderWay() {
		info.NextDate = c.Next
	}
	return info
}
