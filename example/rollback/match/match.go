// Package match runs two peers over one link, and watches that they agree. A game on a real network
// would have one peer, and send its sums to the other.
package match

import (
	"errors"

	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/link"
	"github.com/toki/toki/example/rollback/peer"
)

// The link's delays at the start and at most, in ticks.
const (
	startLag, MaxLag       = 6, 18
	startJitter, MaxJitter = 3, 18
)

// Match is two peers and the link between them. Its fields are there to be drawn.
type Match struct {
	Link  *link.Link[duel.Input]
	Sides [2]Side

	Checked   int  // the last frame whose sums were compared. It stays at the first where they differ.
	Rewinding bool // in the last tick
	AtLimit   bool // that tick's rewinding reached the oldest frame that both peers remember
	Away      int  // the ticks until red rejoins. While there are any, it has no Peer.
	Received  int  // the size of the save that red last rejoined from, in bytes
}

// Side is a peer, and what the match has seen of it.
type Side struct {
	Peer      *peer.Peer
	Sum       uint64 // at the frame that was last checked
	Rollbacks int
	Replayed  [128]int // the frames played again in each of the last ticks, oldest first
}

// New starts a match. The seed decides the coins and the jitter.
func New(seed uint64) (*Match, error) {
	m := &Match{Link: link.New[duel.Input](seed)}
	m.Adjust(startLag, startJitter)
	return m, m.start([2]*duel.Game{duel.New(seed), duel.New(seed)})
}

// start gives each side a new peer. The games must be equal.
func (m *Match) start(games [2]*duel.Game) error {
	m.Link.Clear()
	m.Away = 0
	for side, game := range games {
		if err := m.seat(side, game); err != nil {
			return err
		}
	}
	m.check(games[0].Frame())
	return nil
}

func (m *Match) seat(side int, game *duel.Game) error {
	p, err := peer.New(game, side, m.Link.End(side))
	m.Sides[side] = Side{Peer: p}
	return err
}

// Adjust adds to the link's lag and jitter, within their limits.
func (m *Match) Adjust(lag, jitter int) {
	m.Link.Lag = min(max(m.Link.Lag+lag, 0), MaxLag)
	m.Link.Jitter = min(max(m.Link.Jitter+jitter, 0), MaxJitter)
}

// Bots returns what computer players would do on both sides.
func (m *Match) Bots() (inputs [2]duel.Input) {
	for side := range m.Sides {
		if p := m.Sides[side].Peer; p != nil {
			inputs[side] = p.Game.Bot(side)
		}
	}
	return inputs
}

// Play runs one tick. Each peer is given only its own player's input.
func (m *Match) Play(inputs [2]duel.Input) error {
	m.Rewinding, m.AtLimit = false, false
	m.Link.Tick()
	if m.Away > 0 {
		return m.playAlone(inputs[0])
	}
	for side := range m.Sides {
		s := &m.Sides[side]
		replayed, err := s.Peer.Update(inputs[side])
		if err != nil {
			return err
		}
		s.note(replayed)
	}
	confirmed := min(m.Sides[0].Peer.Confirmed(), m.Sides[1].Peer.Confirmed())
	for m.Checked < confirmed && m.Agree() {
		m.check(m.Checked + 1)
	}
	return nil
}

// Rewind takes both peers one frame back from the last that they both know, as far as they remember.
// While red is away there is no such frame, so blue plays on.
func (m *Match) Rewind() error {
	if m.Away > 0 {
		return m.Play([2]duel.Input{})
	}
	m.Rewinding = true
	m.Link.Clear()
	oldest := max(m.Sides[0].Peer.Oldest(), m.Sides[1].Peer.Oldest())
	frame := max(m.Checked-1, oldest)
	m.AtLimit = frame == oldest
	for side := range m.Sides {
		if err := m.Sides[side].Peer.GoBack(frame); err != nil {
			return err
		}
	}
	m.check(frame)
	return nil
}

// Agree reports whether the peers' sums are equal at the frame that was last checked.
func (m *Match) Agree() bool { return m.Sides[0].Sum == m.Sides[1].Sum }

// Shutdown ends both games.
func (m *Match) Shutdown() (err error) {
	for side := range m.Sides {
		if p := m.Sides[side].Peer; p != nil {
			err = errors.Join(err, p.Game.Shutdown())
		}
	}
	return err
}

func (m *Match) check(frame int) {
	m.Checked = frame
	for side := range m.Sides {
		m.Sides[side].Sum = m.Sides[side].Peer.Sum(frame)
	}
}

func (s *Side) note(replayed int) {
	copy(s.Replayed[:], s.Replayed[1:])
	s.Replayed[len(s.Replayed)-1] = replayed
	if replayed > 0 {
		s.Rollbacks++
	}
}
