package rewind_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"
)

type (
	HealthData struct{ Points int }
	HitboxData struct{ hit map[donburi.Entity]bool }
	SpriteData struct{ Frame int }
	DiceData   struct{ *rand.Rand }
	Damage     struct{ Amounts []int }
)

func (h HealthData) Order() int { return h.Points }

var (
	Health = donburi.NewComponentType[HealthData]()
	Hitbox = donburi.NewComponentType[HitboxData]()
	Sprite = donburi.NewComponentType[SpriteData]()
	Dice   = donburi.NewComponentType[DiceData]()
	Enemy  = donburi.NewTag("Enemy")
	Hurt   = events.NewEventType[Damage]()
)

func take(t rig.T, w donburi.World) *rewind.Checkpoint {
	t.Helper()
	cp, err := rewind.Take(w)
	rig.Must(t, err)
	return cp
}

func spawn(w donburi.World, points int, others ...donburi.IComponentType) *donburi.Entry {
	entry := w.Entry(w.Create(append(others, Health)...))
	Health.Get(entry).Points = points
	return entry
}

// healths lists ids and points in query order.
func healths(w donburi.World) (text string) {
	for entry := range Health.Iter(w) {
		text += fmt.Sprintf("%d:%d ", entry.Id(), Health.Get(entry).Points)
	}
	return text
}

func TestARemovedEntityComesBackOverTheOneThatTookItsID(t *testing.T) {
	w := donburi.NewWorld()
	entry := spawn(w, 7)
	old, pointer := entry.Entity(), Health.Get(entry)
	cp := take(t, w)
	pointer.Points = 0
	w.Remove(old)
	newcomer, extra := w.Create(Sprite), w.Create(Sprite)
	rig.Equal(t, "the newcomer's id", newcomer.Id(), old.Id())

	rig.Must(t, cp.Restore())
	rig.Equal(t, "the entry's entity", entry.Entity(), old)
	rig.Equal(t, "the pointer", Health.Get(entry), pointer)
	rig.Equal(t, "the points", pointer.Points, 7)
	rig.Equal(t, "validity", fmt.Sprint(entry.Valid(), w.Valid(newcomer), w.Valid(extra), w.Len()), "true false false 1")
}

func TestAMispredictedSpawnLeavesNoTrace(t *testing.T) {
	var seen [2]string
	for peer := range seen {
		w := donburi.NewWorld()
		rewind.DeclareLayout(w, Health, Enemy)
		rewind.DeclareLayout(w, Health, Sprite)
		spawn(w, 1)
		if peer == 1 {
			cp := take(t, w)
			spawn(w, 9, Sprite)
			spawn(w, 9, Hitbox)
			Hurt.Publish(w, Damage{})
			rig.Must(t, cp.Restore())
		}
		spawn(w, 2, Enemy)
		spawn(w, 3, Sprite)
		seen[peer] = fmt.Sprint(healths(w), take(t, w).Sum())
	}
	rig.Equal(t, "the peer that rolled back", seen[1], seen[0])
}

func TestHitboxesStillShareTheirMap(t *testing.T) {
	w := donburi.NewWorld()
	a, b := spawn(w, 0, Hitbox), spawn(w, 0, Hitbox)
	shared := map[donburi.Entity]bool{a.Entity(): true}
	Hitbox.Get(a).hit = shared
	Hitbox.Get(b).hit = shared
	cp := take(t, w)
	shared[b.Entity()] = true
	Hitbox.Get(b).hit = nil
	rig.Must(t, cp.Restore())
	rig.Equal(t, "who was hit", fmt.Sprint(len(shared), shared[a.Entity()]), "1 true")
	clear(Hitbox.Get(a).hit)
	rig.Equal(t, "the other's", Hitbox.Get(b).hit != nil && len(Hitbox.Get(b).hit) == 0, true)
}

