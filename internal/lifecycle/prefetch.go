package lifecycle

import (
	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/schedule"
	"github.com/toki/toki/internal/storage"
)

// What has waited for seconds has left the processor's cache. So while one deadline runs, the memory of
// the next few is asked for, in two steps: first a driver, and then what it points to.
const (
	driversAhead = 6
	valuesAhead  = 3
)

// cachedRecords is about how many records, with their values, fit in a core's own cache.
const cachedRecords = 1 << 10

// anyItem is how every Item begins.
type anyItem = Item[byte, struct{}]

func (w *World) prefetch(queue *schedule.Queue[alarm]) {
	next := queue.Ahead(valuesAhead)
	if next == nil {
		return
	}
	it := storage.Outer[anyItem](next)
	storage.Prefetch(queue.Ahead(driversAhead), it.Data)
	if !it.Spawned {
		w.sets[it.set].prefetch(&it.Record)
	}
}

// prefetchReleased does the same while the entities of released records are removed. That is quicker
// work, so it looks twice as far.
func (w *World) prefetchReleased() {
	next, _ := w.Calls.Ahead(dispatch.BetweenCallbacks, 2*valuesAhead).(*Record)
	if next == nil {
		return
	}
	later, _ := w.Calls.Ahead(dispatch.BetweenCallbacks, 2*driversAhead).(*Record)
	storage.Prefetch(later, storage.Outer[anyItem](next).Data)
}

// prefetch asks for what only a component on the game's own entity needs: the rest of a large driver,
// such as a state table's, and the means to check that the component is still there.
func (s *Set[T, S]) prefetch(r *Record) {
	s.column.Prefetch(r.Entity, storage.Outer[Item[T, S]](r))
}
