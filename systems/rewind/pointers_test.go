package rewind_test

import (
	"container/list"
	"fmt"
	"log/slog"
	oldrand "math/rand"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

// put creates an entity with a value of a new component type.
func put[T any](w donburi.World, value T) *T {
	c := donburi.NewComponentType[T]()
	entry := w.Entry(w.Create(c))
	c.SetValue(entry, value)
	return c.Get(entry)
}

func TestWhatAPointerLeadsToGoesBack(t *testing.T) {
	type stats struct{ hits int }
	type heroData struct{ Stats *stats }
	w := donburi.NewWorld()
	hero := put(w, heroData{new(stats)})
	rig.Must(t, rewind.Check(w, 10, func(int) { hero.Stats.hits++ }))
	rig.Equal(t, "the hits", hero.Stats.hits, 10)
}

func TestTheStandardLibrarysPrivateStateGoesBack(t *testing.T) {
	type bagData struct {
		Dice  *oldrand.Rand
		Items *list.List
		Log   *slog.Logger
		File  *os.File
		Since time.Time
	}
	w := donburi.NewWorld()
	bag := put(w, bagData{oldrand.New(oldrand.NewSource(1)), list.New(), slog.Default(), os.Stdout, time.Now()})
	for i := range 1_000_000 {
		bag.Items.PushBack(i)
	}
	cp := take(t, w)
	play := func() string {
		bag.Items.MoveToFront(bag.Items.Back())
		return fmt.Sprint(bag.Dice.Int63(), bag.Items.Remove(bag.Items.Front()), bag.Items.Len())
	}
	first := play()
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the second play", play(), first)
}

func TestWhatCannotGoBackIsRefusedWithItsPath(t *testing.T) {
	type connection struct{ Out chan string }
	type counter struct{ n atomic.Int64 }
	type peer struct{ Link *connection }
	type lobbyData struct {
		Cache sync.Map
		Chat  strings.Builder
		Draft strings.Builder `toki:"-"`
	}
	type netData struct {
		Peers []*peer
		Extra any
	}
	w := donburi.NewWorld()
	net := put(w, netData{})
	cp := take(t, w)
	before := cp.Sum()
	net.Peers, net.Extra = []*peer{{}, {new(connection)}}, new(counter)
	rig.WantError(t, cp.Retake(), "netData.Peers[].Link", "rewind.Share[rewind_test.connection]", "rewind.Follow[rewind_test.connection]", "netData.Extra")
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the sum after a refusal", take(t, w).Sum(), before)

	net.Peers, net.Extra = []*peer{{new(connection)}}, new(counter)
	rewind.Share[connection](w)
	rewind.Follow[counter](w)
	rig.Must(t, cp.Retake())
	net.Extra.(*counter).n.Add(1)
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the counter", net.Extra.(*counter).n.Load(), 0)

	w.Create(donburi.NewComponentType[lobbyData]())
	err := cp.Retake()
	rig.WantError(t, err, "lobbyData.Chat", ".Cache.", `toki:"-"`)
	rig.Equal(t, "the tagged field is named", strings.Contains(err.Error(), "Draft"), false)
}

// The race detector is the judge of this one.
func TestRestoreLeavesAloneWhatOtherWorldsRead(t *testing.T) {
	type breed struct{ speed, spawned int }
	slime := &breed{speed: 3}
	w := donburi.NewWorld()
	put(w, slime)
	cp := take(t, w)
	var reader sync.WaitGroup
	reader.Go(func() { rig.Equal(t, "the speed", slime.speed, 3) })
	slime.spawned++
	rig.Must(t, cp.Restore())
	reader.Wait()
	rig.Equal(t, "what was changed", slime.spawned, 0)
}

func TestATimerInAFieldThatIsNotStateIsReported(t *testing.T) {
	g := rig.New(t)
	put(g.W, struct {
		Blink components.TimerData `toki:"-"`
	}{})
	g.Frame(ms)
	g.WantReport("Blink", "remove the tag")
}

func TestRestoringAfterAClockHasStoppedKeepsNothing(t *testing.T) {
	g := rig.New(t)
	child := systems.NewClock(g.W, components.Scaled)
	systems.After(g.W, ms, child.Stop)
	g.Frame(ms)
	cp := take(t, g.W)
	heapAfter := func(restores int) int64 {
		for range restores {
			rig.Must(t, cp.Restore())
			g.Frame(ms)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(10)
	if grown := heapAfter(4000) - before; grown > 100_000 {
		t.Errorf("4000 restores have kept %d bytes", grown)
	}
	runtime.KeepAlive(cp)
}

func TestACooldownOutsideTheWorldIsNotStuckAfterARestore(t *testing.T) {
	g := rig.New(t)
	cp := take(t, g.W)
	g.Frame(time.Minute)
	dash := components.Cooldown{Length: time.Second}
	dash.Start(g.Clock())
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the time left", dash.Left(), 0)
	rig.Equal(t, "Try", dash.Try(g.Clock()), true)
}

func TestStaticEntitiesComeBackInAnyOrderOfCheckpoints(t *testing.T) {
	g := rig.New(t)
	wall := donburi.NewTag().SetName("Wall")
	rewind.Static(g.W, wall)
	walls := g.W.CreateMany(3, wall, Health, components.Timer)
	components.Timer.SetValue(g.W.Entry(walls[2]), components.TimerData{Delay: time.Second})
	g.Frame(0)
	whole := take(t, g.W)
	Health.Get(g.W.Entry(walls[1])).Points = 5
	rig.Equal(t, "the sum after a static value has changed", take(t, g.W).Sum(), whole.Sum())
	g.W.Remove(walls[0])
	other := spawn(g.W, 9).Entity()
	g.Frame(2 * time.Second)
	broken := take(t, g.W)
	for range 2 {
		rig.Must(t, whole.Restore())
		g.Log("%v %v %v %v", g.W.Valid(walls[0]), g.W.Valid(other), Health.Get(g.W.Entry(walls[1])).Points, components.Timer.Get(g.W.Entry(walls[2])).Remaining())
		rig.Must(t, broken.Restore())
		g.Log("%v %v %v", g.W.Valid(walls[0]), g.W.Valid(other), components.Timer.Get(g.W.Entry(walls[2])).Done())
		g.Want("true false 5 1s false true true")
	}
}

func TestExcludeLeavesOtherPointersToItsTypeAlone(t *testing.T) {
	type offset struct{ X int }
	w := donburi.NewWorld()
	shake := donburi.NewComponentType[offset]()
	excluded := shake.Get(w.Entry(w.Create(shake)))
	rewind.Exclude(w, shake)
	homing := put(w, struct{ Target *offset }{new(offset)})
	cp := take(t, w)
	excluded.X, homing.Target.X = 5, 5
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the excluded value and the target", fmt.Sprint(excluded.X, homing.Target.X), "5 0")
}

type lazyName struct {
	once  sync.Once
	calls int
}

func (n *lazyName) String() string { n.once.Do(func() {}); return fmt.Sprint(n.calls) }

func TestShareAndFollowTakeAPointerTypeOrAnInterface(t *testing.T) {
	for name, c := range map[string]struct {
		rule func(donburi.World)
		want string
	}{
		"Share of a pointer":     {rewind.Share[*lazyName], "1"},
		"Share of an interface":  {rewind.Share[fmt.Stringer], "1"},
		"Follow of a pointer":    {rewind.Follow[*lazyName], "0"},
		"Follow of an interface": {rewind.Follow[fmt.Stringer], "0"},
		"the type's own rule":    {func(w donburi.World) { rewind.Follow[lazyName](w); rewind.Share[fmt.Stringer](w) }, "0"},
	} {
		w, label := donburi.NewWorld(), new(lazyName)
		put(w, struct{ Label fmt.Stringer }{label})
		_, err := rewind.Take(w)
		rig.WantError(t, err, "an interface", `toki:"-"`)
		c.rule(w)
		cp := take(t, w)
		label.calls++
		rig.Must(t, cp.Restore())
		rig.Equal(t, "the count after "+name, label.String(), c.want)
	}
}

func TestAStaticEntitysCooldownGoesBack(t *testing.T) {
	g := rig.New(t)
	spikes := donburi.NewComponentType[struct{ Rearm components.Cooldown }]()
	rewind.Static(g.W, spikes)
	trap := spikes.Get(g.W.Entry(g.W.Create(spikes)))
	trap.Rearm.SetRemaining(g.Clock(), time.Second)
	g.Run(400 * ms)
	cp := take(t, g.W)
	g.Run(time.Second)
	trap.Rearm.SetRemaining(g.Clock(), time.Second)
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the time left", trap.Rearm.Left(), 600*ms)
}

func TestARestoreDoesNotRepeatTheReportOfAType(t *testing.T) {
	g := rig.New(t)
	cp := take(t, g.W)
	volley := donburi.NewComponentType[struct{ Shots []components.TimerData }]()
	for range 3 {
		g.W.Create(volley)
		g.Frame(ms)
		rig.Must(t, cp.Restore())
	}
	g.WantReport("Shots[]", "slice")
}
