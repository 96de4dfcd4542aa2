package schedule

import (
	"slices"
	"time"
)

const (
	tickShift = 24      // a bucket spans 2^24 ns, about 17 ms
	buckets   = 1 << 10 // about 17 s in all
	chunkSize = 8
	wheelFrom = 128 // a wheel takes about 160 KB, which a clock with a few deadlines should not pay
)

func tick(t time.Duration) int64 { return int64(t >> tickShift) }

// wheel keeps each bucket as a list of chunks in one array. Unlike a list through the nodes, that
// can be filled and read without loading any other node; unlike a slice for each bucket, it does not
// allocate when deadlines move from one bucket to another.
type wheel[T any] struct {
	_       struct{} `checkpoint:"follow"`
	len     int
	slots   []entry[T] // a removed one has no node
	next    []int32    // for each chunk, the first slot of the next in its bucket or in the free list
	free    int32      // 0 if there is none; the first chunk is never used
	sorter  sorter[T]
	buckets [buckets]bucket
}

type bucket struct {
	head, tail int32 // the first slot, and the one after the last; both 0 without a chunk
	used, live int32
}

func newWheel[T any]() *wheel[T] {
	return &wheel[T]{slots: make([]entry[T], chunkSize, chunkSize*(1+buckets)), next: make([]int32, 1, 1+buckets)}
}

func (w *wheel[T]) isEmpty() bool { return w == nil || w.len == 0 }

func (w *wheel[T]) bucket(tick int64) *bucket { return &w.buckets[uint64(tick)%buckets] }

func (w *wheel[T]) add(n *Node[T], tick int64) {
	w.len++
	w.push(w.bucket(tick), n)
}

func (w *wheel[T]) push(b *bucket, n *Node[T]) {
	if uint32(b.tail)%chunkSize == 0 {
		w.extend(b)
	}
	n.place = inWheel
	n.index = b.tail
	w.slots[b.tail] = entry[T]{n.at, n}
	b.tail++
	b.used++
	b.live++
}

func (w *wheel[T]) extend(b *bucket) {
	chunk := w.free
	if chunk == 0 {
		chunk = int32(len(w.slots))
		w.slots = slices.Grow(w.slots, chunkSize)[:chunk+chunkSize]
		w.next = append(w.next, 0)
	} else {
		w.free = w.next[chunk/chunkSize]
	}
	if b.head == 0 {
		b.head = chunk
	} else {
		w.next[(b.tail-1)/chunkSize] = chunk
	}
	b.tail = chunk
}

func (w *wheel[T]) remove(n *Node[T], tick int64) {
	b := w.bucket(tick)
	w.slots[n.index].node = nil
	w.len--
	if n.index == b.tail-1 && uint32(n.index)%chunkSize != 0 { // the last added leaves no hole
		b.tail--
		b.used--
	}
	b.live--
	// Without this, restarting timers over and over would fill the bucket with holes.
	if b.live == 0 || b.used > 4*b.live+chunkSize {
		rest := w.empty(b)
		for _, e := range rest {
			w.push(b, e.node)
		}
		clear(rest)
	}
}

// empty returns a bucket's deadlines in the order they were added, in memory that the next call reuses.
func (w *wheel[T]) empty(b *bucket) []entry[T] {
	found := slices.Grow(w.sorter.input[:0], int(b.live))
	for chunk, left := b.head, b.used; left > 0; left -= chunkSize {
		slots := w.slots[chunk : chunk+min(left, chunkSize)]
		for i := range slots {
			if e := &slots[i]; e.node != nil {
				found = append(found, *e)
				e.node = nil
			}
		}
		next := w.next[chunk/chunkSize]
		w.next[chunk/chunkSize] = w.free
		w.free = chunk
		chunk = next
	}
	*b = bucket{}
	w.sorter.input = found
	return found
}

// drain empties a bucket, and returns its deadlines sorted, in memory that the next call reuses.
func (w *wheel[T]) drain(b *bucket) []entry[T] {
	w.len -= int(b.live)
	w.empty(b)
	return w.sorter.sort()
}
