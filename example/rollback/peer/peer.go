// Package peer is rollback netcode. A peer plays each frame at once, with a guess at the other player's
// input. When the real input arrives and differs, it restores a checkpoint and plays those frames again.
//
// Frames count from 0, and "the world at frame n" is the world before frame n is played.
package peer

import (
	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/systems/rewind"
)

const (
	// MaxGuesses is how many frames a peer plays past the other's last input before it waits.
	MaxGuesses = 20

	// kept is how many frames a peer remembers. Rollback needs only a few; the rest are for GoBack.
	kept = 5 * int(duel.TPS)
)

// Conn carries one input for each frame to the other peer, and back. It must lose none, and keep their order.
type Conn interface {
	Send(duel.Input)
	Receive() (in duel.Input, ok bool)
}

// Peer is one player's machine.
type Peer struct {
	Game *duel.Game

	conn          Conn
	local, remote int // the sides of the two players

	frame  int        // the next to play
	heard  int        // the first frame whose remote input has not arrived
	oldest int        // the first frame that still has a checkpoint
	guess  duel.Input // the last remote input: players mostly keep doing what they did

	// Frame n is at n%kept.
	inputs      [kept][2]duel.Input
	checkpoints [kept]*rewind.Checkpoint
}

// New returns the peer of side 0 or 1. The other peer needs an equal game: of the same seed, or the same save.
func New(game *duel.Game, side int, conn Conn) (*Peer, error) {
	frame := game.Frame()
	p := &Peer{Game: game, conn: conn, local: side, remote: 1 - side, frame: frame, heard: frame, oldest: frame}
	return p, p.save()
}

// Update corrects any wrong guess, and then plays one new frame unless the peer is Waiting.
// It returns how many frames it played again.
func (p *Peer) Update(in duel.Input) (replayed int, err error) {
	now, wrong := p.frame, p.receive()
	if wrong < now {
		if err := p.restore(wrong); err != nil {
			return 0, err
		}
	}
	for p.frame < now {
		if err := p.play(); err != nil {
			return 0, err
		}
	}
	if p.Waiting() {
		return now - wrong, nil
	}
	p.inputs[now%kept][p.local] = in
	p.conn.Send(in)
	return now - wrong, p.play()
}

// UpdateAlone plays one frame while the other peer is gone. The guesses so far become the truth, and the
// other player stands still. So a peer that joins needs only a save of the world as it is now.
func (p *Peer) UpdateAlone(in duel.Input) error {
	p.heard, p.guess = p.frame+1, duel.Input{}
	inputs := &p.inputs[p.frame%kept]
	inputs[p.local], inputs[p.remote] = in, duel.Input{}
	return p.play()
}

// receive takes the inputs that have arrived. It returns the first frame that was played with a wrong
// guess, or else the next to play.
func (p *Peer) receive() (wrong int) {
	wrong = p.frame
	for {
		in, ok := p.conn.Receive()
		if !ok {
			return wrong
		}
		used := &p.inputs[p.heard%kept][p.remote]
		if *used != in {
			wrong = min(wrong, p.heard)
		}
		*used = in
		p.guess = in
		p.heard++
	}
}

func (p *Peer) play() error {
	inputs := &p.inputs[p.frame%kept]
	if p.frame >= p.heard {
		inputs[p.remote] = p.guess
	}
	p.Game.Step(*inputs)
	p.frame++
	return p.save()
}

func (p *Peer) save() (err error) {
	p.oldest = max(p.oldest, p.frame-kept+1)
	slot := &p.checkpoints[p.frame%kept]
	if *slot != nil {
		return (*slot).Retake()
	}
	*slot, err = rewind.Take(p.Game.World)
	return err
}

func (p *Peer) restore(frame int) error {
	p.frame = frame
	return p.checkpoints[frame%kept].Restore()
}

// GoBack returns to a frame from Oldest to Confirmed, and forgets the inputs since. Both peers must go
// to the same frame, with no input left on its way.
func (p *Peer) GoBack(frame int) error {
	p.heard = frame
	return p.restore(frame)
}

// Sum returns the sum of the world at a frame from Oldest to Frame. Up to Confirmed, peers agree on it.
func (p *Peer) Sum(frame int) uint64 { return p.checkpoints[frame%kept].Sum() }

// Frame returns the frame that the world is at.
func (p *Peer) Frame() int { return p.frame }

// Confirmed returns the last frame at which the world rests on no guess.
func (p *Peer) Confirmed() int { return min(p.frame, p.heard) }

// Oldest returns the first frame that the peer can still go back to.
func (p *Peer) Oldest() int { return p.oldest }

// Waiting reports whether the peer has guessed as far as it may.
func (p *Peer) Waiting() bool { return p.frame-p.heard >= MaxGuesses }