func TestAHierarchyWorksAgain(t *testing.T) {
	w := donburi.NewWorld()
	parent := w.Entry(w.Create(transform.Transform))
	var children []*donburi.Entry
	for range 2 {
		child := w.Entry(w.Create(transform.Transform))
		transform.AppendChild(parent, child, false)
		children = append(children, child)
	}
	cp := take(t, w)
	transform.RemoveRecursive(parent)
	w.CreateMany(5, Health)
	rig.Must(t, cp.Restore())

	transform.SetWorldPosition(parent, math.NewVec2(3, 4))
	rig.Equal(t, "a child's position", transform.WorldPosition(children[1]), math.NewVec2(3, 4))
	found, _ := transform.GetChildren(parent)
	rig.Equal(t, "the same children", slices.Equal(found, children), true)
	transform.RemoveRecursive(parent)
	rig.Equal(t, "what is left", w.Len(), 0)
}

func TestHooksAndSubscribersGoBackSilently(t *testing.T) {
	w, log := donburi.NewWorld(), ""
	listen := func(name string) {
		Hurt.Subscribe(w, func(_ donburi.World, d Damage) { log += fmt.Sprint(name, d.Amounts, " ") })
		w.OnCreate(func(donburi.World, donburi.Entity) { log += name + "+ " })
		w.OnRemove(func(donburi.World, donburi.Entity) { log += name + "- " })
	}
	listen("a")
	amounts := []int{1}
	Hurt.Publish(w, Damage{amounts})
	early := take(t, w)
	listen("b")
	late := take(t, w)
	rig.Must(t, early.Restore())
	listen("c")

	for want, cp := range map[string]*rewind.Checkpoint{"a[1] a+ a- ": early, "a[1] b[1] a+ b+ a- b- ": late} {
		w.Create(Health)
		amounts[0] = 2
		log = ""
		rig.Must(t, cp.Restore())
		events.ProcessAllEvents(w)
		w.Remove(w.Create(Health))
		rig.Equal(t, "what ran", log, want)
	}
}

func TestAnOrderedQueryForgetsTheFuture(t *testing.T) {
	w, query := donburi.NewWorld(), donburi.NewOrderedQuery[HealthData](filter.Contains(Health))
	order := func() (ids []int) {
		for entry := range query.IterOrdered(w, Health) {
			ids = append(ids, int(entry.Id()))
		}
		return ids
	}
	spawn(w, 5)
	spawn(w, 3)
	cp := take(t, w)
	spawn(w, 4, Enemy)
	rig.Equal(t, "the order before", fmt.Sprint(order()), "[2 3 1]")
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the order after", fmt.Sprint(order()), "[2 1]")
}

func TestMoreLayoutsThanDonburiFirstHasRoomFor(t *testing.T) {
	w := donburi.NewWorld()
	spawn(w, 1)
	early := take(t, w)
	for range 300 {
		rewind.DeclareLayout(w, Health, donburi.NewTag())
	}
	declared := take(t, w)
	spawn(w, 2, Enemy)
	late := take(t, w)
	for _, cp := range []*rewind.Checkpoint{early, declared} {
		rig.Must(t, cp.Restore())
		rig.Equal(t, "the world", healths(w), "1:1 ")
		rig.Must(t, late.Restore())
		rig.Equal(t, "the later world", healths(w), "1:1 2:2 ")
	}
}

func TestComponentsThatAreNilOrShared(t *testing.T) {
	w := donburi.NewWorld()
	a, b := spawn(w, 1, Hitbox), spawn(w, 2)
	Health.Set(b, Health.Get(a))
	Hitbox.Set(a, nil)
	cp := take(t, w)
	Health.Set(b, &HealthData{3})
	Hitbox.Set(a, &HitboxData{})
	rig.Equal(t, "the sums are equal", take(t, w).Sum() == cp.Sum(), false)
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the shared pointer", Health.Get(b), Health.Get(a))
	rig.Equal(t, "the nil pointer", Hitbox.Get(a), nil)
}

func TestExcludeIsOfOneWorld(t *testing.T) {
	for _, excluded := range []bool{true, false} {
		w := donburi.NewWorld()
		if excluded {
			rewind.Exclude(w, Sprite)
		}
		entry := spawn(w, 1, Sprite)
		cp := take(t, w)
		Sprite.Get(entry).Frame = 5
		runtime.GC() // which must not cost a world its settings
		rig.Equal(t, "the sums are equal", take(t, w).Sum() == cp.Sum(), excluded)
		entry.Remove()
		rig.Must(t, cp.Restore())
		rig.Equal(t, "the frame stayed", Sprite.Get(entry).Frame == 5, excluded)
	}
}

