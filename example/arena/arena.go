package arena

import (
	"math/rand/v2"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// Options is how an Arena is set up.
type Options struct {
	Config        systems.Config
	Seed          uint64
	SkipOpening   bool
	WaitForPlayer bool // hold the first wave back until the player acts
	CanQuit       bool // a page in a browser has nothing to quit to
}

// Arena is one run of the game, in a world of its own. Its fields are there to be drawn.
type Arena struct {
	World         donburi.World
	Action, Horde *components.Clock

	Hero       *Hero
	BulletTime *BulletTime
	Chest      *Chest
	Gift       *Chest
	Purse      *Purse
	Quest      *Quest
	Camera     *Camera
	Stage      Stage
	Banner     Banner
	Menu       Menu
	Record     Record
	Wave       int
	Waiting    bool  // for the player, before the first wave
	Input      Input // of this frame

	ecs *ecs.ECS
}

// New makes a world and starts the opening. Call Shutdown when the Arena is dropped.
func New(opts Options) *Arena {
	w := donburi.NewWorld()
	a := &Arena{World: w, ecs: ecs.NewECS(w)}
	// The input is read ahead of toki's systems, so that this frame's fixed steps act on them.
	a.ecs.AddSystem(a.steerMenu).AddSystem(systems.WhileRunning(components.Scaled, a.steerHero))
	systems.Install(a.ecs, opts.Config)
	a.Action = systems.NewClock(w, components.Scaled).Named("Action")
	a.Horde = systems.NewClock(w, a.Action.ID()).Named("Horde")

	a.Hero = newHero(w, a.Action)
	a.BulletTime = newBulletTime(w, a.Action, a.Horde)
	a.Chest = newChest(w, a.Hero, quickChest)
	a.Gift = newChest(w, a.Hero, dailyGift)
	a.Camera = newCamera(w, a.Hero.Body)
	addHitStop(w, a.Action)

	// Each of these hears MonsterDead, and knows nothing of the others.
	a.Purse = addRewards(w, a.Hero)
	a.Quest = addQuest(w)
	addEffects(w)

	a.keepRecord()
	a.addBanners()
	a.addMenus(opts.CanQuit)
	a.startWaves(rand.New(rand.NewPCG(opts.Seed, 0)), opts.WaitForPlayer)
	a.startOpening(opts.SkipOpening)
	return a
}

// Update runs one frame.
func (a *Arena) Update(in Input) {
	a.Input = in
	a.ecs.Update()
}

// Shutdown saves the chests and ends all that runs in the world.
func (a *Arena) Shutdown() error { return systems.Shutdown(a.World) }

func (a *Arena) steerHero(*ecs.ECS) {
	if !a.Stage.Fighting || !a.Hero.Alive() {
		return
	}
	a.Hero.steer(a.Input)
	if a.Input.Slow {
		a.BulletTime.try()
	}
}
