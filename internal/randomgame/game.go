package randomgame

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// Move is one thing that a game can do.
type Move struct {
	Name string
	do   func(g *game, d dice)
}

// Step is a move, with the seed of the dice that choose its arguments.
type Step struct {
	Move Move
	Seed uint64
}

// GoString keeps a step readable where a failing property prints its input.
func (s Step) GoString() string { return fmt.Sprintf("%q/%d", s.Move.Name, s.Seed) }

// game is a game under way.
type game struct {
	world   donburi.World
	config  systems.Config
	wall    time.Time
	clock   *components.Clock // that the story is told by
	phase   components.Phase
	steps   []Step // still to take
	outcome Outcome

	actors     map[reflect.Type]any // for each T, a []*actor[T]
	counts     map[string]int       // of the names given out, by kind, and of each listener's calls
	owners     []donburi.Entity
	ownerNames map[donburi.Entity]string
	removing   map[donburi.Entity]bool
	open       map[string]bool // states and windows
	baseline   int             // entities in the world before the first move
	down       bool            // from Shutdown to Setup

	roam *roamer // nil unless the game is a roaming game
}

// body is the game's own component.
var body = donburi.NewComponentType[int]()

var epoch = time.Date(2030, time.March, 30, 12, 0, 0, 0, time.UTC)

func newGame(config systems.Config, steps []Step) *game {
	g := &game{
		world:      donburi.NewWorld(),
		config:     config,
		wall:       epoch,
		steps:      steps,
		actors:     map[reflect.Type]any{},
		counts:     map[string]int{},
		ownerNames: map[donburi.Entity]string{donburi.Null: "nobody"},
		removing:   map[donburi.Entity]bool{},
		open:       map[string]bool{},
	}
	g.config.Now = func() time.Time { return g.wall }
	g.config.OnError = g.reported
	systems.Setup(g.world, g.config)
	g.clock = systems.Clock(g.world, components.Scaled)

	// donburi cannot Create with a layout that AddComponent or RemoveComponent made first.
	g.world.Remove(g.world.Create(body))
	for _, c := range []donburi.IComponentType{components.Timer, components.StateEvents, components.Listener, components.Coroutine, components.Tween, creature} {
		g.world.Remove(g.world.Create(body, c))
	}

	events.TimerFired.Subscribe(g.world, func(_ donburi.World, f components.Firing) {
		g.note("published: firing %d of %v", f.N, f.Data)
	})
	events.StateEvent.Subscribe(g.world, func(_ donburi.World, e components.StateEvent) {
		g.note("published: %s in %q", stateEventNames[e.Kind], e.State)
	})
	scored.ProcessEvents(g.world) // makes its bus, so that the baseline counts it
	g.baseline = g.world.Len()
	return g
}

// begin starts what keeps a game going when its own moves have started nothing.
func (g *game) begin() {
	events.Listen(g.world, events.CoroutineEnded, func(e components.CoroutineEnd) {
		g.act("%q of %s ends with %s", e.Name, g.ownerNames[e.Owner], describeError(e.Err))
	})
	systems.StartTimer(g.world, components.TimerData{
		Interval: 50 * ms, Immediate: true, Clock: g.clock.ID(), Phase: g.phase, Data: "the beat",
		OnFire: func(donburi.World, components.Firing) { g.act("the beat") },
	})
}

// act is the body of every callback: it tells of the call, and takes the next few steps.
func (g *game) act(format string, args ...any) {
	g.note(format, args...)
	g.takeSteps()
}

func (g *game) takeSteps() {
	for len(g.steps) > 0 {
		step := g.steps[0]
		g.steps = g.steps[1:]
		d := newDice(step.Seed)
		last := d.oneIn(2)
		g.note("  > %s", step.Move.Name)
		step.Move.do(g, d)
		if last {
			return
		}
	}
}

func (g *game) reported(err error) {
	g.outcome.Errors = append(g.outcome.Errors, err)
	if g.roams() { // when a panic is reported depends on where frames fall
		g.note("reported: %s", describeError(err))
	}
}

// survive calls fn as a game does that catches panics, and reports whether Explode cut it short.
func (g *game) survive(fn func()) (exploded bool) {
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		exploded = strings.Contains(fmt.Sprint(value), explosion)
		if !exploded {
			g.note("an unexpected panic")
			g.fault("panic: %v\n%s", value, debug.Stack())
		}
	}()
	fn()
	return false
}

// finish shuts the world down, and counts what is left.
func (g *game) finish() Outcome {
	g.steps = nil
	g.survive(g.shutDown)
	for name := range g.open {
		g.outcome.Unclosed = append(g.outcome.Unclosed, name)
	}
	slices.Sort(g.outcome.Unclosed)
	g.survive(func() {
		for _, e := range g.owners {
			g.world.Remove(e)
		}
		systems.AdvanceBy(g.world, 0)
	})
	g.outcome.Leaked = g.world.Len() - g.baseline
	return g.outcome
}
