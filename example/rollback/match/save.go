package match

import (
	"errors"

	"github.com/toki/toki/example/rollback/duel"
)

// AwayTicks is how long a dropped peer stays away.
const AwayTicks = 3 * int(duel.TPS) / 2

// Save returns the game as blue sees it. In a loaded match, its guesses are the truth.
func (m *Match) Save() ([]byte, error) { return m.Sides[0].Peer.Game.Save() }

// Load starts both peers again from a save. If it cannot be loaded, the match goes on as it was.
func (m *Match) Load(data []byte) error {
	blue, err := duel.Load(data)
	if err != nil {
		return err
	}
	red, err := duel.Load(data)
	if err != nil {
		return errors.Join(err, blue.Shutdown())
	}
	return errors.Join(m.Shutdown(), m.start([2]*duel.Game{blue, red}))
}

// Drop ends red's peer, with its world and the messages on their way. Blue plays alone for AwayTicks,
// and then red rejoins. It does nothing if red is away already.
func (m *Match) Drop() error {
	if m.Away > 0 {
		return nil
	}
	game := m.Sides[1].Peer.Game
	m.Sides[1].Peer, m.Away = nil, AwayTicks
	m.Link.Clear()
	return game.Shutdown()
}

func (m *Match) playAlone(in duel.Input) error {
	m.Sides[0].note(0)
	if err := m.Sides[0].Peer.UpdateAlone(in); err != nil {
		return err
	}
	if m.Away == 1 {
		if err := m.rejoin(); err != nil {
			return err
		}
	}
	m.Away--
	return nil
}

// rejoin gives red a new world, from nothing but blue's bytes.
func (m *Match) rejoin() error {
	data, err := m.Save()
	if err != nil {
		return err
	}
	game, err := duel.Load(data)
	if err != nil {
		return err
	}
	if err := m.seat(1, game); err != nil {
		return err
	}
	m.Received = len(data)
	m.check(game.Frame())
	return nil
}
