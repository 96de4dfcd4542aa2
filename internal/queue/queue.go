// Package queue orders deadlines: earliest first, and ties in the order they were set.
//
// Deadlines of the next 17 seconds sit in a wheel of buckets about a frame long, where setting and
// removing one takes constant time, and a bucket is sorted only when it comes due. All others sit
// in a heap, as does everything in a queue too small to be worth a wheel.
package queue

import "time"

// Node is a deadline. It is in at most one queue, and its zero value is in none.
type Node[T any] struct {
	at    time.Duration
	seq   uint64
	index int32 // in the heap, the wheel's slots or a hold; or from the end of the bucket that came due
	place place
	Value T
}

type place uint8

const (
	nowhere place = iota
	inHeap
	inWheel // or in the bucket that came due
	inHold  // plus the Hold
)

// At returns the time that the node was last set to.
func (n *Node[T]) At() time.Duration { return n.at }

// Queued reports whether the node is waiting in a queue.
func (n *Node[T]) Queued() bool { return n.place != nowhere }

// Entry repeats a node's time beside it, so that ordering two seldom loads either.
type Entry[T any] struct {
	at   time.Duration
	Node *Node[T]
}

func (e *Entry[T]) before(other *Entry[T]) bool {
	return e.at < other.at || e.at == other.at && e.Node.seq < other.Node.seq
}

// Hold names a list of deadlines that are kept out of the order until Admit.
type Hold uint8

const (
	NextRun Hold = iota
	NextFrame
)

// Queue is a set of deadlines. Its zero value is empty, and it must not be copied.
type Queue[T any] struct {
	len    int
	seq    uint64
	cursor int64      // buckets before this tick have been emptied
	due    []Entry[T] // the rest of the last of them, sorted; one that was removed since has no Node
	shown  int        // Ahead has returned all but this many of those
	heap   heap[T]
	wheel  *wheel[T]
	held   [2][]*Node[T]
}

// Len returns the number of deadlines, held ones included.
func (q *Queue[T]) Len() int { return q.len }

// Set makes n due at a time, behind all that are already set to it. The time may be in the past.
func (q *Queue[T]) Set(n *Node[T], at time.Duration) {
	q.stamp(n, at)
	t := tick(at)
	if uint64(t-q.cursor) >= buckets || q.wheel == nil && len(q.heap) < wheelFrom {
		q.heap.push(n)
		return
	}
	if q.wheel == nil {
		q.wheel = newWheel[T]()
	}
	q.wheel.add(n, t)
}

// SetHeld is Set, but n cannot come due before the next Admit of that hold.
func (q *Queue[T]) SetHeld(n *Node[T], at time.Duration, h Hold) {
	q.stamp(n, at)
	n.place, n.index = inHold+place(h), int32(len(q.held[h]))
	q.held[h] = append(q.held[h], n)
}

func (q *Queue[T]) stamp(n *Node[T], at time.Duration) {
	if n.place != nowhere {
		q.Remove(n)
	}
	q.len++
	q.seq++
	n.at, n.seq = at, q.seq
}

// Holds reports whether anything waits for Admit.
func (q *Queue[T]) Holds(h Hold) bool { return len(q.held[h]) > 0 }

// Admit puts a hold's deadlines in order, each moved to the nearest time between from and to.
func (q *Queue[T]) Admit(h Hold, from, to time.Duration) {
	for _, n := range q.held[h] {
		n.at = min(max(n.at, from), to)
		q.heap.push(n) // a bucket must be filled in the order that its deadlines were set
	}
	clear(q.held[h])
	q.held[h] = q.held[h][:0]
}

// Remove takes n out, if it is queued.
func (q *Queue[T]) Remove(n *Node[T]) {
	switch n.place {
	case nowhere:
		return
	case inHeap:
		q.heap.remove(int(n.index))
	case inWheel:
		if t := tick(n.at); t >= q.cursor {
			q.wheel.remove(n, t)
		} else {
			q.due[len(q.due)-int(n.index)].Node = nil
		}
	default:
		list := &q.held[n.place-inHold]
		last := len(*list) - 1
		(*list)[n.index], (*list)[last].index = (*list)[last], n.index
		(*list)[last], *list = nil, (*list)[:last]
	}
	n.place = nowhere
	q.len--
}

// Peek returns the first deadline if it is at or before limit, and otherwise nil.
func (q *Queue[T]) Peek(limit time.Duration) *Node[T] {
	var first *Entry[T]
	for len(q.due) > 0 || q.load(limit) {
		e := &q.due[0]
		if e.at > limit {
			break
		}
		if e.Node != nil {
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
	return first.Node
}

// Take removes the node that Peek has just returned.
func (q *Queue[T]) Take(n *Node[T]) {
	if n.place == inHeap {
		q.heap.remove(0)
	} else {
		q.due[0].Node, q.due = nil, q.due[1:]
	}
	n.place = nowhere
	q.len--
}

// Ahead returns up to n deadlines that are about to come due, once those that it returned before
// have been taken. One that was removed has no Node.
func (q *Queue[T]) Ahead(n int) []Entry[T] {
	if len(q.due) > q.shown {
		return nil
	}
	q.shown = max(len(q.due)-n, 0)
	return q.due[:len(q.due)-q.shown]
}

// Skip tells an empty queue that time has come to now, so that its wheel lies ahead of it.
func (q *Queue[T]) Skip(now time.Duration) {
	if q.len == 0 {
		q.cursor, q.due = tick(now), nil
	}
}

// load sorts the first bucket that begins at or before limit into q.due, which must be empty. It
// reports whether there was one.
func (q *Queue[T]) load(limit time.Duration) bool {
	last := tick(limit)
	for w := q.wheel; w != nil && w.len > 0 && q.cursor <= last; {
		b := w.bucket(q.cursor)
		if q.cursor++; b.live > 0 {
			q.due = w.drain(b)
			q.shown = len(q.due)
			for i, e := range q.due {
				e.Node.index = int32(len(q.due) - i)
			}
			return true
		}
	}
	q.cursor = max(q.cursor, last+1)
	return false
}
