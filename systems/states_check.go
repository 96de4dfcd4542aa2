package systems

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/anim"
)

// maxCheckedTables is how many tables a world remembers having checked, so that the entities which
// share one also share its index.
const maxCheckedTables = 256

type checkedTable struct {
	*anim.Table
	pickups uint64 // lifecycle.World.Pickups when it was last seen to be unchanged
}

// checkStates returns the table of some states, and what is wrong with them.
func (rt *runtime) checkStates(states []components.State) (*anim.Table, error) {
	if len(states) == 0 {
		return anim.NewTable(states), nil
	}
	known := rt.tables.checked[&states[0]]
	if known != nil && anim.IsOf(known.Table, states) && (known.pickups == rt.Pickups() || known.Unchanged()) {
		known.pickups = rt.Pickups()
		return known.Table, nil
	}
	table := anim.NewTable(states)
	if err := table.Check(); err != nil {
		return table, err
	}
	if rt.tables.checked == nil || len(rt.tables.checked) >= maxCheckedTables {
		rt.tables.checked = map[*components.State]*checkedTable{}
	}
	rt.tables.checked[&states[0]] = &checkedTable{table, rt.Pickups()}
	return table, nil
}

// followStates takes up the States that the game has given a running table. Bad ones end it.
func (t *tableDriver) followStates() {
	if t.State.Ended || anim.IsOf(t.State.Table, t.Data.States) {
		return
	}
	table, err := t.rt.checkStates(t.Data.States)
	t.State.Table = table
	if err != nil {
		t.EndSoon()
		t.rt.Calls.Report(fmt.Errorf("toki: the state table on %v was stopped by its new States: %w", t.entity, err))
	}
}
