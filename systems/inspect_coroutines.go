package systems

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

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

func rankCoroutine(it *coroutineItem) (rank, bool) {
	return rank{tag: it.Data.Name, serial: it.Serial}, !it.State.Done
}

func coroutineInfo(it *coroutineItem) CoroutineInfo {
	c, s := it.Data, &it.State
	info := CoroutineInfo{Name: c.Name, Owner: it.Owner, Clock: c.Clock, Phase: c.Phase, WaitsFor: s.WaitsFor, Paused: s.Held}
	if s.Alarm.Set {
		info.Remaining = max(s.Left(it.Now()), 0)
	}
	if root := it.Driver().(*coroutineDriver).root; root != nil {
		info.Parent = root.Data.Name
	}
	return info
}
