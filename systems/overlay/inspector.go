package overlay

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const (
	// listLimit is more rows than a panel has, and the most tags that the filter offers.
	listLimit = 200
	// A snapshot passes over all that is live, so a large world gets one only every few ticks.
	livePerTick, maxTicksBetween = 4000, 30
)

// inspector is the state of the overlay while it shows.
type inspector struct {
	world    donburi.World
	tag      string
	pace     pace
	recent   recent
	snapshot systems.Snapshot

	readings int // counts snapshots, so that the painter can tell a new one
	wait     int // ticks until the next
	between  int // ticks between two
}

func newInspector() *inspector { return &inspector{tag: systems.All} }

func (in *inspector) update(game ebiten.Game, world func() donburi.World, pressed func(ebiten.Key) bool) error {
	in.follow(world())
	in.readKeys(pressed)
	err := in.pace.run(in.world, func() error {
		in.recent.tick++
		return game.Update()
	})
	in.follow(world())
	if in.wait--; in.wait < 0 {
		in.read()
	}
	return err
}

func (in *inspector) follow(w donburi.World) {
	if w != in.world {
		in.recent.stop()
		in.world, in.recent, in.wait, in.between = w, recent{}, 0, 0
		in.pace.forget()
	}
	if w != nil {
		in.recent.listen(w, &in.tag)
	}
}

func (in *inspector) readKeys(pressed func(ebiten.Key) bool) {
	switch {
	case pressed(ebiten.KeyF2):
		in.pace.frozen = !in.pace.frozen
	case pressed(ebiten.KeyF3):
		in.pace.frozen, in.pace.step = true, true
	case pressed(ebiten.KeyF4):
		in.pace.slow = (in.pace.slow + 1) % len(divisors)
	case pressed(ebiten.KeyF6):
		in.moveFilter(-1)
	case pressed(ebiten.KeyF7):
		in.moveFilter(+1)
	default:
		return
	}
	in.wait = 0
	if in.pace.step && in.pace.measured { // the step itself comes a tick later
		in.wait = 1
	}
}

// moveFilter goes round All and the tags in order, from the current one even if that is gone.
func (in *inspector) moveFilter(by int) {
	tags := slices.Concat(in.snapshot.Tags, []string{in.tag})
	tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == systems.All })
	slices.Sort(tags)
	tags = slices.Insert(slices.Compact(tags), 0, systems.All)
	in.tag = tags[(slices.Index(tags, in.tag)+by+len(tags))%len(tags)]
	in.recent.keepOnly(in.tag)
}

func (in *inspector) read() {
	in.readings++
	if in.world == nil {
		in.snapshot = systems.Snapshot{}
		return
	}
	in.snapshot = systems.InspectSome(in.world, in.tag, listLimit)
	if in.tag == systems.All {
		in.recent.leaveOut(&in.snapshot)
	}
	// The totals would not do: a filter makes them small, but the pass is as long.
	in.between = min(in.world.Len()/livePerTick, maxTicksBetween)
	in.wait = in.between
}

func (in *inspector) close() {
	in.recent.stop()
	in.pace.thaw(in.world)
}
