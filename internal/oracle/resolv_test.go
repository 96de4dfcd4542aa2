package oracle_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/solarlune/resolv"
	"github.com/yohamta/donburi"
)

// A small game on a collision library: balls bounce among walls, and score when they meet.

type ballData struct {
	DX, DY float64
	Score  int
	Kick   components.TimerData
}

var (
	object = donburi.NewComponentType[struct{ *resolv.Object }]().SetName("Object")
	ball   = donburi.NewComponentType[ballData]()
	wall   = donburi.NewTag().SetName("Wall")
	dice   = donburi.NewComponentType[*rand.Rand]().SetName("Dice")
)

type court struct {
	w     donburi.World
	space *resolv.Space
}

const cell = 16

// newCourt builds a pen for the balls, and the other walls beyond it.
func newCourt(walls int) court {
	c := court{donburi.NewWorld(), resolv.NewSpace(200*cell, (walls/100+20)*cell, cell, cell)}
	systems.Setup(c.w, systems.Config{TPS: 60})
	dice.SetValue(c.w.Entry(c.w.Create(dice)), rand.New(rand.NewPCG(1, 2)))
	add := func(x, y, w, h float64, tag string, with donburi.IComponentType) *donburi.Entry {
		entry, o := c.w.Entry(c.w.Create(object, with)), resolv.NewObject(x, y, w, h, tag)
		o.Data = entry
		object.Get(entry).Object = o
		c.space.Add(o)
		return entry
	}
	for _, r := range [][4]float64{{0, 0, 12, 1}, {0, 11, 12, 1}, {0, 0, 1, 12}, {11, 0, 1, 12}} {
		add(r[0]*cell, r[1]*cell, r[2]*cell, r[3]*cell, "wall", wall)
	}
	for i := range walls - 4 {
		add(float64(i%100*2*cell), float64((14+i/100)*cell), cell, cell, "wall", wall)
	}
	for i := range 8 {
		ball.SetValue(add(float64(24+i*18), float64(30+i*15), 6, 6, "ball", ball), ballData{
			Kick: components.TimerData{Interval: 700 * time.Millisecond, Immediate: true, OnFire: kick},
		})
	}
	return c
}

func kick(w donburi.World, f components.Firing) {
	b, random := ball.Get(w.Entry(f.Owner)), dice.GetValue(dice.MustFirst(w))
	b.DX, b.DY = 6*random.Float64()-3, 6*random.Float64()-3
}

func (c court) frame() {
	systems.Advance(c.w)
	for entry := range ball.Iter(c.w) {
		b, o := ball.Get(entry), object.Get(entry)
		if o.Check(b.DX, 0, "wall") != nil {
			b.DX = -b.DX
		} else if o.Check(0, b.DY, "wall") != nil {
			b.DY = -b.DY
		} else {
			o.X, o.Y = o.X+b.DX, o.Y+b.DY
		}
		if hit := o.Check(0, 0, "ball"); hit != nil { // which comes first depends on the order in a cell
			ball.Get(hit.Objects[0].Data.(*donburi.Entry)).Score++
		}
		o.Update()
	}
}

func (c court) play(frames int) (story []string) {
	for range frames {
		c.frame()
		for entry := range ball.Iter(c.w) {
			story = append(story, fmt.Sprint(object.Get(entry).X, object.Get(entry).Y, ball.Get(entry).Score))
		}
	}
	return story
}

func (c court) leaveTheSpaceOut() {
	w := c.w
	rewind.Static(w, wall)
	rewind.Share[resolv.Space](w)
	rewind.Share[resolv.Cell](w)
}

// restoreAroundTheSpace puts the balls back in their cells in the order in which each frame leaves them.
func (c court) restoreAroundTheSpace(checkpoint *rewind.Checkpoint) error {
	w, space := c.w, c.space
	ball.Each(w, func(e *donburi.Entry) { space.Remove(object.Get(e).Object) })
	err := checkpoint.Restore()
	ball.Each(w, func(e *donburi.Entry) { object.Get(e).Update() })
	return err
}

// takeAndWeigh returns a checkpoint, and how much the heap has grown for it.
func takeAndWeigh(t *testing.T, w donburi.World) (*rewind.Checkpoint, uint64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	checkpoint, err := rewind.Take(w)
	if err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	return checkpoint, after.HeapAlloc - before.HeapAlloc
}

func wantReplays(t *testing.T, c court, restore func() error, want []string) {
	t.Helper()
	for range 4 {
		if !slices.Equal(c.play(600), want) {
			t.Fatal("the game went differently from one that was never rewound")
		}
		if err := restore(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAGameOnResolvReplaysWithNoSettings(t *testing.T) {
	c, straight := newCourt(100), newCourt(100)
	c.play(90)
	straight.play(90)
	checkpoint, _ := takeAndWeigh(t, c.w)
	wantReplays(t, c, checkpoint.Restore, straight.play(600))
	if ball.Get(ball.MustFirst(straight.w)).Score == 0 {
		t.Error("the first ball never met another")
	}
	if err := rewind.Check(c.w, 60, func(int) { c.frame() }); err != nil {
		t.Error(err)
	}
}

func TestALargeLevelReplaysWithItsSpaceLeftOut(t *testing.T) {
	c, straight := newCourt(10_000), newCourt(10_000)
	c.leaveTheSpaceOut()
	c.play(90)
	straight.play(90)
	_, whole := takeAndWeigh(t, straight.w)
	checkpoint, first := takeAndWeigh(t, c.w)
	_, further := takeAndWeigh(t, c.w)
	t.Logf("a checkpoint takes %d bytes; with the space left out the first takes %d, and each further one %d", whole, first, further)
	if first > whole/10 {
		t.Errorf("a checkpoint takes %d bytes, which is over a tenth of %d", first, whole)
	}
	wantReplays(t, c, func() error { return c.restoreAroundTheSpace(checkpoint) }, straight.play(600))
}
