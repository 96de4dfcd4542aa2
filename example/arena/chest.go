package arena

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/art"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// ChestRefill is how long an opened chest stays locked, in the real world's time.
const ChestRefill = 3 * time.Minute

const chestKey = "chest"

// Chest is full unless its timer is counting. A finished timer leaves the save, so there is nothing
// else to store.
type Chest struct {
	Body *BodyData

	world donburi.World
	anim  *components.StateEventsData
}

func newChest(w donburi.World, hero *Hero) *Chest {
	e := newFigure(w, art.Chest, "ready", Vec{X: Width / 2, Y: 84}, systems.Clock(w, components.Scaled))
	c := &Chest{Body: Body.Get(e), world: w, anim: components.StateEvents.Get(e)}
	c.anim.OnEvent = func(_ donburi.World, ev components.StateEvent) {
		if ev.Kind == components.StateFinished && ev.State == "open" {
			c.anim.Play("closed")
		}
	}
	systems.OnFixedUpdate(w, func(time.Duration) {
		if c.anim.State() == "ready" && hero.Alive() && hero.Body.Pos.Distance(c.Body.Pos) < 22 {
			c.anim.Play("open")
			events.Emit(w, ChestOpened, c.Body.Pos)
			c.count()
		}
	})
	return c
}

// Persist loads the chest from s, and saves it there from now on. If the save cannot be read, it
// returns the error, leaves the save as it is, and the chest works without one.
func (c *Chest) Persist(s systems.Store) error {
	if err := systems.Persist(c.world, s); err != nil {
		return err
	}
	if systems.FindTimer(c.world, chestKey) != nil {
		c.anim.Play("closed")
		c.count()
	}
	return nil
}

// count goes on from the saved time if there is one, and otherwise starts from the top.
func (c *Chest) count() {
	systems.ContinueTimer(c.world, components.TimerData{
		Key: chestKey, Tag: "chest", Clock: components.Wall, Delay: ChestRefill,
		OnFire: func(w donburi.World, _ components.Firing) {
			c.anim.Play("ready")
			events.Emit(w, ChestReady, c.Body.Pos)
		},
	})
	events.Emit(c.world, ChestCounting, c.Remaining())
}

// Remaining returns the time until the chest is full, or 0 if it is.
func (c *Chest) Remaining() time.Duration {
	if t := systems.FindTimer(c.world, chestKey); t != nil {
		return t.Remaining()
	}
	return 0
}
