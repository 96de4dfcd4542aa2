package lifecycle

import (
	"fmt"
	"slices"

	"github.com/toki/toki/internal/dispatch"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// Despawn ends e's records now, and has a system remove it.
func (w *World) Despawn(e donburi.Entity) {
	misuse.Check(w.CheckEntity(e))
	if w.Life.Wiped || !w.alive(e) {
		return
	}
	w.removeLater(e)
	w.endEntity(e, false)
}

// removeLater has e removed after the running deadline, or else at the end of a run.
func (w *World) removeLater(e donburi.Entity) {
	if w.Clocks.Running != nil {
		w.removeSoon(e)
	} else {
		w.Waiting.Despawns.Add(e)
	}
}

func (w *World) removeSoon(e donburi.Entity) {
	w.Calls.BetweenCallbacks(dispatch.Func(func() { w.removeDespawned(e) }))
}

// RemoveDespawned removes the entities that wait for the end of a run. Only a system may call it.
func (w *World) RemoveDespawned() {
	for w.Waiting.Despawns.Len() > 0 {
		w.removeSoon(w.Waiting.Despawns.Take())
	}
	w.Calls.Settle()
}

func (w *World) removeDespawned(e donburi.Entity) {
	switch {
	case !w.Game.Valid(e):
	case w.Remove == nil:
		w.Game.Remove(e)
	default:
		defer func() {
			if w.Game.Valid(e) { // the game keeps it in a pool, or panicked, so it may own things again
				w.owner(e).gone = donburi.Null
			}
		}()
		w.Remove(w.Game, e)
	}
}

// Release has a system remove r's entity, if it was spawned and is not needed by then.
func (r *Record) Release() {
	if r.Spawned && !r.releasing && r.Entity != donburi.Null {
		r.releasing = true
		r.World.Calls.BetweenCallbacks((*release)(r))
	}
}

// release is a record as the job that removes its entity.
type release Record

// Run implements dispatch.Job.
func (job *release) Run() {
	r := (*Record)(job)
	w, e := r.World, r.Entity
	if e == donburi.Null || r.Driver().NeedsEntity() {
		r.releasing = false
		return
	}
	r.End(false)
	r.releasing = false
	alone := r.takeOff(true)
	if o := w.owner(e); alone && o.first == nil {
		o.gone = e
		w.removedQuietly = e
	}
	w.Game.Remove(e)
}

// removing is donburi's OnRemove hook.
func (w *World) removing(e donburi.Entity) {
	switch {
	case e == w.removedQuietly:
		w.removedQuietly = donburi.Null
		return // Nothing is left to end: a helper's entity is cleaned up before it is removed.
	case e == w.root:
		w.Life.Wiped = true
		w.Shutdown()
		return
	case w.owner(e).inHook:
		// donburi would go on to remove some other entity in its place.
		w.Calls.Abort(fmt.Errorf("toki: %v was removed during its own removal, and the callback that did it was cut short; use systems.Despawn there", e))
	}
	if layout := w.Game.Entry(e).Archetype().ComponentTypes(); w.OnBusRemoved != nil && storage.BusPayload(layout) != nil {
		w.OnBusRemoved(layout)
	}
	w.endEntity(e, true)
	for _, r := range w.recordsOn(e, nil) {
		r.takeOff(true)
	}
}

// endEntity ends what is on e and what it owns. inHook says that e goes as soon as it returns.
func (w *World) endEntity(e donburi.Entity, inHook bool) {
	if w.owner(e).first == nil && !w.hasSites(e) {
		w.owner(e).gone = e
		return
	}
	returned := false
	if inHook {
		w.owner(e).inHook = true
		defer func() {
			w.owner(e).inHook = false
			if !returned {
				w.removeLater(e) // the panic keeps donburi from removing it
			}
		}()
	}
	w.Calls.Do(func() {
		if w.owner(e).gone != e {
			w.pickUpEntity(e) // a listener that was set in this very frame has an OnDestroy too
		}
		w.owner(e).gone = e
		records := w.recordsOf(e)
		ended := w.endTogether(records, e)
		owesFarewell := func(r *Record) bool { return r.farewell }
		if inHook && (len(ended) > 0 || slices.ContainsFunc(records, owesFarewell)) {
			// Some may have ended earlier, with their farewells still to come. Those cannot wait, since
			// they may read e's components.
			ended = append(ended, records...)
			w.sortForEnding(ended)
		}
		w.bidFarewell(ended)
	})
	returned = true
}
