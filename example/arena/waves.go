package arena

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// patience is how long the next wave waits for this one to be cleared.
const patience = 15 * time.Second

func (a *Arena) startWaves(random *rand.Rand, waitForPlayer bool) {
	waves := systems.StartCoroutine(a.World, components.CoroutineData{
		Name: "waves", Clock: a.Action.ID(), Phase: components.FixedUpdate,
		Run: func(co *components.Co) {
			events.WaitNamed[bool](co, FightBegan)
			if waitForPlayer {
				a.awaitPlayer(co)
			}
			for a.Wave = 1; ; a.Wave++ {
				a.runWave(co, random)
			}
		},
	})
	events.On(a.World, GameOver, func(Vec) { waves.Stop() })
}

// awaitPlayer wants a new press, since the one that skipped the opening may still be held.
func (a *Arena) awaitPlayer(co *components.Co) {
	a.Waiting = true
	co.WaitUntil(func() bool { return !a.Input.acts() })
	co.WaitUntil(func() bool { return a.Input.acts() })
	a.Waiting = false
}

func (a *Arena) runWave(co *components.Co, random *rand.Rand) {
	events.Emit(a.World, WaveBegan, a.Wave)
	co.Wait(time.Second)

	spawner := a.startSpawner(random)
	defer spawner.Stop() // runs too when the coroutine is stopped in a wait

	first := co.Race(
		func(co *components.Co) {
			co.WaitUntil(func() bool {
				_, left := NearestMonster(a.World, Vec{})
				return spawner.Done() && !left
			})
		},
		func(co *components.Co) { co.Wait(patience) },
	)
	if first == 0 {
		events.Emit(a.World, WaveCleared, a.Wave)
		co.Wait(1500 * time.Millisecond)
	}
}

// startSpawner brings in a wave's monsters one by one, on a ring around the hero.
func (a *Arena) startSpawner(random *rand.Rand) *components.TimerData {
	count, haste := 1+4*a.Wave, min(0.85+0.15*float64(a.Wave), 1.8)
	return systems.StartTimer(a.World, components.TimerData{
		Tag: "spawn", Clock: a.Action.ID(), Phase: components.FixedUpdate, Immediate: true,
		Times: count, Interval: 6 * time.Second / time.Duration(count+2),
		OnFire: func(w donburi.World, f components.Firing) {
			breed := Slime
			if a.Wave > 1 && f.N%3 == 0 || a.Wave > 3 && f.N%3 == 1 {
				breed = Bat
			}
			offset := polar(2*math.Pi*random.Float64(), 85+30*random.Float64())
			pos := a.Hero.Body.Pos.Add(offset)
			if onFloor(pos) != pos { // behind a wall: the other side has more room
				pos = onFloor(a.Hero.Body.Pos.Sub(offset))
			}
			spawnMonster(w, breed, pos, haste, a.Horde, a.Hero)
		},
	})
}
