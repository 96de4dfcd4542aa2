package lifecycle

import (
	"github.com/toki/toki/internal/schedule"
	"github.com/toki/toki/internal/storage"
)

// What has waited for seconds has left the processor's cache. So while one deadline runs, the memory of
// the next few is asked for, in two steps: first a record, and then what it points to.
const (
	recordsAhead = 4
	valuesAhead  = 2
)

func (w *World) prefetch(queue *schedule.Queue[alarm]) {
	if n := queue.Ahead(recordsAhead); n != nil {
		storage.Prefetch(storage.Outer[Item[struct{}, struct{}]](n))
	}
	if n := queue.Ahead(valuesAhead); n != nil {
		r := storage.Outer[Record](n)
		w.sets[r.set].prefetch(r)
	}
}

func (s *Set[T, S]) prefetch(r *Record) {
	it := storage.Outer[Item[T, S]](r)
	s.column.Prefetch(r.Entity, it.Data, it)
}
