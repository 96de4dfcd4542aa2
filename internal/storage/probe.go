package storage

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/toki/toki/internal/memory"
	"github.com/yohamta/donburi"
)

// probe tests what donburi's private fields do, once they are known to look right. It plays two worlds alike, but
// has one stray and come back in between.
func probe(newWorld func() (donburi.World, *privateWorld)) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("a world that was put back panicked: %v", value)
		}
	}()
	number, tag := donburi.NewComponentType[int](), donburi.NewComponentType[struct{}]()
	play := func(w donburi.World, rounds int) (story []any) {
		w.OnRemove(func(donburi.World, donburi.Entity) { story = append(story, "removed") })
		for round := range rounds {
			made := append(w.CreateMany(3, number), w.CreateMany(2, number, tag)...)
			for i, e := range made {
				number.SetValue(w.Entry(e), i+10*round)
			}
			w.Remove(made[round%3])
			w.Entry(made[3]).RemoveComponent(tag)
			w.Remove(made[4])
		}
		for entry := range number.Iter(w) {
			*number.Get(entry)++
			story = append(story, entry.Entity(), entry.Valid(), *number.Get(entry))
		}
		return append(story, w.Len())
	}
	straight, _ := newWorld()
	rewound, inside := newWorld()
	play(straight, 2)
	play(rewound, 2)

	image, values := &Image{world: inside}, new(memory.Snapshot)
	values.Begin(new(memory.Rules))
	image.Save(values, &Selection{Needed: func(reflect.Type) bool { return false }}, nil)
	err = values.End()
	play(rewound, 5)
	rewound.Remove(rewound.Create(tag))
	image.Restore()
	values.Restore()
	if !slices.Equal(play(rewound, 3), play(straight, 3)) {
		return errors.New("a world that was put back does not go on as it did")
	}
	return err
}
