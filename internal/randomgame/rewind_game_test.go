package randomgame

import (
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
)

// rewindable are the moves that keep all their state in the game, and none in a variable of a closure.
var rewindable = slices.Concat(
	[]Move{startTimer, startTimer, putTimer, steerTimer, steerTimer, steerTimer, steerTimersByTag, hurryTimer},
	[]Move{editTimer, useHelper, continueTimer, findTimer, steerNewTimer, tryCooldown},
	[]Move{putTable, steerTable, steerTable, steerTable, syncTable, steerNewTable},
	[]Move{addListener, steerListener},
	[]Move{listenToName, listenToType, steerSubscription, sendEvent, sendEvent, publishScore, processAllEvents},
	[]Move{createOwner, removeOwner, removeOwner, changeOwner},
	[]Move{makeClock, steerClock, moveTimer, pauseForMenu},
	onCopyableKinds(rewriteComponent, anyKind.rewrite),
	onCopyableKinds(addComponent, anyKind.add),
	onCopyableKinds(replaceComponent, anyKind.replace),
	onCopyableKinds(writeBackCopy, anyKind.writeBack),
	onCopyableKinds(keepCopy, anyKind.keep),
	onCopyableKinds(copyToAnotherEntity, anyKind.duplicate),
	[]Move{explodeRarely, inspect, setUpAgain},
	fieldMoves, graphMoves,
	transitionMoves, unrulyTransitionMoves,
	scalingMoves, unrulyScalingMoves,
	[]Move{startTween, putTween, steerTween, steerTween, steerTweenLater, readVariables, stopTweensByTag}, unrulyTweenMoves,
	calendarMoves, []Move{startScheduledTimer},
)

// mispredictable are the moves of a frame that is sure to be undone.
var mispredictable = slices.Concat(rewindable, slices.Repeat(
	[]Move{startCoroutine, startCoroutine, steerCoroutine, steerNewCoroutine, waitForRun, tweenInCoroutine}, 3))

func onCopyableKinds(like Move, do func(anyKind, *game, dice)) []Move {
	return []Move{{like.Name, func(g *game, d dice) {
		do(pick[anyKind](d, timers, timers, tables, tables, tweens, listeners), g, d)
	}}}
}

var publishScore = Move{"publish a score, and leave it queued", func(g *game, d dice) {
	scored.Publish(g.world, score{d.below(100)})
}}

var processAllEvents = Move{"have the loop call ProcessAllEvents", func(g *game, _ dice) {
	g.inFrames(1, func() { devents.ProcessAllEvents(g.world) })
}}

// self holds the game itself, so that its handles, names and plans go back with its world.
var self = donburi.NewComponentType[struct{ *game }]().SetName("self")

// newRewindableGame returns a game on all clocks and phases. No real time passes in it.
func newRewindableGame(seed uint64) *game {
	d := newDice(seed)
	g := newGame(systems.Config{Recover: d.oneIn(2), TPS: pick(d, 20, 60), FixedRate: pick(d, 0, 25, 64)}, nil)
	g.roam = &roamer{planned: map[int][]func(){}, cooldown: components.Cooldown{Length: d.duration()}}
	g.counts["loop"] = d.below(3)
	w := g.world
	self.Get(w.Entry(w.Create(self))).game = g
	declareLayouts(w, []donburi.IComponentType{body},
		components.Timer, components.StateEvents, components.Listener, components.Coroutine, components.Tween, creature)

	declareLayouts(w, []donburi.IComponentType{body, nest},
		components.Timer, components.StateEvents, components.Listener, components.Coroutine, components.Tween)
	if d.oneIn(3) {
		g.loadTimers(d)
	}
	if d.oneIn(4) {
		for i := range 200 { // enough for a queue to use its wheel
			systems.Every(w, time.Duration(40+i%50)*7*ms, func() { g.note("one of a crowd fires: %d", i) })
		}
	}
	g.begin()
	return g
}

func declareLayouts(w donburi.World, with []donburi.IComponentType, optional ...donburi.IComponentType) {
	rewind.DeclareLayout(w, with...)
	for i, c := range optional {
		declareLayouts(w, append(slices.Clone(with), c), optional[i+1:]...)
	}
}

// playTurn plays a frame, or one phase of one, and returns its story. Moves are made before, in and
// after it, so that a checkpoint finds values that wait for pickup, and jobs that wait for a run.
func (g *game) playTurn(input uint64, moves []Move) Story {
	d := newDice(input)
	g.steps = make([]Step, d.below(16))
	for i := range g.steps {
		g.steps[i] = Step{pick(d, moves...), d.source.Uint64()}
	}
	for _, fn := range g.roam.planned[g.roam.frame] {
		g.survive(fn)
	}
	g.survive(g.takeSteps)
	dt := pick(d, 0, ms, time.Second/60, 20*ms, 50*ms, 70*ms, 300*ms)
	g.runUntilCalm(func() {
		switch g.counts["loop"] {
		case 0:
			systems.AdvanceBy(g.world, dt)
		case 1:
			systems.Advance(g.world)
		default:
			systems.RunPhase(g.world, components.Phase(g.roam.frame%3))
		}
	})
	g.roam.frame++
	exploded := d.oneIn(2) && g.survive(g.takeSteps)
	for exploded || len(g.outcome.Faults) > 0 { // misuse panics too, as on an Interval beside a Schedule
		g.outcome.Faults = nil
		exploded = g.survive(func() { systems.Advance(g.world) })
	}
	g.tellChanges()
	g.note("the variables are %v", *variablesOf(g))
	for _, archetype := range g.world.Archetypes() {
		if archetype.Count() > 0 {
			g.note("entities %d", archetype.Entities())
		}
	}
	story := g.outcome.Story
	g.outcome = Outcome{}
	return story
}
