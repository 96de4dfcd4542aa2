package memory

import (
	"maps"
	"reflect"
	"unsafe"
)

// Rules say which types are treated specially. The zero value has none. A change applies from
// the next [Snapshot.Begin]: what is already saved stays under the rules that it was saved with.
type Rules struct {
	// Foreign is optional, and reports the types that are shared unless a rule or their own tag says otherwise.
	// Set it before the first save.
	Foreign func(reflect.Type) bool

	byType    map[reflect.Type]rule
	byAddress map[sharedValue]bool
	planner   *planner // made on demand, and dropped when a rule changes
}

type rule struct {
	follow, share bool
	keep          bool
	sum           func(*Hash, unsafe.Pointer)
}

// Follow says that what a *T points to is saved, though T is foreign or has a lock.
func Follow[T any](r *Rules) { r.setPointers(reflect.TypeFor[T](), true) }

// Share says that what a pointer to a type points to is not saved. In both, a pointer type stands for what it
// points to, and an interface for every type whose pointer implements it.
func Share(r *Rules, t reflect.Type) { r.setPointers(t, false) }

func (r *Rules) setPointers(t reflect.Type, follow bool) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if changed := r.byType[t]; changed.follow != follow || changed.share == follow {
		changed.follow, changed.share = follow, !follow
		r.set(t, changed)
	}
}

// Keep says that a T is read-only: every T, and every slice of T, behaves as a field tagged "keep", and a *T is shared.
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
		r.planner = &planner{foreign: r.Foreign, rules: maps.Clone(r.byType), shared: maps.Clone(r.byAddress), plans: map[reflect.Type]*plan{}}
	}
	return r.planner
}

// HasSum reports whether SumWith has been called for T.
func HasSum[T any](r *Rules) bool { return r.byType[reflect.TypeFor[T]()].sum != nil }

// Follows reports whether what a pointer to t points to is saved.
func (r *Rules) Follows(t reflect.Type) bool { return r.currentPlanner().follows(t) }

// Refusal says why a value of type t cannot be saved, and what to do. It is "" if it can.
func (r *Rules) Refusal(t reflect.Type) string { return r.currentPlanner().refusal(t) }

// ShareValue says that what this very pointer, slice or map leads to is not saved. It ignores any other value.
func (r *Rules) ShareValue(value any) {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if r.byAddress == nil {
			r.byAddress = map[sharedValue]bool{}
		}
		r.byAddress[sharedValue{v.UnsafePointer(), v.Type().Elem()}] = true
		r.planner = nil
	}
}

type sharedValue struct {
	at   unsafe.Pointer
	elem reflect.Type
}

// isShared reports whether a value was given to ShareValue.
func (p *plan) isShared(at unsafe.Pointer) bool {
	return len(p.planner.shared) > 0 && p.kind != reflect.Struct && p.kind != reflect.Interface && p.planner.shared[sharedValue{pointerAt(at), p.typ.Elem()}]
}
