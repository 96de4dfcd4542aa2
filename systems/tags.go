package systems

import (
	"github.com/toki/toki/internal/lifecycle"
	"github.com/yohamta/donburi"
)

// All, as a tag or name, matches every one. "" matches none.
const All = "*"

func matches(pattern, name string) bool { return pattern == All || pattern != "" && pattern == name }

// tagged returns the wanted values whose tag matches a pattern.
func tagged[T, S any](set *lifecycle.Set[T, S], pattern string, tagOf func(*T) string, wanted func(*T) bool) []*T {
	return set.Where(func(value *T) bool { return matches(pattern, tagOf(value)) && wanted(value) })
}

// stopTogether stops all the values before any of them calls the game.
func stopTogether[T, S any](w donburi.World, set *lifecycle.Set[T, S], found []*T, stop func(*T)) int {
	var live []*lifecycle.Record
	for _, value := range found {
		if it := set.Live(value); it != nil {
			live = append(live, &it.Record)
		} else {
			stop(value)
		}
	}
	lifecycle.Of(w).StopAll(live)
	return len(found)
}
