package tables

import (
	"cmp"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/tables/anim"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// SavedTable is a table's state in a saved world.
type SavedTable struct {
	// The settings as last read. The game may have changed them since.
	States      []components.State
	Transitions []components.Transition
	OnEvent     func(donburi.World, components.StateEvent)
	Quiet       bool

	Progress document.Raw
	Extras   anim.SavedExtras[components.State, components.FrameCallback]
	Late     time.Duration // how far its deadline has been put off
	Polled   int           // from 1, its turn among those that wait on a When
}

type loadedTable = lifecycle.Loaded[components.StateEventsData, anim.Playhead, SavedTable]

// Archive adds tables to a save or a load.
func (all *Tables) Archive(a *lifecycle.Archive) {
	polled := map[*driver]int{}
	for _, t := range slices.Concat(all.polled[:]...) {
		if !t.State.Ended {
			polled[t] = len(polled) + 1
		}
	}
	save := func(p *anim.Playhead, it *Item, now time.Duration) (saved SavedTable, err error) {
		saved.States, saved.Transitions = anim.States[components.State](p.Table), anim.Transitions[components.Transition](p.Rules())
		saved.Progress, saved.Extras, err = anim.Archive[components.State, components.FrameCallback](p, now)
		if it != nil && !p.Ended {
			t := it.Driver().(*driver)
			saved.OnEvent, saved.Quiet, saved.Polled = t.onEvent, t.quiet, polled[t]
			if at, due := t.Scheduled(); due && !t.nextRun {
				saved.Late = ticks.Sub(at, t.planned)
			}
		}
		return saved, err
	}
	lifecycle.AddKind(a, all.Set, lifecycle.Saver[components.StateEventsData, anim.Playhead, SavedTable]{
		Name: "tables", Save: save, Load: all.load, Resume: all.resume,
	})
}

func (all *Tables) load(saved *SavedTable, running bool, now time.Duration) (anim.Playhead, error) {
	table, rules, err := all.checkTable(&components.StateEventsData{States: saved.States, Transitions: saved.Transitions})
	if err != nil && !saved.Extras.Ended && (running || !saved.Extras.Waiting) {
		return anim.Playhead{}, err
	}
	saved.Extras.Waiting = saved.Extras.Waiting && !running
	return anim.Unarchive(saved.Progress, &saved.Extras, table, rules, now)
}

func (all *Tables) resume(loaded []loadedTable) {
	clear(all.polled[:])
	clear(all.closing)
	slices.SortStableFunc(loaded, func(a, b loadedTable) int { return cmp.Compare(a.Saved.Polled, b.Saved.Polled) })
	for _, l := range loaded {
		t := l.Driver().(*driver)
		t.entity, t.onEvent, t.quiet = t.Entity, l.Saved.OnEvent, l.Saved.Quiet
		if t.polled = l.Saved.Polled > 0 && !t.State.Ended; t.polled {
			all.polled[t.Phase] = append(all.polled[t.Phase], t)
		}
		if t.plan(); !t.nextRun { // a newer game may have changed the length of the state
			l.Deadline.In = ticks.Add(ticks.Shift(t.planned, -l.Then), max(l.Saved.Late, 0))
		}
	}
}
