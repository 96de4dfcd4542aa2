package systems

import (
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/tables"
	"github.com/yohamta/donburi"
)

// StateInfo is a state table in a Snapshot.
type StateInfo struct {
	Entity           donburi.Entity
	Field            string // its path in a component of the game's, such as "EnemyData.Brain"; otherwise ""
	State            string
	Frames           []components.Frame // of that state
	Clock            components.ClockID
	Phase            components.Phase
	Position, Speed  float64
	Paused, Finished bool
	Requests         []RequestInfo   // that wait, by Name
	Via              *TransitionInfo // that led to State; nil if none did
}

// RequestInfo is a request that waits for a transition.
type RequestInfo struct {
	Name      string
	Remaining time.Duration
}

// TransitionInfo is a transition that was taken.
type TransitionInfo struct {
	Index           int    // in Transitions
	From            string // the state that it left
	Request, During string
	When            bool // it has one
	AtEnd           bool
	KeepPosition    bool
}

func rankTable(it *tables.Item) (rank, bool) {
	return rank{tag: it.Data.State(), serial: it.Serial}, !it.State.Ended
}

func stateInfo(it *tables.Item) StateInfo {
	t := it.Data
	info := StateInfo{
		Field: it.Field(), Entity: it.Entity, State: t.State(), Clock: t.Clock, Phase: t.Phase,
		Position: t.Position(), Speed: t.Speed(), Paused: it.State.Paused(), Finished: t.Finished(),
	}
	it.State.Requests(it.Now(), func(name string, left time.Duration) {
		info.Requests = append(info.Requests, RequestInfo{name, left})
	})
	if r, index, from := it.State.Via(); r != nil {
		info.Via = &TransitionInfo{index, from, r.Request, r.During, r.When, r.AtEnd, r.KeepPosition}
	}
	if i := slices.IndexFunc(t.States, func(s components.State) bool { return s.Name == info.State }); i >= 0 {
		info.Frames = slices.Clone(t.States[i].Frames)
	}
	return info
}
