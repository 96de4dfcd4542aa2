package lifecycle

import "github.com/yohamta/donburi"

// AllInPlace reports whether InPlace holds for every item on the game's own entities. It is one pass
// over donburi's storage, and so much quicker than asking for each. It changes nothing.
func (s *Set[T, S]) AllInPlace() bool {
	return s.column.Scan(func(donburi.Entity, *T) {}) == len(s.onGames)
}

// SurelyNoneStripped reports that the game has never removed the component from a spawned entity. If it
// reports false, ask Confirm.
func (s *Set[T, S]) SurelyNoneStripped() bool { return s.column.SurelyNoneStripped() }
