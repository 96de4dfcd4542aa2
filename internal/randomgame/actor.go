package randomgame

import (
	"fmt"
	"reflect"

	"github.com/yohamta/donburi"
)

// actor is a handle with a name for the story, such as "timer 3".
type actor[T any] struct {
	name   string
	handle *T
	host   donburi.Entity // the game's entity that carries it, or donburi.Null
	home   home
}

// newName returns the next name of a kind.
func (g *game) newName(kind string) string {
	g.counts[kind]++
	return fmt.Sprint(kind, " ", g.counts[kind])
}

// enlist keeps an actor for later moves. describe, unless it is nil, reads its getters after each
// frame of a roaming game.
func enlist[T any](g *game, a *actor[T], describe func(*game, *T) string) *actor[T] {
	all, _ := g.actors[reflect.TypeFor[T]()].([]*actor[T])
	g.actors[reflect.TypeFor[T]()] = append(all, a)
	if g.roams() && describe != nil {
		read := func() string { return a.name + " " + describe(g, a.handle) }
		g.roam.watched = append(g.roam.watched, &watch{read: read})
	}
	return a
}

// recent calls do with one of the latest actors of a type, if there is any.
func recent[T any](g *game, d dice, do func(*actor[T])) {
	all, _ := g.actors[reflect.TypeFor[T]()].([]*actor[T])
	amongLatest(d, all, do)
}

// amongLatest favours the end of a list, which is the most likely to be still alive.
func amongLatest[T any](d dice, all []T, do func(T)) {
	if len(all) > 0 {
		do(pick(d, all[max(len(all)-6, 0):]...))
	}
}
