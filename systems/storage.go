package systems

import (
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
)

// storageView reads one component type straight from donburi's storage, which is several times as
// fast as a query or an Entry.
type storageView[T any] struct {
	seen      int     // archetypes
	own, ours []int32 // those with the component: the game's, and spawned
	places    []place // by entity id, as of the last scan

	at func(archetype, index int32) *T
}

type place struct{ archetype, index int32 }

// indexes returns zeros of the types that donburi's storage is indexed by, which cannot be named.
func indexes[A, C ~int, P any](func(A, C) P) (a A, c C) { return a, c }

func like[N ~int](_ N, n int32) N { return N(n) }

func (s *shelf[T]) findArchetypes() {
	for all := s.rt.Game.Archetypes(); s.seen < len(all); s.seen++ {
		switch layout := all[s.seen].Layout(); {
		case !layout.HasComponent(s.component):
		case layout.HasComponent(s.spawned[1]):
			s.ours = append(s.ours, int32(s.seen))
		default:
			s.own = append(s.own, int32(s.seen))
		}
	}
	if s.at == nil {
		storage := s.rt.Game.StorageAccessor().Components.Storage(s.component)
		a, c := indexes(storage.Component)
		s.at = func(archetype, index int32) *T { return (*T)(storage.Component(like(a, archetype), like(c, index))) }
	}
}

// scanOwn counts the live values on the game's entities, and calls visit with the others.
func (s *shelf[T]) scanOwn(visit func(donburi.Entity, *T)) (live int) {
	for _, archetype := range s.own {
		entities := s.rt.Game.Archetypes()[archetype].Entities()
		live += len(entities)
		for i := int32(0); ; i++ {
			if i = skipLive(s.rt.Game, s.component, s.places, archetype, i); int(i) == len(entities) {
				break
			}
			e, data := entities[i], s.at(archetype, i)
			if id := int(e.Id()); id >= len(s.places) {
				s.places = append(s.places, make([]place, id+1-len(s.places))...)
			}
			if s.places[e.Id()] = (place{archetype, i}); !s.mark(data).On(e) {
				live--
				visit(e, data)
			}
		}
	}
	return live
}

// skipLive returns the first index from i on whose value is not live, or is not yet in places. It is
// the one loop that every frame runs over all of the game's components, so it makes no calls.
func skipLive(w donburi.World, component donburi.IComponentType, places []place, archetype, i int32) int32 {
	world := w.StorageAccessor()
	storage, entities := world.Components.Storage(component), world.Archetypes[archetype].Entities()
	a, c := indexes(storage.Component)
	for ; int(i) < len(entities); i++ {
		e := entities[i]
		if int(e.Id()) >= len(places) || !(*hold.Mark)(storage.Component(like(a, archetype), like(c, i))).On(e) {
			break
		}
		places[e.Id()] = place{archetype, i}
	}
	return i
}

// asScanned returns e's component if e is still where the last scan saw it, and otherwise nil.
func (s *shelf[T]) asScanned(e donburi.Entity) *T {
	if int(e.Id()) >= len(s.places) {
		return nil
	}
	p := s.places[e.Id()]
	if p == (place{}) { // never seen, or else the one place that is always looked up the slow way
		return nil
	}
	if entities := s.rt.Game.Archetypes()[p.archetype].Entities(); int(p.index) >= len(entities) || entities[p.index] != e {
		return nil
	}
	return s.at(p.archetype, p.index)
}

// each visits every value that is not waiting at zero, picked up or not. visit must not call the game.
func (s *shelf[T]) each(visit func(donburi.Entity, *T)) {
	s.findArchetypes()
	archetypes := s.rt.Game.Archetypes()
	for _, archetype := range s.ours {
		for i, e := range archetypes[archetype].Entities() {
			visit(e, s.at(archetype, int32(i)))
		}
	}
	for _, archetype := range s.own {
		for i, e := range archetypes[archetype].Entities() {
			if data := s.at(archetype, int32(i)); s.mark(data).Live() || !s.zero(data) {
				visit(e, data)
			}
		}
	}
}
