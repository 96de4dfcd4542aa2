package systems

import (
	"slices"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// StateInfo is a state table in a Snapshot.
type StateInfo struct {
	Entity           donburi.Entity
	State            string
	Frames           []components.Frame // of that state
	Clock            components.ClockID
	Phase            components.Phase
	Position, Speed  float64
	Paused, Finished bool
}

func rankTable(it *tableItem) (rank, bool) {
	return rank{tag: it.Data.State(), serial: it.Serial}, !it.State.Ended
}

func stateInfo(it *tableItem) StateInfo {
	t := it.Data
	info := StateInfo{
		Entity: it.Entity, State: t.State(), Clock: t.Clock, Phase: t.Phase,
		Position: t.Position(), Speed: t.Speed(), Paused: it.State.Paused(), Finished: t.Finished(),
	}
	if i := slices.IndexFunc(t.States, func(s components.State) bool { return s.Name == info.State }); i >= 0 {
		info.Frames = slices.Clone(t.States[i].Frames)
	}
	return info
}
