// Package link stands in for a network. Like a WebSocket, it delays messages, but loses none and keeps
// their order. Its time is counted in ticks, so a run can be repeated exactly.
package link

import "math/rand/v2"

// Link joins two ends, which exchange messages of type M.
type Link[M any] struct {
	Lag    int // the ticks that every message takes
	Jitter int // up to so many more, at random

	now     int
	random  *rand.Rand
	inboxes [2][]parcel[M]
}

type parcel[M any] struct {
	message M
	due     int
}

// New returns a link with no delay. The seed decides the jitter.
func New[M any](seed uint64) *Link[M] {
	return &Link[M]{random: rand.New(rand.NewPCG(seed, 1))}
}

// Tick moves the link's time on.
func (l *Link[M]) Tick() { l.now++ }

// Clear drops the messages that are on their way.
func (l *Link[M]) Clear() { l.inboxes = [2][]parcel[M]{} }

// End returns the end of side 0 or 1.
func (l *Link[M]) End(side int) End[M] { return End[M]{link: l, side: side} }

// End is one end of a Link.
type End[M any] struct {
	link *Link[M]
	side int
}

// Send sends a message to the other end.
func (e End[M]) Send(message M) {
	l := e.link
	due := l.now + l.Lag + l.random.IntN(l.Jitter+1)
	l.inboxes[1-e.side] = append(l.inboxes[1-e.side], parcel[M]{message: message, due: due})
}

// Receive returns the next message, if it has arrived. A slow one holds up those behind it.
func (e End[M]) Receive() (message M, ok bool) {
	inbox := e.link.inboxes[e.side]
	if len(inbox) == 0 || inbox[0].due > e.link.now {
		return message, false
	}
	e.link.inboxes[e.side] = inbox[1:]
	return inbox[0].message, true
}
