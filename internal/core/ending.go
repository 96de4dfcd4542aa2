package core

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yohamta/donburi"
)

// ending is the calls into the game that follow when things end together.
type ending struct {
	world *World
	after []func()
}

// Ordered is a driver whose things end in an order of the game's choice, lowest first.
type Ordered interface{ Order() int }

// end stops things, and all that is on the clocks among them. It calls no game code, so the game
// never sees some of them ended and others not. removed is the owner whose removal is the cause.
func (w *World) end(things []*Thing, removed donburi.Entity) *ending {
	for i := 0; i < len(things); i++ {
		if t := things[i]; t.Kind == KindClock {
			c := t.Driver().(*Clock)
			things = slices.AppendSeq(things, maps.Keys(c.members))
			c.members = nil
		}
	}
	slices.SortFunc(things, func(a, b *Thing) int {
		if a.Kind == KindListener && b.Kind == KindListener {
			if c := cmp.Compare(a.Driver().(Ordered).Order(), b.Driver().(Ordered).Order()); c != 0 {
				return c
			}
		}
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Serial, b.Serial))
	})
	e := &ending{world: w}
	for _, t := range things {
		if after := t.End(w.Closing || removed != donburi.Null && t.Owner == removed); after != nil {
			e.after = append(e.after, after)
		}
	}
	return e
}

// StopAll ends things together, without OnDestroy.
func (w *World) StopAll(things []*Thing) {
	w.Do(func() { w.end(things, donburi.Null).finish() })
}

// End stops t for good, and returns what its driver has left to do.
func (t *Thing) End(destroyed bool) (after func()) {
	after = t.Driver().End(destroyed)
	t.Unbind()
	t.Release()
	return after
}

func (e *ending) finish() {
	defer func() {
		if len(e.after) > 0 {
			e.world.Owe(e.finish)
		}
	}()
	for len(e.after) > 0 {
		next := e.after[0]
		e.after = e.after[1:]
		next()
	}
}

// Shutdown ends everything. No system call may follow to finish what a panic cuts short, so it goes
// on to its end even while one is unwinding.
func (w *World) Shutdown() {
	if w.Down {
		return
	}
	outermost, interrupted := !w.Inside(), w.Interrupted()
	endAll := func(from, to Kind) func() {
		return func() { w.end(w.All(from, to), donburi.Null).finish() }
	}
	w.Do(func() {
		defer func() { w.Closing = false }()
		w.despitePanics(
			func() {
				if w.Systems != nil {
					w.Systems.Close(interrupted)
				}
			},
			func() {
				w.Down, w.Closing, w.Running = true, true, false
				if w.Center != nil {
					w.Center.Close()
				}
			},
			endAll(KindListener, KindListener), // first and alone, so that OnDestroy finds the rest alive
			endAll(KindStates, KindTimer),
			func() {
				if outermost { // the event center hears how the rest ended
					w.drain()
				}
			},
			endAll(KindSubscription, KindSubscription),
		)
	})
}

func (w *World) drain() {
	defer func() {
		if len(w.jobs) > 0 {
			w.Owe(w.drain)
		}
	}()
	w.SettleSince(0)
}

// despitePanics takes every step, and pays what a step owes before the next.
func (w *World) despitePanics(steps ...func()) {
	if len(steps) == 0 {
		return
	}
	defer func() {
		if rest := steps[1:]; len(w.owed) > 0 {
			w.despitePanics(append([]func(){w.payOwed}, rest...)...)
		} else {
			w.despitePanics(rest...)
		}
	}()
	w.Do(steps[0])
}

// All returns every thing of the kinds from one to another that is on an entity.
func (w *World) All(from, to Kind) []*Thing {
	var things []*Thing
	for _, page := range w.pages {
		for i := range page {
			for t := page[i].hosted; t != nil; t = t.sibling {
				if t.Kind >= from && t.Kind <= to {
					things = append(things, t)
				}
			}
		}
	}
	return things
}
