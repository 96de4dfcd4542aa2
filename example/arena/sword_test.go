package arena

import (
	"fmt"
	"testing"
	"time"
)

// The blade's slices end 24 pixels ahead of the feet, 23 above and 7 below. A slime's is 10 to each
// side, 13 above and 2 below.
func TestTheSwordStrikesWhereTheSlicesOverlap(t *testing.T) {
	for offset, hits := range map[Vec]int{
		{X: 33}: 1, {X: 34}: 0, {X: -33}: 1, {X: -34}: 0,
		{X: 12, Y: -24}: 1, {X: 12, Y: -25}: 0, {X: 12, Y: 19}: 1, {X: 12, Y: 20}: 0,
	} {
		r := newRoom(t, 60)
		r.dummy(5, offset)
		r.Update(Input{Swing: true})
		r.play(500*time.Millisecond, Input{})
		equal(t, fmt.Sprint("hits at ", offset), len(r.heard[MonsterHit]), hits)
	}
}
