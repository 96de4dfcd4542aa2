package duel

import (
	"image"
	"math/rand/v2"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

// CoinRadius is that of a coin at its full size, in pixels.
const CoinRadius = 4

// CoinData is a coin. Its entity also has a timer, which removes it.
type CoinData struct {
	Pos  image.Point
	Size float64 // 1 is full
}

// Coin is the component type of CoinData.
var Coin = donburi.NewComponentType[CoinData]()

type mintData struct{ dice rand.PCG }

var mint = donburi.NewComponentType[mintData]()

func startCoins(w donburi.World, dice rand.PCG) {
	e := w.Entry(w.Create(mint))
	mint.SetValue(e, mintData{dice: dice})
	// A save holds a function by its name. This one captures nothing: it finds the dice by the timer's owner.
	systems.StartTimer(w, components.TimerData{
		Interval: TPS.Ticks(24), Owner: e.Entity(), OnFire: rewind.Name(w, "mintCoin", mintCoin), Quiet: true,
	})
}

func mintCoin(w donburi.World, f components.Firing) {
	random := rand.New(&mint.Get(w.Entry(f.Owner)).dice)
	dropCoin(w, onField(image.Pt(random.IntN(Width), random.IntN(Height))))
}

func dropCoin(w donburi.World, pos image.Point) {
	e := w.Entry(w.Create(Coin, components.Timer))
	Coin.SetValue(e, CoinData{Pos: pos})
	components.Timer.SetValue(e, components.TimerData{Delay: TPS.Ticks(300), Despawn: true, Quiet: true})

	// The polynomial curves, such as these, give the same bits on every processor.
	size := &Coin.Get(e).Size
	systems.Tween(w,
		tween.To(size, 1, TPS.Ticks(20)).Ease(ease.OutBack),
		tween.Wait(TPS.Ticks(220)),
		tween.To(size, 0, TPS.Ticks(60)).Ease(ease.InQuad),
	).OwnedBy(e.Entity())
}

// collect gives each coin to whoever touches it, or to both.
func (g *Game) collect() {
	for coin := range Coin.Iter(g.World) {
		for _, e := range g.Players {
			p := Player.Get(e)
			if near(p.Pos, Coin.Get(coin).Pos, PlayerRadius+CoinRadius) {
				p.Score++
				systems.Despawn(g.World, coin.Entity())
			}
		}
	}
}
