package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/art"
)

// The breeds. Each has a coroutine for a mind, which loops until its monster is despawned.
var (
	Slime = &Breed{Name: "slime", Sprite: art.Slime, Health: 2, Coins: 2, Height: 6, mind: hop}
	Bat   = &Breed{Name: "bat", Sprite: art.Bat, Health: 1, Coins: 1, Height: 12, mind: circleAndDive}
)

func hop(co *components.Co, m *MonsterData, body, prey *BodyData) {
	for {
		m.velocity = body.toward(prey.Pos).MulScalar(62)
		co.Wait(400 * time.Millisecond)
		m.velocity = m.velocity.MulScalar(0.2)
		co.Wait(200 * time.Millisecond)
	}
}

func circleAndDive(co *components.Co, m *MonsterData, body, prey *BodyData) {
	for turn := 1.0; ; turn = -turn {
		co.Over(1600*time.Millisecond, func(float64) {
			angle := 0.5
			if body.Pos.Distance(prey.Pos) < 64 {
				angle = 1.7
			}
			m.velocity = body.toward(prey.Pos).Rotate(turn * angle).MulScalar(66)
		})
		m.velocity, m.Poised = Vec{}, true
		co.Wait(450 * time.Millisecond)
		m.velocity, m.Poised = body.toward(prey.Pos).MulScalar(175), false
		co.Wait(600 * time.Millisecond)
	}
}
