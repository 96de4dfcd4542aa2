package queue

// FIFO is a plain first-in, first-out list that reuses its memory. Its zero value is empty.
type FIFO[T any] struct {
	items []T
	head  int
}

// Len returns the number of items.
func (f *FIFO[T]) Len() int { return len(f.items) - f.head }

// Push adds an item at the back.
func (f *FIFO[T]) Push(item T) { f.items = append(f.items, item) }

// Pop removes the item at the front, which must exist.
func (f *FIFO[T]) Pop() T {
	var zero T
	item := f.items[f.head]
	f.items[f.head] = zero
	if f.head++; f.head == len(f.items) {
		f.items, f.head = f.items[:0], 0
	}
	return item
}
