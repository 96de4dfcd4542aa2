package memory

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// follows reports whether what a pointer to t points to is saved.
func (pl *planner) follows(t reflect.Type) bool {
	r := pl.pointerRule(t)
	return r.follow || asksToBeFollowed(t) || !r.share && !r.keep && !pl.isForeign(t)
}

// pointerRule returns the rule of t, or else that of the interfaces that a pointer to it implements. Among those, sharing wins.
func (pl *planner) pointerRule(t reflect.Type) rule {
	r := pl.rules[t]
	if r.follow || r.share || r.keep {
		return r
	}
	for other, general := range pl.rules {
		if other.Kind() == reflect.Interface && reflect.PointerTo(t).Implements(other) {
			r.share = r.share || general.share
			r.follow = (r.follow || general.follow) && !r.share
		}
	}
	return r
}

func (pl *planner) isForeign(t reflect.Type) bool { return pl.foreign != nil && pl.foreign(t) }

func asksToBeFollowed(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Tag.Get("checkpoint") == "follow"
}

// refusal says why a value of type t cannot be saved exactly and safely, and what to do. It is "" if it can.
func (pl *planner) refusal(t reflect.Type) string {
	const leaveOut = `tag the field toki:"-" if it is not state`
	switch {
	case t.Kind() == reflect.Pointer:
		if to := t.Elem(); pl.follows(to) && !pl.pointerRule(to).follow && !asksToBeFollowed(to) && isConcurrent(to) {
			return fmt.Sprintf("has a lock, an atomic or a channel, so another goroutine may be using it; "+
				`if it is not state, call rewind.Share[%v], or Share an interface that it implements, or tag the field toki:"-"; `+
				"if only this world uses it, call rewind.Follow[%[1]v]", to)
		}
	case t == reflect.TypeFor[strings.Builder]():
		return "would change the strings that it has returned; use a string or a []byte, or " + leaveOut
	case t.Kind() == reflect.Struct && !pl.isForeign(t):
		for i := range t.NumField() {
			if f := t.Field(i); f.Type.Kind() == reflect.UnsafePointer && f.Tag.Get("toki") != "-" {
				return "hides its contents behind an unsafe.Pointer, as a sync.Map does; use a plain map or pointer, or " + leaveOut
			}
		}
	}
	return ""
}

// isConcurrent reports whether t has, other than behind a pointer, something that is made for several goroutines.
func isConcurrent(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Chan:
		return true
	case reflect.Array:
		return isConcurrent(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if isConcurrent(t.Field(i).Type) {
				return true
			}
		}
	}
	return t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic"
}

// origin says how a value was reached: by a link of a block, or else of a root.
type origin struct {
	block int32 // or, below 0, the complement of the root's group
	link  *link
}

// refuse notes the first value of a type that cannot be saved.
func (s *Snapshot) refuse(p *plan, from origin) {
	if slices.Contains(s.refused, p) {
		return
	}
	var parts []string
	for ; from.block >= 0; from = s.blocks[from.block].from {
		parts = append(parts, from.link.path)
		if kind := s.blocks[from.block].from.link.plan.kind; kind == reflect.Slice || kind == reflect.Map {
			parts = append(parts, "[]")
		}
	}
	path := &step{text: s.groups[^from.block].name() + from.link.path}
	for _, part := range slices.Backward(parts) {
		path = &step{path, part}
	}
	s.refused = append(s.refused, p)
	s.refusals = append(s.refusals, fmt.Errorf("%v is a %v, which %s", path, p.typ, p.refusal))
}
