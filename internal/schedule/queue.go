// Package schedule orders deadlines: earliest first, and ties by their sequence number. That order
// is all in the nodes, so a queue can be emptied and built again from them.
//
// Deadlines of the next 17 seconds sit in a wheel of buckets about a frame long, where setting and
// removing one takes constant time, and a bucket is sorted only when it comes due. All others sit
// in a heap, as does everything in a queue too small to be worth a wheel. A deadline that is put off stays
// in its bucket until that comes due, so restarting a timer again and again touches only its own node.
package schedule

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Node is a deadline. It is in at most one queue, and its zero value is in none.
type Node[T any] struct {
	at       time.Duration
	sequence uint64
	index    int32  // in the heap, the wheel's slots or a hold; or from the end of the bucket that came due
	bucket   uint16 // of the wheel; that of its time, or an earlier one
	place    place
	Value    T
}

type place uint8

const (
	nowhere place = iota
	inHeap
	inWheel
	inDue
	inHold // plus the Hold
)

// At returns the time that the node was last set to.
func (n *Node[T]) At() time.Duration { return n.at }

// Sequence returns the number that the node was last set with.
func (n *Node[T]) Sequence() uint64 { return n.sequence }

// Queued reports whether the node is waiting in a queue.
func (n *Node[T]) Queued() bool { return n.place != nowhere }

// entry repeats a node's time beside it, so that ordering two seldom loads either.
type entry[T any] struct {
	at   time.Duration
	node *Node[T]
}

func (e *entry[T]) before(other *entry[T]) bool {
	return e.at < other.at || e.at == other.at && e.node.sequence < other.node.sequence
}

// Queue is a set of deadlines. Its zero value is empty, and it must not be copied.
type Queue[T any] struct {
	len    int
	cursor int64      // buckets before this tick have been emptied
	due    []entry[T] // the rest of the last of them, sorted; one that was removed since has no node
	heap   heap[T]
	wheel  *wheel[T]
	held   [holds][]*Node[T]
}

// Len returns the number of deadlines, held ones included.
func (q *Queue[T]) Len() int { return q.len }

// Set makes n due at a time, which may be in the past. Of deadlines at one time, the lowest sequence
// number comes first.
func (q *Queue[T]) Set(n *Node[T], at time.Duration, sequence uint64) {
	if n.place == inWheel && at >= n.at {
		n.at = at
		n.sequence = sequence
		return
	}
	q.stamp(n, at, sequence)
	q.insert(n)
}

func (q *Queue[T]) insert(n *Node[T]) {
	t := tick(n.at)
	if uint64(t-q.cursor) >= buckets || q.wheel == nil && len(q.heap) < wheelFrom {
		q.heap.push(n)
		return
	}
	if q.wheel == nil {
		q.wheel = newWheel[T]()
	}
	q.wheel.add(n, bucketOf(t))
}

func (q *Queue[T]) stamp(n *Node[T], at time.Duration, sequence uint64) {
	if n.place != nowhere {
		q.Remove(n)
	}
	q.len++
	n.at = at
	n.sequence = sequence
}

// Remove takes n out, if it is queued.
func (q *Queue[T]) Remove(n *Node[T]) {
	switch n.place {
	case nowhere:
		return
	case inHeap:
		q.heap.remove(int(n.index))
	case inWheel:
		q.wheel.remove(n)
	case inDue:
		q.due[len(q.due)-int(n.index)].node = nil
	default:
		q.unhold(n)
	}
	n.place = nowhere
	q.len--
}

// Peek returns the first deadline if it is at or before limit, and otherwise nil.
func (q *Queue[T]) Peek(limit time.Duration) *Node[T] {
	loadTo := limit
	if len(q.heap) > 0 {
		// What is set for a bucket that has been loaded must go to the heap, so none is loaded early.
		loadTo = min(limit, q.heap[0].at)
	}
	var first *entry[T]
	for len(q.due) > 0 || q.load(loadTo) {
		e := &q.due[0]
		if e.at > limit {
			break
		}
		if e.node != nil {
			first = e
			break
		}
		q.due = q.due[1:]
	}
	if len(q.heap) > 0 && q.heap[0].at <= limit && (first == nil || q.heap[0].before(first)) {
		first = &q.heap[0]
	}
	if first == nil {
		return nil
	}
	return first.node
}

// Pop removes and returns what Peek would return.
func (q *Queue[T]) Pop(limit time.Duration) *Node[T] {
	if !q.dueComesFirst(limit) {
		n := q.Peek(limit)
		if n == nil {
			return nil
		}
		if n.place == inHeap {
			q.Remove(n)
			return n
		}
	}
	n := q.due[0].node
	q.due[0].node = nil
	q.due = q.due[1:]
	q.len--
	n.place = nowhere
	return n
}

// dueComesFirst is a quick test for the usual case, that Peek would return the head of q.due.
func (q *Queue[T]) dueComesFirst(limit time.Duration) bool {
	if len(q.due) == 0 {
		return false
	}
	e := q.due[0]
	return e.node != nil && e.at <= limit && (len(q.heap) == 0 || e.at < q.heap[0].at)
}

// Earliest returns a time that no deadline comes before, apart from held ones.
func (q *Queue[T]) Earliest() time.Duration {
	earliest := time.Duration(math.MaxInt64)
	switch {
	case len(q.due) > 0:
		earliest = q.due[0].at
	case !q.wheel.isEmpty():
		earliest = time.Duration(q.cursor) << tickShift
	}
	if len(q.heap) > 0 {
		earliest = min(earliest, q.heap[0].at)
	}
	return earliest
}

// Skip says that time has come to now. A queue that nobody has peeked at for a while needs it, for
// its wheel to lie ahead.
func (q *Queue[T]) Skip(now time.Duration) {
	if len(q.due) == 0 && q.wheel.isEmpty() {
		q.cursor = tick(now)
	}
}

// load sorts the first bucket that begins at or before limit into q.due, which must be empty. It
// reports whether there was one.
func (q *Queue[T]) load(limit time.Duration) bool {
	last := tick(limit)
	for !q.wheel.isEmpty() && q.cursor <= last {
		q.cursor++
		q.loadBucket(q.cursor - 1)
		if len(q.due) > 0 {
			return true
		}
	}
	q.cursor = max(q.cursor, last+1)
	return false
}

// loadBucket empties a bucket: into q.due, but for the deadlines that have been put off beyond it.
func (q *Queue[T]) loadBucket(t int64) {
	w := q.wheel
	if w.buckets[bucketOf(t)].live == 0 {
		return
	}
	found := w.empty(bucketOf(t))
	w.sorted = w.sorted[:0]
	for _, n := range found {
		if tick(n.at) == t {
			w.sorted = append(w.sorted, entry[T]{n.at, n})
		} else {
			q.insert(n)
		}
	}
	clear(found)
	slices.SortFunc(w.sorted, func(a, b entry[T]) int {
		if a.at != b.at {
			return cmp.Compare(a.at, b.at)
		}
		return cmp.Compare(a.node.sequence, b.node.sequence)
	})
	q.due = w.sorted
	for i, e := range q.due {
		e.node.place = inDue
		e.node.index = int32(len(q.due) - i)
	}
}
