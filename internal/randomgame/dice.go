package randomgame

import (
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
)

// dice make the choices of one step. They use PCG's own output, which no release of Go will change.
type dice struct{ source *rand.PCG }

func newDice(seed uint64) dice { return dice{rand.NewPCG(seed, 0)} }

// below returns a number from 0 to n-1.
func (d dice) below(n int) int { return int(d.source.Uint64() >> 1 % uint64(n)) }

// oneIn is true once in n throws.
func (d dice) oneIn(n int) bool { return d.below(n) == 0 }

func pick[T any](d dice, from ...T) T { return from[d.below(len(from))] }

const ms = time.Millisecond

// duration returns a round time, which makes ties, or an odd one, which falls between frames.
func (d dice) duration() time.Duration {
	return pick(d, 50*ms, 100*ms, 250*ms, 20*ms, time.Second/60, 333_333_333, time.Second, 77_000_001)
}

// group returns a tag, or the name of an event.
func (d dice) group() string { return pick(d, "x", "y") }

func (d dice) phase() components.Phase {
	return pick(d, components.Update, components.FixedUpdate, components.LateUpdate)
}
