package lifecycle

import "github.com/yohamta/donburi"

// AllInPlace reports whether InPlace holds for every item on the game's own entities. It is one pass
// over donburi's storage, and so much quicker than asking for each. It changes nothing.
func (s *Set[T, S]) AllInPlace() bool {
	return s.column.Scan(func(donburi.Entity, *T) {}) == len(s.onGames)
}

// AnyStripped reports whether the game has ever removed the component from a spawned entity.
func (s *Set[T, S]) AnyStripped() bool { return s.column.AnyStripped() }
