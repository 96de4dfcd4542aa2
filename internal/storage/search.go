package storage

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// shortSearch keeps the cost of a spawned entity from growing with the layouts that a game makes.
//
// donburi's Create compares its layout with every one in the world's index, even after it has found it, and
// takes the place of the first match. So for the length of that search the index is swapped for a short one that
// gives the same answer: it has blanks up to the wanted layout's place, and ends there.
//
// None of the game's code may run between begin and end, since a query would miss the other layouts for good.
// The zero value does nothing.
type shortSearch struct {
	shorten, restore func() // closures, because the index has a type that cannot be named outside donburi
	underWay         bool
}

// newShortSearch returns the search for a layout that w has.
func newShortSearch(w donburi.World, types []donburi.IComponentType) shortSearch {
	index := w.StorageAccessor().Index
	found := index.Search(filter.Exact(types))
	place := found.Next()
	layout := w.Archetypes()[place].Layout()

	short, whole := newLike(index), newLike(index)
	for range place {
		short.Push(newLike(layout))
	}
	short.Push(layout)
	return shortSearch{
		shorten: func() {
			*whole = *index
			*index = *short
		},
		restore: func() { *index = *whole },
	}
}

// newLike returns a zero value of the type that its argument points to.
func newLike[T any](*T) *T { return new(T) }

func (s *shortSearch) begin() {
	if s.shorten != nil {
		s.underWay = true
		s.shorten()
	}
}

func (s *shortSearch) end() {
	if s.underWay {
		s.underWay = false
		s.restore()
	}
}
