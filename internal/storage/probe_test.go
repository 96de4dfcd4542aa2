package storage

import (
	"testing"

	"github.com/yohamta/donburi"
)

// otherWorld stands for a donburi that has the same private fields, and does something else besides in Remove.
type otherWorld struct {
	donburi.World
	afterRemove func()
}

func (w otherWorld) Remove(e donburi.Entity) {
	w.World.Remove(e)
	w.afterRemove()
}

func TestProbeRefusesFieldsThatMeanSomethingElse(t *testing.T) {
	for name, meaning := range map[string]func(*privateWorld) func(){
		"": func(*privateWorld) func() { return func() {} },
		"destroyed is a ring, whose start is kept elsewhere": func(w *privateWorld) func() {
			start := 0
			return func() {
				start++
				last := len(w.destroyed) - 1
				w.destroyed[start%(last+1)], w.destroyed[last] = w.destroyed[last], w.destroyed[start%(last+1)]
			}
		},
		"Len only mirrors a count that is kept elsewhere": func(w *privateWorld) func() {
			removed := 0
			return func() {
				removed++
				w.entities.alive = -removed
			}
		},
	} {
		err := probe(func() (donburi.World, *privateWorld) {
			w := donburi.NewWorld()
			return otherWorld{w, meaning(insideOf(w))}, insideOf(w)
		})
		if (err == nil) != (name == "") {
			t.Errorf("where %q, the probe gives %v", name, err)
		}
	}
}
