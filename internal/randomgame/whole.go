package randomgame

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
	"github.com/yohamta/donburi/features/transform"
)

// Whole is a game that keeps all of its state in its world, and names its functions, so that rewind.Save can save it.
// It has every kind of component but coroutines.
type Whole struct {
	World   donburi.World
	Story   Story
	Outside *float64 // a variable with a name, which is not saved
	Passive bool     // its callbacks do not look into the world, which may be damaged

	rate  int
	wall  time.Time
	calls wholeCalls
}

// director is the one component with a Whole's dice and handles.
type director struct {
	Dice     *rand.PCG
	Frame    int
	Pawns    []*donburi.Entry
	Graves   []*pawn // all that there have been, since tweens may still move them
	Clocks   []*components.Clock
	Scalings []*components.Scaling
	Timers   []*components.TimerData
	Tables   []*components.StateEventsData
	Tweens   []*components.TweenData
	Hooks    []*components.FrameCallback
	Stoppers []stopper
	Copy     pawn // of one, for writing back later
	CopyOf   *donburi.Entry
}

type stopper interface{ Stop() }

var (
	directorType = donburi.NewComponentType[director]()
	pawnType     = donburi.NewComponentType[pawn]()
	marked       = donburi.NewTag("Marked")
	shouted      = devents.NewEventType[shout]()
)

type shout struct {
	By   *donburi.Entry
	Loud int
}

// NewWhole sets a game up, with frames at a rate, on a device whose clock shows a time.
func NewWhole(seed uint64, rate int, wall time.Time) *Whole {
	g := &Whole{World: donburi.NewWorld(), rate: rate, wall: wall, Outside: new(float64)}
	w := g.World
	systems.Setup(w, systems.Config{
		TPS: rate, FixedRate: 50, Now: func() time.Time { return g.wall },
		OnError: func(error) { g.note("an error is reported") },
	})
	g.nameCalls()
	rewind.Register(w, shout{}, components.ListenerData{}, components.EventListenerData{})
	rewind.DeclareEvent(w, shouted)
	for _, extra := range [][]donburi.IComponentType{nil, {marked}} {
		rewind.DeclareLayout(w, append(extra, pawnType, transform.Transform)...)
	}
	w.Create(directorType)
	g.director().Dice = rand.NewPCG(seed, 1)

	events.Listen(w, events.TimerFired, func(f components.Firing) { g.note("published: firing %d of %v", f.N, f.Owner) })
	events.On(w, "x", func(s shout) { g.note("the program hears x, %d", s.Loud) })
	systems.OnFixedUpdate(w, func(time.Duration) { g.act(4, "a fixed step") })
	systems.AddListener(w, components.ListenerData{Order: 1, OnLateUpdate: func(donburi.World, components.Tick) { g.act(2, "the program's late update") }})
	return g
}

func (g *Whole) director() *director { return directorType.Get(directorType.MustFirst(g.World)) }

func (g *Whole) note(format string, args ...any) {
	g.Story = append(g.Story, fmt.Sprint(systems.Clock(g.World, components.Scaled).Now(), " ", fmt.Sprintf(format, args...)))
}

// act tells of a call, and makes a move once in n times.
func (g *Whole) act(n int, format string, args ...any) {
	if g.note(format, args...); g.Passive {
		return
	}
	if d := (dice{g.director().Dice}); d.oneIn(n) {
		g.move(d)
	}
}

// PartsOfFrame is how many calls of Step make a frame.
const PartsOfFrame = 4

// Step plays a part of a frame: the game's own work, or one of the systems.
func (g *Whole) Step() {
	dir := g.director()
	part := dir.Frame % PartsOfFrame
	dir.Frame++
	if part == 1 {
		g.wall = g.wall.Add(time.Second / time.Duration(g.rate))
	}
	if part > 0 {
		systems.RunPhase(g.World, [...]components.Phase{components.FixedUpdate, components.Update, components.LateUpdate}[part-1])
	} else if (dice{dir.Dice}).oneIn(2) {
		devents.ProcessAllEvents(g.World)
	}
	for d := (dice{dir.Dice}); !d.oneIn(2); {
		g.move(d)
	}
	g.tell()
}

// Sum returns that of a checkpoint of the game.
func (g *Whole) Sum() (uint64, error) {
	cp, err := rewind.Take(g.World)
	if err != nil {
		return 0, err
	}
	return cp.Sum(), nil
}

// Reload saves the game, and returns one that has loaded that: in a new world, in one that has played another game,
// or in its own. It is an error if that has another sum, or gives other bytes.
func (g *Whole) Reload(seed uint64) (*Whole, error) {
	data, err := rewind.Save(g.World)
	if err != nil {
		return nil, err
	}
	sum, err := g.Sum()
	if err != nil {
		return nil, err
	}
	d, next, story, wall, outside := newDice(seed), g, g.Story, g.wall, *g.Outside
	if betweenFrames := g.director().Frame%PartsOfFrame <= 1; !betweenFrames || !d.oneIn(3) {
		next = NewWhole(seed, g.rate, g.wall)
		if frames := d.below(10); betweenFrames {
			next = NewWhole(seed, g.rate, g.wall.Add(-time.Second/time.Duration(g.rate)*time.Duration(frames)))
			for range frames * PartsOfFrame {
				next.Step()
			}
		}
	}
	if err := rewind.Load(next.World, data); err != nil {
		return nil, err
	}
	next.Story, next.wall, *next.Outside = story, wall, outside
	if again, err := rewind.Save(next.World); err != nil || !bytes.Equal(again, data) {
		return nil, cmp.Or(err, errors.New("the loaded world is saved differently: "+firstDifference(data, again)))
	}
	if again, err := next.Sum(); err != nil || again != sum {
		return nil, cmp.Or(err, errors.New("the loaded world has another sum"))
	}
	return next, nil
}

func firstDifference(a, b []byte) string {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return fmt.Sprintf("\n%s\n%s", a[max(i-200, 0):min(i+100, len(a))], b[max(i-200, 0):min(i+100, len(b))])
}
