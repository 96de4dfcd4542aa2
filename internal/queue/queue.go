// Package queue orders deadlines: earliest first, and ties in the order they were set.
//
// Deadlines of the next 17 seconds sit in a wheel of one-millisecond buckets, where setting and
// removing one takes constant time, and a bucket is sorted only when it comes due. All others sit
// in a heap, as does everything in a queue too small to be worth a wheel.
package queue

import (
	"sort"
	"time"
)

// Node is a deadline. It is in at most one queue, and its zero value is in none.
type Node[T any] struct {
	at    time.Duration
	seq   uint64
	next  *Node[T]
	back  **Node[T] // the pointer to this node, while it is in a list
	index int32     // while it is in the heap
	place place
	Value T
}

type place uint8

const (
	nowhere place = iota
	inHeap
	inBucket
	inSorted
	inHold
)

// At returns the time that the node was last set to.
func (n *Node[T]) At() time.Duration { return n.at }

// Queued reports whether the node is waiting in a queue.
func (n *Node[T]) Queued() bool { return n.place != nowhere }

func (n *Node[T]) link(head **Node[T]) {
	n.next, n.back = *head, head
	if n.next != nil {
		n.next.back = &n.next
	}
	*head = n
}

func (n *Node[T]) unlink() {
	*n.back = n.next
	if n.next != nil {
		n.next.back = n.back
	}
	n.next, n.back = nil, nil
}

// entry repeats a node's key beside it, so that comparing two does not load either.
type entry[T any] struct {
	at   time.Duration
	seq  uint64
	node *Node[T]
}

func (e *entry[T]) before(other *entry[T]) bool {
	return e.at < other.at || e.at == other.at && e.seq < other.seq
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
	sorted []entry[T] // the bucket that came due, latest first
	heap   heap[T]
	wheel  *wheel[T]
	held   [2]*Node[T]
}

// Len returns the number of deadlines, held ones included.
func (q *Queue[T]) Len() int { return q.len }

// Set makes n due at a time, behind all that are already set to it. The time may be in the past.
func (q *Queue[T]) Set(n *Node[T], at time.Duration) {
	q.stamp(n, at)
	q.insert(n)
}

// SetHeld is Set, but n cannot come due before the next Admit of that hold.
func (q *Queue[T]) SetHeld(n *Node[T], at time.Duration, h Hold) {
	q.stamp(n, at)
	n.place = inHold
	n.link(&q.held[h])
}

// Holds reports whether anything waits for Admit.
func (q *Queue[T]) Holds(h Hold) bool { return q.held[h] != nil }

// Admit puts a hold's deadlines in order, each moved to the nearest time between from and to.
func (q *Queue[T]) Admit(h Hold, from, to time.Duration) {
	for n := q.held[h]; n != nil; n = q.held[h] {
		n.unlink()
		n.at = min(max(n.at, from), to)
		q.insert(n)
	}
}

// Remove takes n out, if it is queued.
func (q *Queue[T]) Remove(n *Node[T]) {
	switch n.place {
	case nowhere:
		return
	case inHeap:
		q.heap.remove(int(n.index))
	case inBucket:
		n.unlink()
		q.wheel.len--
	case inHold:
		n.unlink()
	case inSorted:
		key := entry[T]{n.at, n.seq, n}
		i := sort.Search(len(q.sorted), func(i int) bool { return !key.before(&q.sorted[i]) })
		q.sorted[i].node = nil // Peek skips it
	}
	n.place = nowhere
	q.len--
}

// Peek returns the first deadline if it is at or before limit, and otherwise nil.
func (q *Queue[T]) Peek(limit time.Duration) *Node[T] {
	var first *entry[T]
	for first == nil && (len(q.sorted) > 0 || q.load(limit)) {
		last := len(q.sorted) - 1
		if e := &q.sorted[last]; e.node != nil {
			first = e
		} else {
			q.sorted = q.sorted[:last]
		}
	}
	if len(q.heap) > 0 && (first == nil || q.heap[0].before(first)) {
		first = &q.heap[0]
	}
	if first == nil || first.at > limit {
		return nil
	}
	return first.node
}

// Take removes the node that Peek has just returned.
func (q *Queue[T]) Take(n *Node[T]) {
	if n.place != inSorted {
		q.Remove(n)
		return
	}
	last := len(q.sorted) - 1
	q.sorted[last].node, q.sorted = nil, q.sorted[:last]
	n.place = nowhere
	q.len--
}

func (q *Queue[T]) stamp(n *Node[T], at time.Duration) {
	if n.place != nowhere {
		q.Remove(n)
	}
	q.len++
	q.seq++
	n.at, n.seq = at, q.seq
}

func (q *Queue[T]) insert(n *Node[T]) {
	if t := tick(n.at); uint64(t-q.cursor) < buckets {
		if q.wheel == nil && len(q.heap) >= wheelFrom {
			q.wheel = new(wheel[T])
		}
		if q.wheel != nil {
			q.wheel.add(n, t)
			return
		}
	}
	n.place = inHeap
	q.heap.push(n)
}

// Skip tells an empty queue that time has come to now, so that its wheel lies ahead of it.
func (q *Queue[T]) Skip(now time.Duration) {
	if q.len == 0 {
		q.cursor = tick(now)
	}
}
