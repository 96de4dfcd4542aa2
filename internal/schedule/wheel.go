package schedule

import (
	"slices"
	"time"
)

const (
	tickShift = 24      // a bucket spans 2^24 ns, about 17 ms
	buckets   = 1 << 10 // about 17 s in all
	chunkSize = 16
	wheelFrom = 128 // a wheel takes about 150 KB, which a clock with a few deadlines should not pay
)

func tick(t time.Duration) int64 { return int64(t >> tickShift) }

// wheel keeps each bucket as a list of chunks in one array. Unlike a list through the nodes, that
// can be filled and read without loading any other node; unlike a slice for each bucket, it does not
// allocate when deadlines move from one bucket to another.
type wheel[T any] struct {
	_       struct{} `checkpoint:"follow"`
	len     int
	slots   []*Node[T] // nil where one was removed
	next    []int32    // for each chunk, the first slot of the next in its bucket or in the free list
	free    int32      // 0 if there is none; the first chunk is never used
	found   []*Node[T] // transient: the memory of what empty returns
	sorted  []entry[T] // the memory of the queue's due
	buckets [buckets]bucket
}

type bucket struct {
	head, tail int32 // the first slot, and the one after the last; both 0 without a chunk
	used, live int32
}

func newWheel[T any]() *wheel[T] {
	return &wheel[T]{slots: make([]*Node[T], chunkSize, chunkSize*(1+buckets)), next: make([]int32, 1, 1+buckets)}
}

func (w *wheel[T]) isEmpty() bool { return w == nil || w.len == 0 }

func bucketOf(tick int64) uint16 { return uint16(uint64(tick) % buckets) }

func (w *wheel[T]) add(n *Node[T], bucket uint16) {
	b := &w.buckets[bucket%buckets]
	if uint32(b.tail)%chunkSize == 0 {
		w.extend(b)
	}
	n.place = inWheel
	n.bucket = bucket
	n.index = b.tail
	w.slots[b.tail] = n
	w.len++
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

func (w *wheel[T]) remove(n *Node[T]) {
	b := &w.buckets[n.bucket%buckets]
	w.slots[n.index] = nil
	if n.index == b.tail-1 && uint32(n.index)%chunkSize != 0 { // the last added leaves no hole
		b.tail--
		b.used--
	}
	w.len--
	b.live--
	// Without this, starting and stopping timers over and over would fill the bucket with holes.
	if b.live == 0 || b.used > 4*b.live+chunkSize {
		rest := w.empty(n.bucket)
		for _, other := range rest {
			w.add(other, n.bucket)
		}
		clear(rest)
	}
}

// empty returns a bucket's nodes, in memory that the next call reuses.
func (w *wheel[T]) empty(index uint16) []*Node[T] {
	b := &w.buckets[index%buckets]
	found := slices.Grow(w.found[:0], int(b.live))
	for chunk, left := b.head, b.used; left > 0; left -= chunkSize {
		slots := w.slots[chunk : chunk+min(left, chunkSize)]
		for i, n := range slots {
			if n != nil {
				found = append(found, n)
				slots[i] = nil
			}
		}
		next := w.next[chunk/chunkSize]
		w.next[chunk/chunkSize] = w.free
		w.free = chunk
		chunk = next
	}
	w.len -= int(b.live)
	*b = bucket{}
	w.found = found[:0]
	return found
}
