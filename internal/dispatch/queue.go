package dispatch

// Queue is first in, first out. It keeps its memory, and its zero value is empty.
type Queue[T any] struct {
	items []T
	head  int // those before it have been taken
}

// Len returns how many items wait.
func (q *Queue[T]) Len() int { return len(q.items) - q.head }

// Items returns the items that wait, which the caller must not change.
func (q *Queue[T]) Items() []T { return q.items[q.head:] }

// Add adds an item.
func (q *Queue[T]) Add(item T) { q.items = append(q.items, item) }

// Take removes the oldest item, and returns it.
func (q *Queue[T]) Take() (item T) {
	item, q.items[q.head] = q.items[q.head], item
	q.head++
	if q.head == len(q.items) {
		q.items, q.head = q.items[:0], 0
	}
	return item
}
