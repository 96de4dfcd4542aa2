package systems

import (
	"time"
	"unsafe"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// CooldownInfo is a cooldown in a component, in a Snapshot.
type CooldownInfo struct {
	Entity            donburi.Entity
	Field             string // where it is in its component type, such as "EnemyData.Stun"
	Clock             components.ClockID
	Length, Remaining time.Duration // it is active while Remaining is above 0
	Progress          float64
}

// StopwatchInfo is a stopwatch in a component, in a Snapshot.
type StopwatchInfo struct {
	Entity  donburi.Entity
	Field   string
	Clock   components.ClockID
	Elapsed time.Duration
	Running bool // it has been started, and is not paused
}

// inspectCounters adds the cooldowns and stopwatches to s. Their Field stands for a tag.
func (rt *runtime) inspectCounters(in *inspection, s *Snapshot) {
	var cooldowns shortlist[CooldownInfo]
	var stopwatches shortlist[StopwatchInfo]
	rt.EachCounter(func(c lifecycle.Counter) {
		in.note(c.Group)
		switch watch := c.Stopwatch; {
		case !matches(in.tag, c.Group):
		case watch != nil:
			running := watch.Clock() != nil && !watch.Paused()
			stopwatches.add(rank{tag: c.Group, idle: !running}, StopwatchInfo{c.Entity, c.Field, components.ClockID(watch.ClockID()), watch.Elapsed(), running})
		default:
			info := cooldownInfo(c)
			cooldowns.add(rank{tag: c.Group, idle: info.Remaining == 0, remaining: info.Remaining}, info)
		}
	})
	s.Cooldowns, s.Totals.Cooldowns = cooldowns.cut(in.limit)
	s.Stopwatches, s.Totals.Stopwatches = stopwatches.cut(in.limit)
}

func cooldownInfo(c lifecycle.Counter) CooldownInfo {
	cd := storage.Around[components.Cooldown](c.Cooldown, unsafe.Offsetof(components.Cooldown{}.CooldownState))
	return CooldownInfo{c.Entity, c.Field, components.ClockID(c.Cooldown.ClockID()), cd.Length, cd.Left(), c.Cooldown.Progress(cd.Left(), cd.Length)}
}
