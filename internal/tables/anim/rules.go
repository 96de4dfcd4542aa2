package anim

import (
	"fmt"
	"slices"
)

// Rule is a components.Transition. Its When stays with the game: a playhead only asks for it.
type Rule struct {
	From         []string
	To           string
	Request      string
	During       string
	When         bool // it has one
	AtEnd        bool
	KeepPosition bool
}

func (r *Rule) equal(other *Rule) bool {
	return slices.Equal(r.From, other.From) && r.To == other.To && r.Request == other.Request && r.During == other.During &&
		r.When == other.When && r.AtEnd == other.AtEnd && r.KeepPosition == other.KeepPosition
}

// Rules is a game's transitions, indexed by the state that they leave. It never changes.
type Rules struct {
	first    any // the address of the first transition
	all      []Rule
	anywhere exits             // the rules with no From
	byState  map[string]*exits // for the states that some rule names
}

// exits is the rules whose From names one state. Its counts say how many more such rules leave this
// state than leave one that no rule names.
type exits struct {
	rules []int32
	counts
}

// counts is how many rules have a When, and how many are AtEnd.
type counts struct{ whens, atEnds int }

func (c *counts) count(r *Rule, by int) {
	if r.When {
		c.whens += by
	}
	if r.AtEnd {
		c.atEnds += by
	}
}

// noExits is of a state that no rule names.
var noExits = new(exits)

// NewRules returns the rules of a game's transitions, or nil if there are none.
func NewRules[T any](transitions []T, read func(*T) Rule) *Rules {
	if len(transitions) == 0 {
		return nil
	}
	r := &Rules{first: &transitions[0], all: make([]Rule, len(transitions)), byState: map[string]*exits{}}
	for i := range transitions {
		rule := read(&transitions[i])
		rule.From = slices.Clone(rule.From)
		r.all[i] = rule
		r.index(int32(i))
	}
	return r
}

func (r *Rules) index(i int32) {
	rule := &r.all[i]
	if len(rule.From) == 0 {
		r.anywhere.add(i, rule)
		r.exitsToFill(rule.To).count(rule, -1)
	}
	for _, state := range rule.From {
		r.exitsToFill(state).add(i, rule)
	}
}

func (r *Rules) exitsToFill(state string) *exits {
	if r.byState[state] == nil {
		r.byState[state] = new(exits)
	}
	return r.byState[state]
}

func (e *exits) add(i int32, rule *Rule) {
	if len(e.rules) == 0 || e.rules[len(e.rules)-1] != i { // From may name a state twice
		e.rules = append(e.rules, i)
		e.count(rule, 1)
	}
}

// AreOf reports whether r was made from this very slice.
func AreOf[T any](r *Rules, transitions []T) bool {
	if r == nil {
		return len(transitions) == 0
	}
	first, _ := r.first.(*T)
	return len(r.all) == len(transitions) && first == &transitions[0]
}

// StillMatch reports whether the slice that r was made from has not been edited since.
func StillMatch[T any](r *Rules, transitions []T, read func(*T) Rule) bool {
	for i := range transitions {
		if rule := read(&transitions[i]); !rule.equal(&r.all[i]) {
			return false
		}
	}
	return true
}

// Check returns what is wrong with the first rule that does not fit a table. r may be nil.
func (r *Rules) Check(t *Table) error {
	if r == nil {
		return nil
	}
	for i := range r.all {
		if err := r.all[i].check(t); err != nil {
			return fmt.Errorf("transition %d, to %q: %w", i, r.all[i].To, err)
		}
	}
	return nil
}

func (r *Rule) check(t *Table) error {
	if err := t.CheckName(r.To); err != nil {
		return err
	}
	for _, state := range r.From {
		if err := t.CheckName(state); err != nil {
			return err
		}
	}
	if r.During == "" {
		return nil
	}
	const remedy = "During must name a frame whose Until is above its At"
	states := t.statesWithWindow(r.During)
	switch {
	case len(r.From) > 0 && !slices.ContainsFunc(r.From, func(state string) bool { return states[state] }):
		return fmt.Errorf("there is no window %q in %q; %s", r.During, r.From, remedy)
	case len(r.From) == 0 && (len(states) == 0 || len(states) == 1 && states[r.To]):
		return fmt.Errorf("there is no window %q in any other state; %s", r.During, remedy)
	}
	return nil
}

func (r *Rules) leaving(state string) *exits {
	if e := r.byState[state]; e != nil {
		return e
	}
	return noExits
}

// cursor is how many of a state's own rules, and of those with no From, a try has looked at.
type cursor struct{ own, anywhere int32 }

// next returns the rule that comes next in the table of those that may leave a state, and reports
// false if there is none.
func (r *Rules) next(state *exits, c *cursor) (rule int32, ok bool) {
	own, anywhere := state.rules[c.own:], r.anywhere.rules[c.anywhere:]
	switch {
	case len(own) > 0 && (len(anywhere) == 0 || own[0] < anywhere[0]):
		c.own++
		return own[0], true
	case len(anywhere) > 0:
		c.anywhere++
		return anywhere[0], true
	}
	return 0, false
}
