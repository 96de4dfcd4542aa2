package rewind_test

import (
	"bytes"
	"container/list"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	oldrand "math/rand"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	devents "github.com/yohamta/donburi/features/events"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

func saved(t *testing.T, w donburi.World) []byte {
	t.Helper()
	data, err := rewind.Save(w)
	rig.Must(t, err)
	if !json.Valid(data) {
		t.Fatalf("the save is not JSON:\n%s", data)
	}
	return data
}

// carry loads one world into another, which must then have the same bytes and the same sum.
func carry(t *testing.T, from, to donburi.World) {
	t.Helper()
	data := saved(t, from)
	rig.Must(t, rewind.Load(to, data))
	rig.Equal(t, "the loaded world's save", string(saved(t, to)), string(data))
	rig.Equal(t, "its sum", take(t, to).Sum(), take(t, from).Sum())
}

// holding returns a world whose one entity has a value, in a new component type that is called Thing.
func holding[T any](value T, defaults ...any) (donburi.World, func() *T) {
	w, c := donburi.NewWorld(), donburi.NewComponentType[T](defaults...).SetName("Thing")
	c.SetValue(w.Entry(w.Create(c)), value)
	return w, func() *T { return c.Get(c.MustFirst(w)) }
}

// reloaded returns a value after it has been saved and loaded.
func reloaded[T any](t *testing.T, value T, examples ...any) *T {
	t.Helper()
	var zero T
	from, _ := holding(value)
	to, get := holding(zero)
	rewind.Register(from, examples...)
	rewind.Register(to, examples...)
	carry(t, from, to)
	return get()
}

type loud struct{ N int }

func (loud) MarshalJSON() ([]byte, error) { return nil, errors.New("a marshaler was used") }

func TestEveryKindOfValueIsLoadedAsItWas(t *testing.T) {
	type values struct {
		loud
		small        int8
		Big          uint64
		Least        time.Duration
		Floats       []float64
		Single       float32
		Wave         complex128
		Text, Broken string
		Bytes        []byte
		Grid         [2][2]uint8
		None, Empty  []int
		ByPoint      map[[2]int]string
		Any          []any
		Renamed      bool `toki:"old name"`
		Unit         *struct{}
	}
	value := values{
		loud{3}, -128, math.MaxUint64, math.MinInt64, []float64{0.1, 5e-324, math.Inf(-1), math.MaxFloat64}, 0.1, 1 - 2i,
		"こんにちは \"<\n\u2028\ufffd", "\xff\x00", []byte{0, 255}, [2][2]uint8{{1, 2}, {3, 4}}, nil, []int{},
		map[[2]int]string{{1, 2}: "a", {0, 9}: "b"}, []any{1, "a", nil, 2.5, loud{4}, &loud{5}, map[string]any{"k": []any{true}}}, true, &struct{}{},
	}
	if got := reloaded(t, value, loud{}); !reflect.DeepEqual(*got, value) {
		t.Errorf("loaded %+v\nwant %+v", *got, value)
	}
	odd := reloaded(t, [2]float64{math.NaN(), math.Copysign(0, -1)})
	rig.Equal(t, "NaN and -0", fmt.Sprint(*odd), "[NaN -0]")
	now := time.Now()
	rig.Equal(t, "a time", reloaded(t, now).Equal(now), true)
}

func TestWhatWasSharedIsShared(t *testing.T) {
	type body struct{ Owner any }
	type unit struct {
		HP   int
		Body body
	}
	type graph struct {
		A, B           *int
		Whole, Part    []int
		Left, Right    []string
		Element        *int
		First, Second  map[*int]bool
		OnlyByItsField *body
	}
	n, numbers, words, u := 1, []int{1, 2, 3, 4}, []string{"a", "b", "c"}, &unit{HP: 7}
	u.Body.Owner = u
	set := map[*int]bool{&n: true, &numbers[0]: false, new(int): true}
	got := reloaded(t, graph{&n, &n, numbers, numbers[1:3], words[:2], words[1:], &numbers[3], set, set, &u.Body}, u)
	*got.A, got.Part[0], *got.Element, got.Left[1], got.First[nil] = 5, 20, 40, "x", true
	rig.Equal(t, "the graph", fmt.Sprint(*got.B, got.Whole, got.Right, len(got.Second), got.First[got.A]), "5 [1 20 3 40] [x c] 4 true")
	owner := got.OnlyByItsField.Owner.(*unit)
	rig.Equal(t, "the unit around the body", &owner.Body == got.OnlyByItsField && owner.HP == 7, true)
}

func TestTheStandardLibrarysPointersAreSaved(t *testing.T) {
	type kit struct {
		Dice  *oldrand.Rand
		Queue *list.List
	}
	value := kit{oldrand.New(oldrand.NewSource(4)), list.New()}
	value.Queue.PushBack(1)
	value.Queue.PushBack("two")
	got := reloaded(t, value, value.Dice)
	rig.Equal(t, "the next throw", got.Dice.Int63(), value.Dice.Int63())
	got.Queue.Remove(got.Queue.Front())
	rig.Equal(t, "the list", fmt.Sprint(got.Queue.Len(), got.Queue.Back().Value, got.Queue.Back().Next()), "1two<nil>")
}

func TestALongChainIsSaved(t *testing.T) {
	type node struct{ Next *node }
	var first *node
	for range 50_000 {
		first = &node{first}
	}
	n := 0
	for at := *reloaded(t, first); at != nil; at = at.Next {
		n++
	}
	rig.Equal(t, "nodes", n, 50_000)
}

func TestAHierarchyNeedsNoHelp(t *testing.T) {
	from, to := donburi.NewWorld(), donburi.NewWorld()
	from.Remove(from.Create(transform.Transform))
	parent, child := from.Entry(from.Create(transform.Transform)), from.Entry(from.Create(transform.Transform))
	transform.SetWorldPosition(parent, dmath.Vec2{X: 5})
	transform.AppendChild(parent, child, false)
	carry(t, from, to)
	rig.Equal(t, "the child's place", transform.WorldPosition(to.Entry(child.Entity())).X, 5.0)
	transform.RemoveRecursive(to.Entry(parent.Entity()))
	rig.Equal(t, "entities left", to.Len(), 0)
}

func TestALoadIsInPlaceAndSilent(t *testing.T) {
	type hero struct {
		HP     int
		Sprite string `toki:"-"`
	}
	w, get := holding(hero{3, "old"})
	sound := donburi.NewComponentType[string]().SetName("Sound")
	rewind.Exclude(w, sound)
	speaker := w.Entry(w.Create(sound))
	data, before := saved(t, w), get()
	*before = hero{1, "new"}
	sound.SetValue(speaker, "new")
	later := w.Create(sound)
	w.OnCreate(func(donburi.World, donburi.Entity) { t.Error("OnCreate ran") })
	w.OnRemove(func(donburi.World, donburi.Entity) { t.Error("OnRemove ran") })
	rig.Must(t, rewind.Load(w, data))
	rig.Equal(t, "the world", fmt.Sprintf("%v %v %v %v", get() == before, *before, sound.GetValue(speaker), w.Valid(later)), "true {3 new} new false")
}

func TestANewerGameOpensAnOlderSave(t *testing.T) {
	var data []byte
	{
		type hero struct {
			HP, Mana int
			Level    string
			Best     *int
		}
		w, get := holding(hero{HP: 3, Mana: 4, Level: "cave"})
		get().Best = &get().Mana
		w.Create(donburi.NewTag("Cursed in an older game"))
		data = bytes.ReplaceAll(saved(t, w), []byte("in an older game"), nil)
	}
	type hero struct {
		Health int `toki:"HP"`
		Level  int
		Best   *int
		Armour int
	}
	w, get := holding(hero{}, hero{Armour: 9, Level: 1})
	before := saved(t, w)
	for _, step := range [][]string{{`"Cursed "`, "Cursed "}, {`no field "Mana"`, "hero.Mana"}, {`Thing.Level: it has "cave"`, "hero.Level"}} {
		rig.WantError(t, rewind.Load(w, data), step[0])
		rig.Equal(t, "the world after an error", string(saved(t, w)), string(before))
		rewind.Ignore(w, step[1])
	}
	rig.Must(t, rewind.Load(w, data))
	rig.Equal(t, "the hero", *get(), hero{Health: 3, Level: 1, Armour: 9})
	rig.Equal(t, "entities", w.Len(), 1)
}

func TestANewerSetUpKeepsItsListenersAndBuses(t *testing.T) {
	older, newer := rig.New(t), rig.New(t)
	systems.OnUpdate(older.W, func(time.Duration) {})
	events.On(older.W, "gone", func(int) {})
	e := older.Entity()
	systems.After(older.W, time.Second, rewind.Name(older.W, "ring", func() {})).OwnedBy(e)
	older.Run(500 * time.Millisecond)

	added := devents.NewEventType[float32]()
	events.Listen(newer.W, added, func(float32) { newer.Log("added") })
	first := systems.OnLateUpdate(newer.W, func(time.Duration) { newer.Log("late") })
	systems.OnUpdate(newer.W, func(time.Duration) { newer.Log("update") })
	rewind.Name(newer.W, "ring", newer.Marks("ring"))
	rig.Must(t, rewind.Load(newer.W, saved(t, older.W)))
	rig.Equal(t, "the saved entity", newer.W.Valid(e) && newer.W.Entry(e).HasComponent(rig.Body), true)
	added.Publish(newer.W, 1)
	added.ProcessEvents(newer.W)
	newer.Frame(500 * time.Millisecond)
	newer.Want("added ring@1s update late")
	first.Stop()
	newer.Frame(time.Second)
	newer.Want("update")
	rig.Equal(t, "the saved entity, later", newer.W.Valid(e), true)
}

func TestSaveListsAllThatItRefuses(t *testing.T) {
	type locked struct{ sync.Mutex }
	type bad struct {
		Call  func()
		File  *os.File
		Held  any
		Lock  *locked
		Ready chan int
	}
	g := rig.New(t)
	rig.Put(g, donburi.NewComponentType[bad](), bad{func() {}, os.Stdin, loud{}, new(locked), make(chan int)})
	g.W.Create(donburi.NewTag(), donburi.NewTag())
	outside := 0.0
	systems.Tween(g.W, tween.To(&outside, 1, time.Second))
	systems.After(g.W, time.Second, g.Logs("never"))
	events.Listen(g.W, devents.NewEventType[int8](), func(int8) {}).OwnedBy(g.Entity())
	systems.Go(g.W, func(co *components.Co) { co.Wait(time.Second) })
	_, err := rewind.Save(g.W)
	rig.WantError(t, err, "bad.Call is the function", "save_test.go:", "bad.File is a *os.File", "rewind.Name", "bad.Held holds a rewind_test.loud",
		"rewind.Register", "bad.Lock is a", "bad.Ready is a chan", `the name "Tag"`, "outside the world", "toki.Timer.OnFire is the function",
		"rewind.DeclareEvent", "the coroutine")
}

func TestFunctionsGoByValue(t *testing.T) {
	counter := func(g *rig.Game, word string) func() { return rewind.Name(g.W, word, g.Logs(word)) }
	from, to := rig.New(t), rig.New(t)
	systems.After(from.W, 2*time.Second, counter(from, "b"))
	systems.After(from.W, time.Second, counter(from, "a"))
	counter(to, "a")
	rig.WantError(t, rewind.Load(to.W, saved(t, from.W)), `the name "b"`, "rewind.Name")
	counter(to, "b")
	carry(t, from.W, to.W)
	to.Run(2 * time.Second)
	to.Want("a b")
}

func TestWhatHasANameIsShared(t *testing.T) {
	type sheet struct {
		sync.Mutex
		Frames [3]int
	}
	type sprite struct {
		Sheet *sheet
		Frame *int
	}
	old, fresh := &sheet{Frames: [3]int{1, 2, 3}}, new(sheet)
	from, _ := holding(sprite{old, &old.Frames[1]})
	to, get := holding(sprite{})
	rewind.Name(from, "sheet", old)
	rewind.Name(to, "sheet", fresh)
	rig.Must(t, rewind.Load(to, saved(t, from)))
	rig.Equal(t, "the sprite", *get(), sprite{fresh, &fresh.Frames[1]})
	cp := take(t, from)
	old.Frames[0] = 9
	rig.Must(t, cp.Restore())
	rig.Equal(t, "the sheet after a restore", old.Frames[0], 9)
}

func TestWhatHasEndedNeedsNoName(t *testing.T) {
	type handles struct {
		Co       *components.CoroutineData
		Listener *components.ListenerData
		Tween    *components.TweenData
	}
	kept, x := donburi.NewComponentType[handles](), donburi.NewComponentType[float64]().SetName("Fading")
	from, to := rig.New(t), rig.New(t)
	dead, variable := rig.Put(from, x, 0)
	e, _ := rig.Put(from, kept, handles{
		systems.Go(from.W, func(*components.Co) {}), systems.OnUpdate(from.W, func(time.Duration) {}).OwnedBy(dead),
		systems.Tween(from.W, tween.To(variable, 1, time.Second)).OwnedBy(dead),
	})
	from.W.Remove(dead)
	carry(t, from.W, to.W)
	got := kept.Get(to.W.Entry(e))
	to.Run(time.Second)
	rig.Equal(t, "all done", got.Co.Done() && got.Co.Err() == nil && got.Listener.Done() && got.Tween.Done(), true)
}

func TestWallIsChargedTheTimeAway(t *testing.T) {
	start := func() *rig.Game {
		g := rig.New(t)
		events.Listen(g.W, events.TimerFired, func(f components.Firing) { g.Log("%s", f.Tag) })
		return g
	}
	cooldown := donburi.NewComponentType[components.Cooldown]().SetName("Gift")
	from := start()
	e, gift := rig.Put(from, cooldown, components.Cooldown{Length: 5 * time.Hour})
	gift.Start(systems.Clock(from.W, components.Wall))
	chest := systems.StartTimer(from.W, components.TimerData{Key: "chest", Tag: "chest", Clock: components.Wall, Delay: 4 * time.Hour})
	systems.StartTimer(from.W, components.TimerData{Tag: "daily", Clock: components.Wall, Schedule: components.Daily(13, 0, time.UTC)})
	systems.StartTimer(from.W, components.TimerData{Tag: "game", Delay: time.Minute})
	data := saved(t, from.W)

	to := start()
	to.Wall = to.Wall.Add(3*time.Hour - time.Second)
	rig.Must(t, rewind.Load(to.W, data))
	to.Frame(time.Second)
	to.Want("daily")
	rig.Equal(t, "the chest", systems.FindTimer(to.W, chest.Key).Remaining(), time.Hour)
	rig.Equal(t, "the gift", cooldown.Get(to.W.Entry(e)).Left(), 2*time.Hour)
}

func TestACheckpointOutlastsALoad(t *testing.T) {
	g := rig.New(t)
	empty := saved(t, g.W)
	timer := systems.After(g.W, time.Second, rewind.Name(g.W, "ring", g.Marks("ring")))
	cp := take(t, g.W)
	rig.Must(t, rewind.Load(g.W, empty))
	g.Run(2 * time.Second)
	rig.Equal(t, "a handle from before the load is done", timer.Done(), true)
	rig.Must(t, cp.Restore())
	g.Run(2 * time.Second)
	g.Want("ring@1s")
}

func TestLoadRefusesWhatIsNoSave(t *testing.T) {
	g := rig.New(t)
	good := string(saved(t, g.W))
	for want, data := range map[string]string{
		"empty": "", "cut short": good[:len(good)/2], "not a world": "{}", "an object": "[]",
		"version 2":      strings.Replace(good, `"version":1`, `"version":2`, 1),
		"others are mis": strings.Replace(good, `"1v0"`, `"4000000000v0"`, 1),
	} {
		rig.WantError(t, rewind.Load(g.W, []byte(data)), want)
	}
	rig.WantError(t, rewind.Load(g.W, make([]byte, 256<<20+1)), "256 MiB")
	rig.WantError(t, rewind.Load(donburi.NewWorld(), []byte(good)), "systems.Setup")
	rig.Must(t, rewind.Load(g.W, []byte("\ufeff"+strings.ReplaceAll(good, "\n", "\r\n"))))
}

func TestASmallSaveCannotClaimMuchMemory(t *testing.T) {
	type level struct {
		Chunks []struct{ Tiles [1 << 20]int }
	}
	w, _ := holding(level{})
	data := bytes.Replace(saved(t, w), []byte(`"Chunks":null`), []byte(`"Chunks":[`+strings.Repeat("{},", 10_000)+"{}]"), 1)
	rig.WantError(t, rewind.Load(w, data), "far more memory")
}

func TestNamesDoNotKeepAWorldAlive(t *testing.T) {
	dropped := func() weak.Pointer[int] {
		w, get := holding(1)
		rewind.Name(w, "spawn", func() { w.Create(rig.Body) })
		saved(t, w)
		return weak.Make(get())
	}()
	rig.Until(t, "the world is collected", func() bool {
		runtime.GC()
		return dropped.Value() == nil
	})
}

func TestASliceKeepsItsCapacity(t *testing.T) {
	type pools struct {
		Empty, Whole, Part []int
		First              *int
	}
	whole := append(make([]int, 0, 9), 1, 2, 3)
	got := reloaded(t, pools{make([]int, 0, 5), whole, whole[1:2:4], &whole[0]})
	rig.Equal(t, "capacities", fmt.Sprint(cap(got.Empty), cap(got.Whole), cap(got.Part)), "5 9 3")
	rig.Equal(t, "an append stays in place", &append(got.Whole, 4)[0], got.First)
}

func TestWhatIsNotStateIsKeptBehindPointers(t *testing.T) {
	type sprite struct {
		Frame int
		Image string `toki:"-"`
	}
	type look struct {
		Body  *sprite
		Parts []sprite
	}
	w, get := holding(look{&sprite{1, "body"}, []sprite{{2, "arm"}, {3, "leg"}}})
	data := saved(t, w)
	get().Body.Frame, get().Parts = 9, get().Parts[:1]
	rig.Must(t, rewind.Load(w, data))
	rig.Equal(t, "the look", fmt.Sprint(*get().Body, get().Parts), "{1 body} [{2 arm} {3 }]")
}

func TestANamedComponentIsShared(t *testing.T) {
	breed := donburi.NewComponentType[int]().SetName("Breed")
	from, to, theirs := donburi.NewWorld(), donburi.NewWorld(), new(int)
	e := from.Create(breed)
	breed.Set(from.Entry(e), rewind.Name(from, "orc", new(int)))
	rewind.Name(to, "orc", theirs)
	carry(t, from, to)
	rig.Equal(t, "the component", breed.Get(to.Entry(e)), theirs)
}

func TestEventTypesOfOnePayloadAreToldApart(t *testing.T) {
	heal, hit := devents.NewEventType[uint16](), devents.NewEventType[uint16]()
	from, to := rig.New(t), rig.New(t)
	for _, g := range []*rig.Game{from, to} {
		hit.Subscribe(g.W, func(_ donburi.World, n uint16) { g.Log("hit %d", n) })
	}
	heal.ProcessEvents(from.W)
	hit.Publish(from.W, 3)
	rig.Must(t, rewind.Load(to.W, saved(t, from.W)))
	devents.ProcessAllEvents(to.W)
	to.Want("hit 3")
	heal.Subscribe(to.W, func(donburi.World, uint16) {})
	rig.WantError(t, rewind.Load(to.W, saved(t, from.W)), "uint16", "not known")
}

func TestALoadUnwindsCoroutines(t *testing.T) {
	g := rig.New(t)
	data, entities := saved(t, g.W), g.W.Len()
	systems.Go(g.W, func(co *components.Co) {
		defer g.W.CreateMany(3, rig.Body)
		co.Wait(time.Hour)
	})
	rig.Must(t, rewind.Load(g.W, data))
	rig.Equal(t, "entities", g.W.Len(), entities)
	rig.Equal(t, "a new one is valid", g.W.Valid(g.Entity()), true)
}

func TestWallKeepsItsOrderThroughALoadInMidFrame(t *testing.T) {
	from, to := rig.New(t), rig.New(t)
	for _, g := range []*rig.Game{from, to} {
		events.Listen(g.W, events.TimerFired, func(f components.Firing) { g.Log("%s", f.Tag) })
	}
	from.Frame(time.Millisecond)
	systems.StartTimer(from.W, components.TimerData{Tag: "later", Clock: components.Wall, Delay: time.Millisecond})
	systems.StartTimer(from.W, components.TimerData{Tag: "now", Clock: components.Wall})
	from.Wall = from.Wall.Add(16 * time.Millisecond)
	to.Wall = from.Wall
	systems.RunPhase(from.W, components.FixedUpdate)
	rig.Must(t, rewind.Load(to.W, saved(t, from.W)))
	for _, g := range []*rig.Game{from, to} {
		systems.RunPhase(g.W, components.Update)
		g.Want("now later")
	}
}

func TestManyWallTimersFireInOrderAfterALongTimeAway(t *testing.T) {
	from, to := rig.New(t), rig.New(t)
	var order []int
	events.Listen(to.W, events.TimerFired, func(f components.Firing) { order = append(order, f.Data.(int)) })
	for i := 300; i > 0; i-- {
		systems.StartTimer(from.W, components.TimerData{Data: i, Clock: components.Wall, Delay: time.Duration(i) * 100 * time.Millisecond})
	}
	to.Wall = to.Wall.AddDate(1, 0, 0)
	rig.Must(t, rewind.Load(to.W, saved(t, from.W)))
	to.Frame(0)
	rig.Equal(t, "all in order", len(order) == 300 && slices.IsSorted(order), true)
}
