package main

import (
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// A plain entity has these three components, which hold no pointers.
type (
	positionData struct{ X, Y float64 }
	velocityData struct{ X, Y float64 }
	healthData   struct{ Points, Most int32 }
)

var (
	position = donburi.NewComponentType[positionData]()
	velocity = donburi.NewComponentType[velocityData]()
	health   = donburi.NewComponentType[healthData]()
)

func plainWorld(n int) donburi.World {
	w := donburi.NewWorld()
	for i, e := range w.CreateMany(n, position, velocity, health) {
		velocity.SetValue(w.Entry(e), velocityData{float64(i), 1})
	}
	return w
}

// copyingByHand returns the baselines: a query that copies n plain entities to a slice, and one that
// copies them back.
func copyingByHand(n int) (out, back func()) {
	type copied struct {
		position positionData
		velocity velocityData
		health   healthData
	}
	w, copies := plainWorld(n), make([]copied, 0, n)
	all := donburi.NewQuery(filter.Contains(position, velocity, health))
	out = func() {
		copies = copies[:0]
		all.Each(w, func(e *donburi.Entry) {
			copies = append(copies, copied{*position.Get(e), *velocity.Get(e), *health.Get(e)})
		})
	}
	back = func() {
		i := 0
		all.Each(w, func(e *donburi.Entry) {
			c := &copies[i]
			*position.Get(e), *velocity.Get(e), *health.Get(e) = c.position, c.velocity, c.health
			i++
		})
	}
	return out, back
}

func copyingOut(n int) side {
	out, _ := copyingByHand(n)
	return side{step: out}
}

func copyingBack(n int) side {
	out, back := copyingByHand(n)
	out()
	return side{step: back}
}

func take(w donburi.World) *rewind.Checkpoint {
	cp, err := rewind.Take(w)
	check(err)
	return cp
}

// taking keeps the last checkpoint that it took, so that its memory can be measured.
func taking(n int) side {
	w, last := plainWorld(n), new(*rewind.Checkpoint)
	return side{step: func() { *last = take(w) }}
}

func retaking(n int) side {
	cp := take(plainWorld(n))
	return side{step: func() { check(cp.Retake()) }}
}

func restoring(n int) side {
	cp := take(plainWorld(n))
	return side{step: func() { check(cp.Restore()) }}
}
