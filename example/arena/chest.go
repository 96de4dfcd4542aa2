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

// chestKind is what sets one chest apart from another.
type chestKind struct {
	pos                     Vec
	lock                    components.TimerData // runs from the opening until it is full again
	opened, counting, ready string               // its events
}

var quickChest = chestKind{
	pos:    Vec{X: Width / 2, Y: 84},
	lock:   components.TimerData{Key: "chest", Tag: "chest", Clock: components.Wall, Delay: ChestRefill},
	opened: ChestOpened, counting: ChestCounting, ready: ChestReady,
}

// chestTag names a chest in the inspector.
var chestTag = donburi.NewTag("Chest")

var chestMoves = []components.Transition{{From: []string{"open"}, To: "closed", AtEnd: true}}

// Chest is full unless its timer is counting. A finished timer leaves the save, so there is nothing
// else to store.
type Chest struct {
	Body *BodyData

	kind  chestKind
	world donburi.World
	anim  *components.StateEventsData
}

func newChest(w donburi.World, hero *Hero, kind chestKind) *Chest {
	e := newFigure(w, art.Chest, "ready", kind.pos, systems.Clock(w, components.Scaled), chestTag)
	c := &Chest{Body: Body.Get(e), kind: kind, world: w, anim: components.StateEvents.Get(e)}
	c.anim.Transitions = chestMoves
	systems.OnFixedUpdate(w, func(time.Duration) {
		if c.anim.State() == "ready" && hero.Alive() && hero.Body.Pos.Distance(kind.pos) < 22 {
			c.anim.Play("open")
			events.Emit(w, kind.opened, kind.pos)
			c.count()
		}
	})
	return c
}

// Persist loads the chests from s, and saves them there from now on. If the save cannot be read, it
// returns the error, leaves the save as it is, and the chests work without one.
func (a *Arena) Persist(s systems.Store) error {
	if err := systems.Persist(a.World, s); err != nil {
		return err
	}
	a.Chest.followSave()
	a.Gift.followSave()
	return nil
}

// Reload reads the save again, since another tab may have looted the chests.
func (a *Arena) Reload() error {
	if err := systems.Reload(a.World); err != nil {
		return err
	}
	a.Chest.followSave()
	a.Gift.followSave()
	return nil
}

func (c *Chest) followSave() {
	if systems.FindTimer(c.world, c.kind.lock.Key) != nil {
		c.anim.Play("closed")
		c.count()
	} else if c.anim.State() != "ready" {
		c.fill()
	}
}

func (c *Chest) fill() {
	c.anim.Play("ready")
	events.Emit(c.world, c.kind.ready, c.Body.Pos)
}

// count goes on from the saved time if there is one, and otherwise starts from the top.
func (c *Chest) count() {
	lock := c.kind.lock
	lock.OnFire = func(donburi.World, components.Firing) { c.fill() }
	systems.ContinueTimer(c.world, lock)
	events.Emit(c.world, c.kind.counting, c.Remaining())
}

// Remaining returns the time until the chest is full, or 0 if it is.
func (c *Chest) Remaining() time.Duration {
	return systems.FindTimer(c.world, c.kind.lock.Key).Remaining() // a nil timer has none
}
