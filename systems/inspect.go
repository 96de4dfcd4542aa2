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
	Clocks     []ClockInfo     // as a tree: each is followed by its children
	Timers     []TimerInfo     // the least Remaining first
	States     []StateInfo     // the oldest first
	Coroutines []CoroutineInfo // the oldest first
	Tweens     []TweenInfo     // the oldest first
	Listeners  []ListenerInfo  // by Event
	Tags       []string        // the tags, and names of coroutines, states and events, that InspectSome can be given, sorted

	// Totals is the length of each list before InspectSome cut it.
	Totals struct{ Clocks, Timers, States, Coroutines, Listeners, Tweens int }
}

// Inspect returns all that is live in w. It changes nothing and calls nothing in the game.
func Inspect(w donburi.World) Snapshot { return InspectSome(w, All, -1) }

// InspectSome is Inspect for a world too large to copy. It keeps only the timers, tweens and
// listeners with a tag, and the coroutines, states and events with that name; All keeps every one.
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
	var items []*lifecycle.Item[T, S]
	byTag := map[string][]place{}
	set.Each(func(value *T) {
		it := set.Live(value)
		if it == nil {
			return
		}
		r, ok := ranked(it)
		if !ok {
			return
		}
		in.note(r.tag)
		if matches(in.tag, r.tag) {
			byTag[r.tag] = append(byTag[r.tag], place{remaining: r.remaining, serial: r.serial, item: len(items)})
			items = append(items, it)
		}
	})
	for _, p := range sortAndCut(byTag, in.limit) {
		infos = append(infos, describe(items[p.item]))
	}
	return infos, len(items)
}

// rank orders a list of a Snapshot: by remaining, and then by serial.
type rank struct {
	tag       string
	remaining time.Duration
	serial    uint64
}

// place is an item's claim to be in a list.
type place struct {
	remaining time.Duration
	serial    uint64
	item      int // its index among those that were found
	round     int // how many with its tag come before it
}

func byRank(a, b place) int {
	if a.remaining != b.remaining {
		return cmp.Compare(a.remaining, b.remaining)
	}
	return cmp.Compare(a.serial, b.serial)
}

// sortAndCut returns up to limit places in order of rank. It keeps the first of each tag, then the
// second of each, and so on.
func sortAndCut(byTag map[string][]place, limit int) (kept []place) {
	for _, places := range byTag {
		slices.SortFunc(places, byRank)
		for round, p := range places[:min(limit, len(places))] {
			p.round = round
			kept = append(kept, p)
		}
	}
	slices.SortFunc(kept, func(a, b place) int { return cmp.Or(cmp.Compare(a.round, b.round), byRank(a, b)) })
	kept = kept[:min(limit, len(kept))]
	slices.SortFunc(kept, byRank)
	return kept
}
