package lifecycle

import (
	"reflect"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
)

// imageSet is what an Image needs of a Set.
type imageSet interface {
	list(to []listed) []listed
	addRules(*memory.Rules)
	addRoots(*memory.Mixed)
	valueOf(*Record) any
	stopPending()
	sumState(h *memory.Hash, saved *Record)
	compareStates(c *memory.Comparer, first, second *Record) *memory.Difference
}

// IsComponent reports whether t is the value of one of toki's components.
func IsComponent(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Type.PkgPath() == reflect.TypeFor[Record]().PkgPath()
}

func (s *Set[T, S]) list(to []listed) []listed {
	for id, it := range s.column.ByID {
		to = append(to, listed{keyOf(s.index, uint64(id)), &it.Record})
	}
	return to
}

// addRules has handles followed, since the settings of a helper that has ended are on no entity.
func (s *Set[T, S]) addRules(r *memory.Rules) {
	memory.Follow[T](r)
	if !memory.HasSum[Draft[S]](r) {
		memory.SumWith(r, func(h *memory.Hash, d *Draft[S]) {
			if d.Clock == nil || d.Clock.ID != clock.Wall {
				memory.SumFields(h, d)
			}
		})
	}

}

func (s *Set[T, S]) addRoots(roots *memory.Mixed) {
	roots.Add(s)
	roots.Add(s.column)
}

func (s *Set[T, S]) itemOf(r *Record) *Item[T, S] { return storage.Outer[Item[T, S]](r) }

func (s *Set[T, S]) valueOf(r *Record) any { return s.itemOf(r).Data }

// stopPending stops the values that wait for pickup, and so have no record to end.
func (s *Set[T, S]) stopPending() {
	if s.Blank == nil {
		return
	}
	s.Pending(func(value *T, _ *Item[T, S]) {
		if handle, ok := any(value).(interface{ Stop() }); ok && s.Live(value) == nil {
			handle.Stop()
		}
	})
}

func (s *Set[T, S]) sumState(h *memory.Hash, saved *Record) { memory.Sum(h, &s.itemOf(saved).State) }

func (s *Set[T, S]) compareStates(c *memory.Comparer, first, second *Record) *memory.Difference {
	return memory.Differ(c, &s.itemOf(first).State, &s.itemOf(second).State)
}
