package lifecycle

import (
	"slices"

	"github.com/yohamta/donburi"
)

// A tag is a public field that the game may assign at any time, so only a pass over all values is sure
// to find it. A pass for each of many tags would be quadratic, though. So a frame that has made many
// long passes over a kind uses an index for the rest of them. The index takes in new entities, and
// checks each hit again. It misses only a tag that has since come to an entity that it has already read.

const (
	longPass      = 1000 // a pass over more values than this is long
	maxLongPasses = 64   // over one kind, in one frame
)

// tagIndexes is transient. It is dropped before each frame, and when a checkpoint is taken or restored.
type tagIndexes struct {
	bySet   []*tagIndex
	inUse   bool             // one of them has been built
	created []donburi.Entity // since then
}

// tagIndex is the entities of one kind, by tag.
type tagIndex struct {
	longPasses int
	entities   map[string][]donburi.Entity // nil until it is built
	read       []donburi.Entity            // by id: the last entity that was filed

	filed    int  // how many of tagIndexes.created it has taken in
	pickedUp int  // how many of them PickUpForTag has dealt with...
	scanned  bool // ...if it has been called
}

func (t *tagIndexes) drop() { *t = tagIndexes{} }

func (t *tagIndexes) noteCreated(e donburi.Entity) {
	if t.inUse {
		t.created = append(t.created, e)
	}
}

func (t *tagIndexes) of(set uint8) *tagIndex {
	for int(set) >= len(t.bySet) {
		t.bySet = append(t.bySet, new(tagIndex))
	}
	return t.bySet[set]
}

// built returns a set's index if it is in use, and otherwise nil.
func (t *tagIndexes) built(set uint8) *tagIndex {
	if int(set) >= len(t.bySet) || t.bySet[set].entities == nil {
		return nil
	}
	return t.bySet[set]
}

// Tagged is Where for the values with a tag, which is not "". tagOf must be the same in every call.
func (s *Set[T, S]) Tagged(tag string, tagOf func(*T) string, wanted func(*T) bool) (found []*T) {
	if index := s.world.tags.built(s.index); index != nil {
		return s.lookUp(index, tag, tagOf, wanted)
	}
	passed := 0
	s.column.Each(func(value *T, spawned bool) {
		passed++
		if tagOf(value) == tag && (spawned || s.counts(value)) {
			found = append(found, value)
		}
	})
	// In a loop of its own, whose waits for memory can overlap.
	found = slices.DeleteFunc(found, func(value *T) bool { return !wanted(value) })
	if passed > longPass {
		index := s.world.tags.of(s.index)
		index.longPasses++
		if index.longPasses > maxLongPasses {
			s.buildIndex(index, tagOf)
		}
	}
	return found
}

// counts reports whether Each visits a value on one of the game's entities.
func (s *Set[T, S]) counts(value *T) bool { return s.Live(value) != nil || !s.waits(value) }

func (s *Set[T, S]) buildIndex(index *tagIndex, tagOf func(*T) string) {
	s.world.tags.inUse = true
	index.entities = map[string][]donburi.Entity{}
	index.filed = len(s.world.tags.created)
	for _, archetype := range s.world.Game.Archetypes() {
		if archetype.Layout().HasComponent(s.component) {
			s.file(index, archetype.Entities(), tagOf)
		}
	}
}

// file adds the entities that have a tagged value to the index.
func (s *Set[T, S]) file(index *tagIndex, entities []donburi.Entity, tagOf func(*T) string) {
	for _, e := range entities {
		value := s.valueOn(e)
		if value == nil || tagOf(value) == "" {
			continue
		}
		for int(e.Id()) >= len(index.read) {
			index.read = append(index.read, donburi.Null)
		}
		if index.read[e.Id()] != e { // it comes twice if the index was built in a hook for its creation
			index.read[e.Id()] = e
			index.entities[tagOf(value)] = append(index.entities[tagOf(value)], e)
		}
	}
}

func (s *Set[T, S]) lookUp(index *tagIndex, tag string, tagOf func(*T) string, wanted func(*T) bool) (found []*T) {
	w := s.world
	s.file(index, w.tags.created[index.filed:], tagOf)
	index.filed = len(w.tags.created)
	hits := slices.DeleteFunc(index.entities[tag], func(e donburi.Entity) bool { return !w.Game.Valid(e) })
	index.entities[tag] = hits
	for _, e := range hits {
		value := s.column.Get(e)
		if value == nil || tagOf(value) != tag {
			continue
		}
		if (s.counts(value) || s.recordOn(e) != nil) && wanted(value) {
			found = append(found, value)
		}
	}
	return found
}

// valueOn returns e's component, or nil if it has none or has been removed.
func (s *Set[T, S]) valueOn(e donburi.Entity) *T {
	if !s.world.Game.Valid(e) {
		return nil
	}
	return s.column.Get(e)
}

// PickUpForTag is PickUp for a caller that goes on to look for a tag. While the index is in use, it
// makes one pass, and after that looks only at new entities.
func (s *Set[T, S]) PickUpForTag() {
	index, created := s.world.tags.built(s.index), s.world.tags.created
	if index == nil {
		s.PickUp()
		return
	}
	fresh := created[index.pickedUp:]
	index.pickedUp = len(created)
	if !index.scanned {
		index.scanned = true
		s.PickUp()
		return
	}
	for _, e := range fresh {
		if s.valueOn(e) != nil && !s.inPlace(e) {
			s.world.pickups++
			s.refresh(e)
		}
	}
}