func TestSettingsDoNotKeepAWorldAlive(t *testing.T) {
	w := donburi.NewWorld()
	rewind.Follow[donburi.Entry](w)
	watched := weak.Make(spawn(w, 1))
	take(t, w).Sum()
	runtime.GC()
	rig.Equal(t, "what is left", watched.Value(), nil)
}

func TestWhatTheSumTellsApart(t *testing.T) {
	target := donburi.NewComponentType[struct{ *donburi.Entry }]()
	first, second := donburi.NewTag(), donburi.NewTag()
	aim := func(w donburi.World, at int) {
		entries := []*donburi.Entry{spawn(w, 1, target), spawn(w, 1)}
		target.Get(entries[0]).Entry = entries[at]
	}
	seen := map[uint64]string{}
	for name, build := range map[string]func(donburi.World){
		"nothing":           func(donburi.World) {},
		"a used id":         func(w donburi.World) { spawn(w, 1).Remove() },
		"one entity":        func(w donburi.World) { spawn(w, 1) },
		"another value":     func(w donburi.World) { spawn(w, 2) },
		"another component": func(w donburi.World) { Sprite.Get(w.Entry(w.Create(Sprite))).Frame = 1 },
		"a later version":   func(w donburi.World) { spawn(w, 1).Remove(); spawn(w, 1) },
		"two layouts":       func(w donburi.World) { spawn(w, 1); spawn(w, 1, Enemy) },
		"the other order":   func(w donburi.World) { rewind.DeclareLayout(w, Health, Enemy); spawn(w, 1); spawn(w, 1, Enemy) },
		"unnamed tags":      func(w donburi.World) { w.Create(first); w.Create(second) },
		"those swapped":     func(w donburi.World) { w.Create(second); w.Create(first) },
		"a bus":             func(w donburi.World) { rewind.DeclareEvent(w, Hurt) },
		"a queued event":    func(w donburi.World) { Hurt.Publish(w, Damage{}) },
		"another payload":   func(w donburi.World) { Hurt.Publish(w, Damage{[]int{1}}) },
		"an entry":          func(w donburi.World) { aim(w, 0) },
		"another entry":     func(w donburi.World) { aim(w, 1) },
	} {
		w := donburi.NewWorld()
		build(w)
		sum := take(t, w).Sum()
		rig.Equal(t, "what else has the sum of "+name, seen[sum], "")
		seen[sum] = name
	}
}

// Peers on other platforms, and of other builds, must come to the same number.
func TestTheSumIsFixed(t *testing.T) {
	w := donburi.NewWorld()
	spawn(w, 1).Remove()
	Hitbox.Get(spawn(w, -2, Enemy, Hitbox)).hit = map[donburi.Entity]bool{1: true, 2: false}
	transform.AppendChild(w.Entry(w.Create(transform.Transform)), w.Entry(w.Create(transform.Transform)), false)
	Hurt.Publish(w, Damage{[]int{3}})
	rig.Equal(t, "the sum", fmt.Sprintf("%016x", take(t, w).Sum()), "13ae7a136b23b789")
}

func TestTheSumIgnoresTheOrderWithinALayout(t *testing.T) {
	a, b := donburi.NewWorld(), donburi.NewWorld()
	a.Create(Health, Sprite)
	b.Create(Sprite, Health)
	rig.Equal(t, "the sum", take(t, b).Sum(), take(t, a).Sum())
}

func TestDeclaringIsSilent(t *testing.T) {
	w, heard := donburi.NewWorld(), 0
	Hurt.Subscribe(w, func(donburi.World, Damage) { heard++ })
	Hurt.Publish(w, Damage{})
	spawn(w, 1)
	before := take(t, w).Sum()
	rewind.DeclareEvent(w, Hurt)
	rewind.DeclareLayout(w, Health)
	rewind.DeclareLayout(w, Sprite)
	rig.Equal(t, "the sum", take(t, w).Sum(), before)
	rig.Equal(t, "events heard", heard, 0)
	spawn(w, 2)
	rig.Equal(t, "the world", healths(w), "2:1 3:2 ")
}
