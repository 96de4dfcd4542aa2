package rewind_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
	"github.com/yohamta/donburi/filter"
)

type BagData struct {
	items  []int
	counts map[int]int
	extra  any
	friend *donburi.Entry
	chain  *link
}

type link struct {
	value int
	next  *link
}

var (
	Bag      = donburi.NewComponentType[BagData]()
	optional = []donburi.IComponentType{Bag, Sprite, Enemy}
	everyone = donburi.NewQuery(filter.Contains(Health))
)

// game is a world that changes at random, and notes what its hooks and subscribers see.
// All of its entities but the event buses have Health.
type game struct {
	w     donburi.World
	heard []string
}

// newGame declares every layout and event type, or leaves what it can to be made in play.
func newGame(declared bool) *game {
	g := &game{w: donburi.NewWorld()}
	rewind.DeclareEvent(g.w, Said) // first used inside the query of ProcessAllEvents, if not declared
	if declared {
		for set := range 1 << len(optional) {
			rewind.DeclareLayout(g.w, layout(set)...)
		}
		rewind.DeclareEvent(g.w, Hurt)
	}
	return g
}

func layout(set int) []donburi.IComponentType {
	types := []donburi.IComponentType{Health}
	for i, c := range optional {
		if set>>i&1 == 1 {
			types = append(types, c)
		}
	}
	return types
}

// play plays one frame, in which everything follows from the input and the world, and returns all that could be seen.
func (g *game) play(input uint64) string {
	g.heard = nil
	r := rand.New(rand.NewPCG(input, 0))
	for range r.IntN(8) {
		all := slices.Collect(everyone.Iter(g.w))
		if len(all) < 2 {
			create(g, r, nil, nil)
			continue
		}
		moves[r.IntN(len(moves))](g, r, all[r.IntN(len(all))], all[r.IntN(len(all))])
	}
	return fmt.Sprintln(g.heard) + g.String()
}

func (g *game) note(what ...any) {
	g.heard = append(g.heard, fmt.Sprint(what...))
}

var moves = []func(g *game, r *rand.Rand, e, other *donburi.Entry){
	create, create, remove, changeLayout, changeLayout, hurt, replaceHealth,
	fillBag, fillBag, fillBag, shareBag, publish, publish, process, subscribe, hook,
}

func create(g *game, r *rand.Rand, _, _ *donburi.Entry) {
	types := layout(r.IntN(1 << len(optional)))
	rewind.DeclareLayout(g.w, types...) // or donburi may panic; see changeLayout
	g.note("created ", g.w.Create(types...))
}

func remove(_ *game, _ *rand.Rand, e, _ *donburi.Entry) {
	e.Remove()
}

// changeLayout may be the first to make a layout, which donburi then miscounts until it is declared.
func changeLayout(_ *game, r *rand.Rand, e, _ *donburi.Entry) {
	c := optional[r.IntN(len(optional))]
	if e.HasComponent(c) {
		e.RemoveComponent(c)
	} else {
		e.AddComponent(c)
	}
}

func hurt(_ *game, r *rand.Rand, e, other *donburi.Entry) {
	Health.Get(e).Points += Health.Get(other).Points/2 + r.IntN(9)
}

func replaceHealth(_ *game, r *rand.Rand, e, _ *donburi.Entry) {
	Health.Set(e, &HealthData{r.IntN(100)})
}

func fillBag(_ *game, r *rand.Rand, e, other *donburi.Entry) {
	if !e.HasComponent(Bag) {
		return
	}
	bag := Bag.Get(e)
	if bag.counts == nil {
		*bag = BagData{counts: map[int]int{}, extra: []int{0}, chain: &link{}}
		bag.chain.next = bag.chain
	}
	bag.items = append(bag.items[:r.IntN(len(bag.items)+1)], r.IntN(9), r.IntN(9))
	bag.counts[r.IntN(5)]++
	delete(bag.counts, r.IntN(5))
	bag.extra.([]int)[0]++
	bag.friend = other
	bag.chain.next = &link{r.IntN(9), bag.chain.next}
	bag.chain.next.next.value++
}

func shareBag(_ *game, _ *rand.Rand, e, other *donburi.Entry) {
	if e.HasComponent(Bag) && other.HasComponent(Bag) {
		Bag.SetValue(e, Bag.GetValue(other))
	}
}

func publish(g *game, r *rand.Rand, e, _ *donburi.Entry) {
	Hurt.Publish(g.w, Damage{[]int{r.IntN(9), Health.Get(e).Points}})
}

func process(g *game, _ *rand.Rand, _, _ *donburi.Entry) {
	events.ProcessAllEvents(g.w)
}

func subscribe(g *game, r *rand.Rand, e, _ *donburi.Entry) {
	name, captured := r.IntN(1000), Health.Get(e)
	onHurt := func(w donburi.World, d Damage) {
		g.note(name, " heard ", d)
		Said.Publish(w, fmt.Sprint(name))
		if e.Valid() && e.HasComponent(Health) && Health.Get(e) == captured {
			captured.Points++
		}
	}
	switch r.IntN(3) {
	case 0:
		Hurt.Subscribe(g.w, onHurt)
	case 1:
		Hurt.Unsubscribe(g.w, onHurt)
	default:
		Said.Subscribe(g.w, func(_ donburi.World, text string) { g.note(name, " heard ", text) })
	}
}

func hook(g *game, r *rand.Rand, _, _ *donburi.Entry) {
	name := r.IntN(1000)
	register := []func(func(donburi.World, donburi.Entity)){g.w.OnCreate, g.w.OnRemove}[name%2]
	register(func(_ donburi.World, e donburi.Entity) { g.note(name, " saw ", e) })
}

// String shows the world through donburi's public API alone, in query order.
func (g *game) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, g.w.Len(), "entities")
	for e := range everyone.Iter(g.w) {
		fmt.Fprint(&b, e.Entity(), e.Valid(), Health.GetValue(e), e.HasComponent(Sprite), e.HasComponent(Enemy))
		if e.HasComponent(Bag) && Bag.Get(e).counts != nil {
			bag := Bag.Get(e)
			fmt.Fprint(&b, bag.items, bag.counts, bag.extra, bag.friend.Entity(), bag.friend.Valid())
			for l := bag.chain.next; l != bag.chain; l = l.next {
				fmt.Fprint(&b, " ", l.value)
			}
		}
		fmt.Fprintln(&b)
	}
	return b.String()
}
