package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/art"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// Purse is the gold that was picked up in this run.
type Purse struct{ Gold int }

// Coin marks a coin on the floor. Its Tween lets it lie for a while, makes it blink, and removes it.
var Coin = donburi.NewTag("Coin")

func addRewards(w donburi.World, hero *Hero) *Purse {
	p := new(Purse)
	angle := 0.0
	scatter := func(pos Vec, coins int) {
		for i := range coins {
			angle += 2.4 // near the golden angle, which spreads any number evenly
			p.drop(w, pos, polar(angle, 110+14*float64(i)), hero)
		}
	}
	events.On(w, MonsterDead, func(m Sighting) { scatter(m.Pos, m.Breed.Coins) })
	events.On(w, ChestOpened, func(pos Vec) { scatter(pos, 20) })
	events.On(w, GiftOpened, func(pos Vec) { scatter(pos, 30) })
	return p
}

func (p *Purse) drop(w donburi.World, pos, shove Vec, hero *Hero) {
	e := newFigure(w, art.Coin, "spin", pos, systems.Clock(w, components.Scaled), Coin, components.Tween, components.Listener)
	body := Body.Get(e)
	body.shove = shove
	components.StateEvents.Get(e).Quiet = true
	components.Tween.SetValue(e, components.TweenData{
		Tag: "coin", Despawn: true, Step: tween.Seq(tween.Wait(6*time.Second), body.blink(2*time.Second)),
	})
	components.Listener.SetValue(e, components.ListenerData{
		Tag: "coin",
		OnFixedUpdate: func(w donburi.World, t components.Tick) {
			var pull Vec
			switch distance := body.Pos.Distance(hero.Body.Pos); {
			case body.shove.Magnitude() > 8: // still in the air
			case !hero.Alive():
			case distance < 6:
				p.Gold++
				events.Emit(w, CoinTaken, p.Gold)
				systems.Despawn(w, t.Owner)
			case distance < 42:
				pull = body.toward(hero.Body.Pos).MulScalar(150)
			}
			body.step(pull, t.Delta)
		},
	})
}
