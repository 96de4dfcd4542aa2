package match

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"

	"github.com/toki/toki/example/rollback/duel"
)

// scene is two seconds of the script.
type scene struct {
	lag, jitter  int
	rewind, drop bool
}

var script = []scene{
	{lag: 0}, {lag: 3}, {lag: 6, jitter: 3}, {lag: 6, jitter: 3}, {lag: 6, jitter: 3, rewind: true},
	{lag: 6, jitter: 3}, {lag: 12, jitter: 6, drop: true}, {lag: MaxLag, jitter: MaxJitter}, {lag: 3, jitter: 9}, {lag: 0},
}

// PlayScript lets two bots play as fast as they can over a changing link, and prints a line for each
// scene. It prints the same on any machine. It is an error if the peers disagree.
func PlayScript(out io.Writer) (err error) {
	m, err := New(1)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.Shutdown()) }()
	all := fnv.New64a() // of every tick's sum, so that a passing difference between machines shows too
	for _, s := range script {
		if err := m.playScene(s, all); err != nil {
			return err
		}
		if _, err := fmt.Fprintln(out, m); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(out, "The sums agreed at every confirmed frame. Together they give %016x.\n", all.Sum64())
	return err
}

func (m *Match) playScene(s scene, sums io.Writer) (err error) {
	m.Link.Lag = s.lag
	m.Link.Jitter = s.jitter
	if s.drop {
		if err := m.Drop(); err != nil {
			return err
		}
	}
	for range 2 * duel.TPS {
		if s.rewind {
			err = m.Rewind()
		} else {
			err = m.Play(m.Bots())
		}
		if err != nil {
			return err
		}
		if !m.Agree() {
			return fmt.Errorf("the peers disagree: %v", m)
		}
		if _, err := fmt.Fprintln(sums, m.Sides[0].Sum); err != nil {
			return err
		}
	}
	return nil
}

// String describes the link, and the frame that was last checked.
func (m *Match) String() string {
	doing := fmt.Sprintf("lag %2d+%-2d", m.Link.Lag, m.Link.Jitter)
	if m.Rewinding {
		doing = "rewinding"
	}
	a, b := &m.Sides[0], &m.Sides[1]
	return fmt.Sprintf("%s  frame %3d  sums %016x %016x  rollbacks %2d %2d", doing, m.Checked, a.Sum, b.Sum, a.Rollbacks, b.Rollbacks)
}
