package systems

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/yohamta/donburi"
)

// Snapshot is what was live in a world at one moment, as plain data. A component on one of the
// game's entities is in it from its pickup on. Later releases may add fields to these types.
type Snapshot struct {
	Clocks      []ClockInfo     // as a tree: each is followed by its children
	Timers      []TimerInfo     // the least Remaining first
	States      []StateInfo     // the oldest first
	Coroutines  []CoroutineInfo // the oldest first
	Tweens      []TweenInfo     // the oldest first
	Cooldowns   []CooldownInfo  // those in components: the active ones first, by Remaining
	Stopwatches []StopwatchInfo // likewise: the running ones first
	Listeners   []ListenerInfo  // by Event
	Tags        []string        // the tags, and names of coroutines, states and events, that InspectSome can be given, sorted

	// Totals is the length of each list before InspectSome cut it.
	Totals struct{ Clocks, Timers, States, Coroutines, Listeners, Tweens, Cooldowns, Stopwatches int }
}

// Inspect returns all that is live in w. It changes nothing and calls nothing in the game.
func Inspect(w donburi.World) Snapshot { return InspectSome(w, All, -1) }

// InspectSome is Inspect for a world too large to copy. It keeps only the timers, tweens and
// listeners with a tag, and the coroutines, states and events with that name; All keeps every one.
// What is a field of the game's own component also goes by its Field, such as "EnemyData.Stun".
//
// Each list is cut to limit entries, unless that is negative, and Totals counts them before the cut.
// The tags share a list evenly, so that a crowd of one does not hide the others.
func InspectSome(w donburi.World, tag string, limit int) Snapshot {
	if limit < 0 {
		limit = math.MaxInt
	}
	rt := runtimeOf(w)
	in := &inspection{tag: tag, limit: limit, tags: map[string]bool{}}
	var s Snapshot
	s.Clocks, s.Totals.Clocks = rt.inspectClocks(limit)
	s.Timers, s.Totals.Timers = inspect(in, rt.timers.Set, rankTimer, timerInfo)
	s.States, s.Totals.States = inspect(in, rt.tables.Set, rankTable, stateInfo)
	s.Coroutines, s.Totals.Coroutines = inspect(in, rt.coroutines.Set, rankCoroutine, coroutineInfo)
	s.Tweens, s.Totals.Tweens = inspect(in, rt.tweens.Set, rankTween, tweenInfo)
	s.Listeners, s.Totals.Listeners = rt.inspectListeners(in)
	rt.inspectCounters(in, &s)
	s.Tags = slices.Sorted(maps.Keys(in.tags))
	return s
}

// inspection is one call of InspectSome.
type inspection struct {
	tag   string
	limit int
	tags  map[string]bool // that have been met
	last  string          // of those; runs of one tag are common, and need not each ask the map
}

// note adds a tag to those that have been met.
func (in *inspection) note(tag string) {
	if tag != in.last && tag != "" && len(in.tags) < in.limit {
		in.tags[tag] = true
		in.last = tag
	}
}

// inspect describes as many of a kind's live components as the limit allows, and counts them all.
// ranked reports false for one that is done.
func inspect[T, S, Info any](
	in *inspection, set *lifecycle.Set[T, S],
	ranked func(*lifecycle.Item[T, S]) (rank, bool), describe func(*lifecycle.Item[T, S]) Info,
) (infos []Info, total int) {
	var list shortlist[*lifecycle.Item[T, S]]
	set.Each(func(value *T) {
		it := set.Live(value)
		if it == nil {
			return
		}
		r, ok := ranked(it)
		if !ok {
			return
		}
		field := it.Field()
		in.note(r.tag)
		in.note(field)
		if matches(in.tag, r.tag) || matches(in.tag, field) {
			list.add(r, it)
		}
	})
	items, total := list.cut(in.limit)
	for _, it := range items {
		infos = append(infos, describe(it))
	}
	return infos, total
}

// rank orders a list of a Snapshot: the idle last, and otherwise by remaining, and then by serial.
type rank struct {
	tag       string
	idle      bool
	remaining time.Duration
	serial    uint64
}

// shortlist gathers the entries for one list of a Snapshot.
type shortlist[T any] struct {
	items []T
	byTag map[string][]place
}

// place is an item's claim to be in a list.
type place struct {
	idle      int // 1 if it is
	remaining time.Duration
	serial    uint64
	item      int // its index
	round     int // how many with its tag come before it
}

func (l *shortlist[T]) add(r rank, item T) {
	p := place{remaining: r.remaining, serial: r.serial, item: len(l.items)}
	if r.idle {
		p.idle = 1
	}
	if l.byTag == nil {
		l.byTag = map[string][]place{}
	}
	l.items, l.byTag[r.tag] = append(l.items, item), append(l.byTag[r.tag], p)
}

func byRank(a, b place) int {
	return cmp.Or(a.idle-b.idle, cmp.Compare(a.remaining, b.remaining), cmp.Compare(a.serial, b.serial), a.item-b.item)
}

// cut returns up to limit items in order of rank, and how many there were. It keeps the first of each tag,
// then the second of each, and so on.
func (l *shortlist[T]) cut(limit int) (items []T, total int) {
	var kept []place
	for _, places := range l.byTag {
		slices.SortFunc(places, byRank)
		for round, p := range places[:min(limit, len(places))] {
			p.round = round
			kept = append(kept, p)
		}
	}
	slices.SortFunc(kept, func(a, b place) int { return cmp.Or(a.idle-b.idle, a.round-b.round, byRank(a, b)) })
	kept = kept[:min(limit, len(kept))]
	slices.SortFunc(kept, byRank)
	for _, p := range kept {
		items = append(items, l.items[p.item])
	}
	return items, len(l.items)
}
