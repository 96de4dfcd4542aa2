package main

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

type (
	positionData struct{ X, Y float64 }
	velocityData struct{ X, Y float64 }
	healthData   struct{ Points, Most int32 }
)

var (
	position = donburi.NewComponentType[positionData]()
	velocity = donburi.NewComponentType[velocityData]()
	health   = donburi.NewComponentType[healthData]()
	movers   = donburi.NewQuery(filter.Contains(position, velocity, health))
)

// rewinding measures checkpoints of entities with three plain components.
func rewinding() table {
	const n = 10_000
	faster := func(baseline, toki func(n int) side, floor, aim float64) func() []string {
		return func() []string {
			c := compare(baseline(n), toki(n))
			return []string{short(c.first), short(c.second), times(c.ratio) + " as fast", times(floor), times(aim)}
		}
	}
	growth := func(at func(n int) side) func() []string {
		return func() []string {
			c := compare(at(10*n), at(n))
			return []string{short(c.second), short(c.first), times(c.ratio) + " the time", times(30), times(10)}
		}
	}
	return table{
		columns: []string{"Work", "Baseline", "toki", "Ratio", "Floor", "Aim"},
		rows: []row{
			{"`Retake` of 10,000 plain entities, against a query that copies them", faster(copyingByHand, retaking, 1, 2)},
			{"`Restore` of them, against the same", faster(copyingByHand, restoring, 1, 2)},
			{"`Retake` and `Sum` of them, against the same", faster(copyingByHand, summing, 0, 0)},
			{"`Back(8)` and 8 recorded frames of them, against 8 bare frames", faster(eightFrames, rollingBack, 0, 0)},
			{"`Retake` of 100,000, against 10,000", growth(retaking)},
			{"`Restore` of 100,000, against 10,000", growth(restoring)},
			{"Bytes of a `Checkpoint` of 100,000, against 10,000", func() []string {
				small, large := checkpointBytes(n), checkpointBytes(10*n)
				return []string{fmt.Sprint(small), fmt.Sprint(large), times(float64(large)/float64(small)) + " the memory", times(12), times(10)}
			}},
			{"Allocations of a warm `History.Record`", func() []string {
				history := warmHistory(plainWorld(n))
				return []string{"", fmt.Sprint(testing.AllocsPerRun(100, func() { check(history.Record()) })), "", "0", ""}
			}},
		},
	}
}

func plainWorld(n int) donburi.World {
	w := donburi.NewWorld()
	for i, e := range w.CreateMany(n, position, velocity, health) {
		velocity.SetValue(w.Entry(e), velocityData{float64(i), 1})
	}
	return w
}

func copyingByHand(n int) side {
	type copied struct {
		position positionData
		velocity velocityData
		health   healthData
	}
	w, copies := plainWorld(n), make([]copied, 0, n)
	return side{step: func() {
		copies = copies[:0]
		movers.Each(w, func(e *donburi.Entry) {
			copies = append(copies, copied{*position.Get(e), *velocity.Get(e), *health.Get(e)})
		})
	}}
}

func taken(w donburi.World) *rewind.Checkpoint {
	cp, err := rewind.Take(w)
	check(err)
	return cp
}

func retaking(n int) side {
	cp := taken(plainWorld(n))
	return side{step: func() { check(cp.Retake()) }}
}

func restoring(n int) side {
	cp := taken(plainWorld(n))
	return side{step: func() { check(cp.Restore()) }}
}

func summing(n int) side {
	cp := taken(plainWorld(n))
	return side{step: func() {
		check(cp.Retake())
		cp.Sum()
	}}
}

func moveAll(w donburi.World) {
	movers.Each(w, func(e *donburi.Entry) {
		p, v := position.Get(e), velocity.Get(e)
		p.X += v.X
		p.Y += v.Y
	})
}

func eightFrames(n int) side {
	w := plainWorld(n)
	return side{step: func() {
		for range 8 {
			moveAll(w)
		}
	}}
}

func rollingBack(n int) side {
	w := plainWorld(n)
	history := warmHistory(w)
	return side{step: func() {
		check(history.Back(8))
		for range 8 {
			moveAll(w)
			check(history.Record())
		}
	}}
}

// warmHistory returns a full history that can go back 8 frames.
func warmHistory(w donburi.World) *rewind.History {
	history := rewind.NewHistory(w, 9)
	for range 9 {
		check(history.Record())
	}
	return history
}

func checkpointBytes(n int) int64 {
	w := plainWorld(n)
	before := heap()
	cp := taken(w)
	defer runtime.KeepAlive(cp)
	return heap() - before
}
