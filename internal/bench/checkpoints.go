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

// An entity with a pointer has this besides.
type (
	boxData struct{ *box }
	box     struct{ X, Y, W, H float64 }
)

var (
	boxed = donburi.NewComponentType[boxData]()
	wall  = donburi.NewTag().SetName("Wall")
)

func addBoxes(w donburi.World, n int, more ...donburi.IComponentType) donburi.World {
	for i, e := range w.CreateMany(n, append(more, position, velocity, health, boxed)...) {
		boxed.SetValue(w.Entry(e), boxData{&box{X: float64(i)}})
	}
	return w
}

// copyingBoxes is a query that copies the components of n entities, and what those point to, out or back.
func copyingBoxes(back bool) func(n int) side {
	type copied struct {
		position positionData
		velocity velocityData
		health   healthData
		pointer  boxData
		box      box
	}
	return func(n int) side {
		w, copies := addBoxes(donburi.NewWorld(), n), make([]copied, n)
		all := donburi.NewQuery(filter.Contains(position, velocity, health, boxed))
		transfer := func(back bool) {
			i := 0
			all.Each(w, func(e *donburi.Entry) {
				if c, b := &copies[i], boxed.Get(e); back {
					*position.Get(e), *velocity.Get(e), *health.Get(e), *b, *c.pointer.box = c.position, c.velocity, c.health, c.pointer, c.box
				} else {
					*c = copied{*position.Get(e), *velocity.Get(e), *health.Get(e), *b, *b.box}
				}
				i++
			})
		}
		transfer(false)
		return side{step: func() { transfer(back) }}
	}
}

func retakingBoxes(n int) side {
	cp := take(addBoxes(donburi.NewWorld(), n))
	return side{step: func() { check(cp.Retake()) }}
}

func restoringBoxes(n int) side {
	cp := take(addBoxes(donburi.NewWorld(), n))
	return side{step: func() { check(cp.Restore()) }}
}

// recording records a world of n walls and a hundredth as many others in a history of a second. A step takes
// one record, or with whole, fills a new history, so that its memory can be measured.
func recording(static, whole bool) func(n int) side {
	const records = 60
	return func(n int) side {
		w := addBoxes(addBoxes(donburi.NewWorld(), n, wall), n/100)
		if static {
			rewind.Static(w, wall)
		}
		history := rewind.NewHistory(w, records)
		if !whole {
			return side{step: func() { check(history.Record()) }}
		}
		return side{step: func() {
			history = rewind.NewHistory(w, records)
			for range records {
				check(history.Record())
			}
		}}
	}
}
