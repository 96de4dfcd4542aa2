package tables

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/tables/anim"
)

// maxCheckedTables is how many tables a world remembers having checked, so that the entities which
// share one also share its index.
const maxCheckedTables = 256

type checkedTable struct {
	*anim.Table
	pickups uint64 // lifecycle.World.Pickups when it was last seen to be unchanged
}

// checkStates returns the table of some states, and what is wrong with them.
func (all *Tables) checkStates(states []components.State) (*anim.Table, error) {
	if len(states) == 0 {
		return anim.NewTable(states), nil
	}
	known := all.checked[&states[0]]
	if known != nil && anim.IsOf(known.Table, states) && (known.pickups == all.Pickups() || known.Unchanged()) {
		known.pickups = all.Pickups()
		return known.Table, nil
	}
	table := anim.NewTable(states)
	if err := table.Check(); err != nil {
		return table, err
	}
	if all.checked == nil || len(all.checked) >= maxCheckedTables {
		all.checked = map[*components.State]*checkedTable{}
	}
	all.checked[&states[0]] = &checkedTable{table, all.Pickups()}
	return table, nil
}

type checkedRules struct {
	rules   *anim.Rules `checkpoint:"keep"`
	table   *anim.Table // that they were last seen to fit
	pickups uint64      // and when
}

// checkRules is checkStates for the transitions of a table.
func (all *Tables) checkRules(transitions []components.Transition, table *anim.Table) (*anim.Rules, error) {
	if len(transitions) == 0 {
		return nil, nil
	}
	known := all.checkedRules[&transitions[0]]
	rules, recent := known.rules, known.pickups == all.Pickups()
	switch {
	case !anim.AreOf(rules, transitions) || !recent && !anim.StillMatch(rules, transitions, ruleOf):
		rules = anim.NewRules(transitions, ruleOf)
	case recent && known.table == table:
		return rules, nil
	}
	if err := rules.Check(table); err != nil {
		return rules, err
	}
	if all.checkedRules == nil || len(all.checkedRules) >= maxCheckedTables {
		all.checkedRules = map[*components.Transition]checkedRules{}
	}
	all.checkedRules[&transitions[0]] = checkedRules{rules, table, all.Pickups()}
	return rules, nil
}

func ruleOf(t *components.Transition) anim.Rule {
	return anim.Rule{From: t.From, To: t.To, Request: t.Request, During: t.During, When: t.When != nil, AtEnd: t.AtEnd, KeepPosition: t.KeepPosition}
}

// checkTable returns the index of a component's States and Transitions, and what is wrong with them.
func (all *Tables) checkTable(d *components.StateEventsData) (*anim.Table, *anim.Rules, error) {
	table, err := all.checkStates(d.States)
	if err != nil {
		return table, anim.NewRules(d.Transitions, ruleOf), err
	}
	rules, err := all.checkRules(d.Transitions, table)
	return table, rules, err
}

// followsSettings reports whether the playhead has the component's present States and Transitions.
func (t *driver) followsSettings() bool {
	return anim.IsOf(t.State.Table, t.Data.States) && anim.AreOf(t.State.Rules(), t.Data.Transitions)
}

// followStates takes up the States or Transitions that the game has given a running table. Bad ones end it.
func (t *driver) followStates() {
	if t.State.Ended || t.followsSettings() {
		return
	}
	table, rules, err := t.all.checkTable(t.Data)
	t.State.Table = table
	t.State.SetRules(rules, t.Now())
	if err != nil {
		t.EndSoon()
		t.all.Calls.Report(fmt.Errorf("toki: the state table on %v was stopped by its new States or Transitions: %w", t.entity, err))
	}
}
