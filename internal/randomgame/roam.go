package randomgame

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi/ecs"
)

// roamer is what a game keeps only when it is a roaming game.
type roamer struct {
	ecs      *ecs.ECS // nil on a bare world
	frame    int      // frames completed
	watched  []*watch
	planned  map[int][]func() // for the game's loop to call, by frame
	cooldown components.Cooldown
}

// watch is the getters of one handle, which are told after each frame in which they changed.
type watch struct {
	read func() string
	last string
}

const (
	roamFrames  = 36
	mostWatched = 16
)

// Roam plays the game of a seed, on all clocks and phases. Its story depends on nothing else.
func Roam(seed uint64) Outcome {
	d := newDice(seed)
	steps := make([]Step, pick(d, 20, 60, 150, 250))
	for i := range steps {
		steps[i] = Step{pick(d, roaming...), d.source.Uint64()}
	}
	g := newGame(systems.Config{Recover: d.oneIn(2), TPS: pick(d, 0, 0, 20, 60), FixedRate: pick(d, 0, 0, 25, 50)}, steps)
	g.roam = &roamer{planned: map[int][]func(){}, cooldown: components.Cooldown{Length: d.duration()}}
	if d.oneIn(3) {
		g.config.Remove = g.removeForDespawn
	}
	systems.Setup(g.world, g.config)
	g.note("Recover %v, TPS %d, FixedRate %d", g.config.Recover, g.config.TPS, g.config.FixedRate)
	runFrame := g.chooseLoop(d)
	if d.oneIn(3) {
		g.loadTimers(d)
	}
	g.begin()
	for range roamFrames {
		g.betweenFrames(d)
		g.playFrame(runFrame, pick(d, 0, ms, time.Second/60, time.Second/60, 20*ms, 50*ms, 70*ms, 300*ms))
		g.tellChanges()
	}
	outcome := g.finish()
	if len(outcome.Unclosed) > 0 {
		outcome.Story = append(outcome.Story, fmt.Sprint("never closed: ", outcome.Unclosed))
	}
	return outcome
}

func (g *game) roams() bool { return g.roam != nil }

// chooseLoop returns one of the ways to run a frame.
func (g *game) chooseLoop(d dice) (runFrame func(dt time.Duration)) {
	byLength := func() {
		runFrame = func(dt time.Duration) { systems.AdvanceBy(g.world, dt) }
	}
	g.choose(d, "the loop",
		option{"AdvanceBy", byLength},
		option{"AdvanceBy", byLength},
		option{"Advance", func() {
			runFrame = func(time.Duration) { systems.Advance(g.world) }
		}},
		option{"RunFor", func() {
			runFrame = func(time.Duration) { systems.RunFor(g.world, ms) }
		}},
		option{"RunPhase for update, late update and fixed update", func() {
			runFrame = func(time.Duration) {
				systems.RunPhase(g.world, components.Update)
				systems.RunPhase(g.world, components.LateUpdate)
				systems.RunPhase(g.world, components.FixedUpdate)
			}
		}},
		option{"Install", func() {
			g.roam.ecs = ecs.NewECS(g.world)
			own := systems.WhileRunning(components.Scaled, func(*ecs.ECS) { g.act("the game's own system") })
			systems.Install(g.roam.ecs, g.config, own)
			runFrame = func(time.Duration) { g.roam.ecs.Update() }
		}},
	)
	return runFrame
}

func (g *game) betweenFrames(d dice) {
	t := g.roam
	if g.down && d.oneIn(2) {
		g.runUntilCalm(func() { systems.AdvanceBy(g.world, 0) })
		g.note("Setup")
		systems.Setup(g.world, g.config)
		g.down = false
		g.begin()
	}
	for _, fn := range t.planned[t.frame] {
		g.survive(fn)
	}
	if d.oneIn(2) && g.survive(g.takeSteps) {
		g.note("the loop catches a panic")
	}
}

func (g *game) playFrame(runFrame func(time.Duration), dt time.Duration) {
	t := g.roam
	g.note("frame %d, after %v", t.frame, dt)
	g.wall = g.wall.Add(dt)
	g.runUntilCalm(func() { runFrame(dt) })
	t.frame++
}

// runUntilCalm runs frames until one is not cut short by a panic.
func (g *game) runUntilCalm(runFrame func()) {
	for g.survive(runFrame) {
		g.note("the loop catches a panic")
	}
}

// inFrames has the game's loop call fn once n more frames are complete.
func (g *game) inFrames(n int, fn func()) {
	due := g.roam.frame + n
	g.roam.planned[due] = append(g.roam.planned[due], fn)
}

func (g *game) tellChanges() {
	watched := g.roam.watched
	for _, w := range watched[max(len(watched)-mostWatched, 0):] {
		now := w.read()
		if now != w.last {
			g.note("    %s", now)
			w.last = now
		}
	}
}
