package schedule

import "time"

// Hold names a list of deadlines that are kept out of the order until Admit.
type Hold uint8

const (
	NextRun   Hold = iota // zero delays
	NextFrame             // chains that have passed their limit for this frame
	holds
)

// SetHeld is Set, but n cannot come due before it is admitted.
func (q *Queue[T]) SetHeld(n *Node[T], at time.Duration, sequence uint64, h Hold) {
	q.stamp(n, at, sequence)
	n.place = inHold + place(h)
	n.index = int32(len(q.held[h]))
	q.held[h] = append(q.held[h], n)
}

// Holds reports whether anything waits for Admit.
func (q *Queue[T]) Holds(h Hold) bool { return len(q.held[h]) > 0 }

// Admit puts a hold's deadlines in order, up to the sequence number newest. Each is moved to the
// nearest time between from and to.
func (q *Queue[T]) Admit(h Hold, newest uint64, from, to time.Duration) {
	for i := len(q.held[h]) - 1; i >= 0; i-- {
		n := q.held[h][i]
		if n.sequence > newest {
			continue
		}
		q.unhold(n)
		n.at = min(max(n.at, from), to)
		q.insert(n)
	}
}

func (q *Queue[T]) unhold(n *Node[T]) {
	h := n.place - inHold
	list := q.held[h]
	last := len(list) - 1
	list[last].index = n.index
	list[n.index] = list[last]
	list[last] = nil
	q.held[h] = list[:last]
}

// Hold returns the hold that n is in, if it is in one.
func (n *Node[T]) Hold() (h Hold, held bool) { return Hold(n.place - inHold), n.place >= inHold }
