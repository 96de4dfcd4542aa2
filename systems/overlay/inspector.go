package overlay

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const (
	// listLimit is more rows than a panel has.
	listLimit = 200
	// A snapshot passes over all that is live, so a large world gets one only every few ticks.
	livePerTick, maxTicksBetween = 4000, 30
)

// inspector is the state of the overlay while it shows.
type inspector struct {
	watch func(donburi.World, *WatchList)
	keys  keymap
	world donburi.World
	pace  pace

	// What it has read.
	snapshot systems.Snapshot
	watched  WatchList
	recent   recent
	readings int // counts the snapshots
	wait     int // ticks until the next
	between  int // ticks between two

	// What the user has asked for.
	tag        string  // the filter
	finder     *finder // nil unless a tag is being typed
	alone      int     // the index of the one list to show, or allLists
	turned     int     // how many pages a list has been turned on
	barOnly    bool
	dismissed  bool
	grab       *grab
	typingKeys []ebiten.Key // were down in the finder, and have not come up since

	// How it is shown.
	alphabet     *alphabet
	grid         grid
	gameToWindow ebiten.GeoM
	page         *page // nil when it has to be laid out again
}

func newInspector(options Options, keys keymap) *inspector {
	return &inspector{
		watch:    options.Watch,
		keys:     keys,
		tag:      systems.All,
		alone:    allLists,
		alphabet: newAlphabet(options.Font),
	}
}

func (in *inspector) update(game ebiten.Game, world func() donburi.World, d *devices) (err error) {
	in.follow(world())
	if !in.readInput(d) && in.pace.runs(d.changed) {
		in.recent.tick++
		if in.pace.frozen {
			in.readSoon() // to show what the step did
		}
		err = game.Update()
	} else if in.world != nil {
		lifecycle.Of(in.world).Pace.Skipped++
	}

	in.follow(world())
	in.wait--
	if in.wait < 0 {
		in.read()
	}
	return err
}

// follow starts afresh if the game has gone on to another world.
func (in *inspector) follow(w donburi.World) {
	if w != in.world {
		stopListening(in.world)
		in.world = w
		in.recent = recent{}
		in.between = 0
		in.readSoon()
	}
	if w != nil {
		in.recent.listen(w)
	}
}

// readSoon has the world read at the end of this tick, however large it is.
func (in *inspector) readSoon() { in.wait = 0 }

func (in *inspector) read() {
	in.readings++
	in.page = nil
	in.snapshot = systems.Snapshot{}
	in.watched = WatchList{filter: in.tag}
	if in.world == nil {
		return
	}
	in.snapshot = systems.InspectSome(in.world, in.tag, listLimit)
	if in.watch != nil {
		in.watch(in.world, &in.watched)
	}
	// The totals would not do: a filter makes them small, but the pass is as long.
	in.between = min(in.world.Len()/livePerTick, maxTicksBetween)
	in.wait = in.between
}

func (in *inspector) setGrid(g grid) {
	if g != in.grid {
		in.grid = g
		in.page = nil
	}
}

func (in *inspector) currentPage() *page {
	if in.page == nil {
		in.page = in.layOut()
	}
	return in.page
}
