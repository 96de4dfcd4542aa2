package schedule

// warmBatch is how many deadlines Warm looks ahead.
const warmBatch = 64

// Warmer loads the memory of deadlines that are about to come due. What has waited for seconds has
// left the processor's cache. Loads for a batch overlap, whereas those of one callback after another
// would each be waited out.
type Warmer[T any] struct {
	// Load reads the memory that these deadlines will use, and returns any sum of
	// what it read, so that the compiler keeps the reads.
	Load func(deadlines []*Node[T]) int

	batch [warmBatch]*Node[T]
	sum   int
}

// Warm hands the next deadlines of q to Load, once those of the last batch have been taken.
func (w *Warmer[T]) Warm(q *Queue[T]) {
	if len(q.due) <= q.cold && len(q.due) > 1 {
		w.loadBatch(q)
	}
}

func (w *Warmer[T]) loadBatch(q *Queue[T]) {
	q.cold = max(len(q.due)-warmBatch, 0)
	batch := w.batch[:0]
	for _, e := range q.due[:len(q.due)-q.cold] {
		if e.node != nil {
			batch = append(batch, e.node)
		}
	}
	w.sum = w.Load(batch)
	clear(batch)
}
