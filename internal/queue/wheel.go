package queue

import (
	"math/bits"
	"slices"
	"time"
)

const (
	tickShift = 20      // a bucket spans 2^20 ns, about a millisecond
	buckets   = 1 << 14 // about 17 s in all
	wheelFrom = 128     // a wheel takes 130 KB, which a clock with a few deadlines should not pay
)

func tick(t time.Duration) int64 { return int64(t >> tickShift) }

type wheel[T any] struct {
	len   int
	used  [buckets / 64]uint64 // a bit for each bucket that may hold something
	heads [buckets]*Node[T]
}

func (w *wheel[T]) add(n *Node[T], tick int64) {
	i := uint64(tick) % buckets
	n.place = inBucket
	n.link(&w.heads[i])
	w.used[i/64] |= 1 << (i % 64)
	w.len++
}

// load moves the first bucket that begins at or before limit into q.sorted, which must be empty.
// It reports whether there was one.
func (q *Queue[T]) load(limit time.Duration) bool {
	last, w := tick(limit), q.wheel
	for w != nil && w.len > 0 && q.cursor <= last {
		i := uint64(q.cursor) % buckets
		ahead := w.used[i/64] >> (i % 64)
		if ahead&1 == 0 {
			q.cursor = min(q.cursor+int64(min(bits.TrailingZeros64(ahead), int(64-i%64))), last+1)
			continue
		}
		w.used[i/64] &^= 1 << (i % 64)
		q.cursor++
		if n := w.heads[i]; n != nil {
			w.heads[i] = nil
			q.sort(n)
			w.len -= len(q.sorted)
			return true
		}
	}
	q.cursor = max(q.cursor, last+1)
	return false
}

// sort fills q.sorted from a bucket's list. The list is newest first, so that deadlines which were
// set to one instant are in order already.
func (q *Queue[T]) sort(n *Node[T]) {
	const short = 48 // up to here, inserting each entry in place beats the library's sort
	s := q.sorted
	for n != nil {
		e, i := entry[T]{n.at, n.seq, n}, len(s)
		s = append(s, e)
		if i < short {
			for ; i > 0 && s[i-1].before(&e); i-- {
				s[i] = s[i-1]
			}
			s[i] = e
		}
		next := n.next
		n.next, n.back, n.place = nil, nil, inSorted
		n = next
	}
	if len(s) > short {
		slices.SortFunc(s, func(a, b entry[T]) int {
			if b.before(&a) {
				return -1
			}
			return 1
		})
	}
	q.sorted = s
}
