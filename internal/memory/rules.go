package memory

import (
	"maps"
	"reflect"
	"unsafe"
)

// Rules say which types are treated specially. The zero value has none. A change applies from
// the next [Snapshot.Begin]: what is already saved stays under the rules that it was saved with.
type Rules struct {
	byType  map[reflect.Type]rule
	planner *planner // made on demand, and dropped when a rule changes
}

type rule struct {
	follow bool
	keep   bool
	sum    func(*Hash, unsafe.Pointer)
}

// Follow says that what a *T points to is saved too. Cycles are fine.
func Follow[T any](r *Rules) {
	t := reflect.TypeFor[T]()
	changed := r.byType[t]
	if !changed.follow {
		changed.follow = true
		r.set(t, changed)
	}
}

// Keep says that a T is read-only: every T, and every slice of T, behaves as a field tagged "keep".
func Keep[T any](r *Rules) {
	t := reflect.TypeFor[T]()
	changed := r.byType[t]
	if !changed.keep {
		changed.keep = true
		r.set(t, changed)
	}
}

// SumWith makes sum stand in for the usual sum of a T, which may itself be a pointer type.
//
// The function is given the saved copy, possibly long after it was saved. The copy's slices, maps and
// pointers still lead to memory in use, so read them with [Sum] and [Saved], unless what they lead to
// never changes. A function that adds nothing leaves the value out, as if it were not there.
func SumWith[T any](r *Rules, sum func(h *Hash, saved *T)) {
	t := reflect.TypeFor[T]()
	changed := r.byType[t]
	changed.sum = func(h *Hash, at unsafe.Pointer) { sum(h, (*T)(at)) }
	r.set(t, changed)
}

func (r *Rules) set(t reflect.Type, changed rule) {
	if r.byType == nil {
		r.byType = map[reflect.Type]rule{}
	}
	r.byType[t] = changed
	r.planner = nil
}

func (r *Rules) currentPlanner() *planner {
	if r.planner == nil {
		r.planner = &planner{rules: maps.Clone(r.byType), plans: map[reflect.Type]*plan{}}
	}
	return r.planner
}

// HasSum reports whether SumWith has been called for T.
func HasSum[T any](r *Rules) bool { return r.byType[reflect.TypeFor[T]()].sum != nil }
