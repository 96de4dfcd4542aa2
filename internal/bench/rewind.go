package main

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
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

// rewinding measures checkpoints of two worlds. Plain entities have three plain components. Timed ones have
// a timer, a state table and a running tween.
func rewinding() table {
	const plain, timed = 10_000, 1000
	faster := func(baseline, toki func() side, floor, aim float64) func() []string {
		return func() []string {
			c := compare(baseline(), toki())
			return []string{short(c.first), short(c.second), times(c.ratio) + " as fast", times(floor), times(aim)}
		}
	}
	cost := func(baseline, toki func() side, unit string, floor, aim float64) func() []string {
		return func() []string {
			c := compare(toki(), baseline())
			return []string{short(c.second), short(c.first), times(c.ratio) + " the " + unit, times(floor), times(aim)}
		}
	}
	growth := func(work func(donburi.World) side, world func(int) donburi.World, n int) func() []string {
		return cost(on(work, world, n), on(work, world, 10*n), "time", 30, 10)
	}
	memory := func(world func(int) donburi.World, n int) func() []string {
		return func() []string {
			small, large := checkpointBytes(world(n)), checkpointBytes(world(10*n))
			return []string{fmt.Sprint(small), fmt.Sprint(large), times(float64(large)/float64(small)) + " the memory", times(12), times(10)}
		}
	}
	allocations := func(world func(int) donburi.World, n int, floor string) func() []string {
		return func() []string {
			history := warmHistory(world(n))
			return []string{"", fmt.Sprint(testing.AllocsPerRun(100, func() { check(history.Record()) })), "", floor, ""}
		}
	}
	byHand, fewByHand := on(copyingByHand, plainWorld, plain), on(copyingByHand, plainWorld, timed)
	return table{
		columns: []string{"Work", "Baseline", "toki", "Ratio", "Floor", "Aim"},
		rows: []row{
			{"`Retake` of 10,000 plain entities, against a query that copies them", faster(byHand, on(retaking, plainWorld, plain), 1, 2)},
			{"`Restore` of 10,000 plain entities, against the same", faster(byHand, on(restoring, plainWorld, plain), 1, 2)},
			{"`Retake` and `Sum` of 10,000 plain entities, against the same", cost(byHand, on(summing, plainWorld, plain), "cost", 0, 0)},
			{"`Back(8)` and 8 recorded frames of 10,000 plain entities, against 8 bare frames",
				cost(on(eightFrames(moveAll), plainWorld, plain), on(rollingBack(moveAll), plainWorld, plain), "cost", 0, 0)},
			{"`Retake` of 1,000 timed entities, against a query that copies 1,000 plain ones", cost(fewByHand, on(retaking, timedWorld, timed), "cost", 10, 4)},
			{"`Restore` of 1,000 timed entities, against the same", cost(fewByHand, on(restoring, timedWorld, timed), "cost", 10, 4)},
			{"`Retake` of 1,000 timed entities whose tweens yoyo for ever, against the same", cost(fewByHand, on(retaking, loopingWorld, timed), "cost", 10, 4)},
			{"`Restore` of 1,000 timed entities whose tweens yoyo for ever, against the same", cost(fewByHand, on(restoring, loopingWorld, timed), "cost", 10, 4)},
			{"`Retake` and `Sum` of 1,000 timed entities, against the same", cost(fewByHand, on(summing, timedWorld, timed), "cost", 0, 0)},
			{"`Back(8)` and 8 recorded frames of 1,000 timed entities, against 8 bare frames",
				cost(on(eightFrames(systems.Advance), timedWorld, timed), on(rollingBack(systems.Advance), timedWorld, timed), "cost", 0, 0)},
			{"`Retake` of 100,000 plain entities, against 10,000", growth(retaking, plainWorld, plain)},
			{"`Restore` of 100,000 plain entities, against 10,000", growth(restoring, plainWorld, plain)},
			{"`Retake` of 10,000 timed entities, against 1,000", growth(retaking, timedWorld, timed)},
			{"`Restore` of 10,000 timed entities, against 1,000", growth(restoring, timedWorld, timed)},
			{"Bytes of a `Checkpoint` of 100,000 plain entities, against 10,000", memory(plainWorld, plain)},
			{"Bytes of a `Checkpoint` of 10,000 timed entities, against 1,000", memory(timedWorld, timed)},
			{"Allocations of a warm `History.Record` of plain entities", allocations(plainWorld, plain, "0")},
			{"Allocations of a warm `History.Record` of timed entities", allocations(timedWorld, timed, "")},
		},
	}
}

// on returns what makes the side that does some work on a world of n entities.
func on(work func(donburi.World) side, world func(n int) donburi.World, n int) func() side {
	return func() side { return work(world(n)) }
}

func plainWorld(n int) donburi.World {
	w := donburi.NewWorld()
	for i, e := range w.CreateMany(n, position, velocity, health) {
		velocity.SetValue(w.Entry(e), velocityData{float64(i), 1})
	}
	return w
}

var striding = []components.State{{
	Name: "walk", Length: 600 * time.Millisecond, Mode: components.PlayLoop,
	Frames: []components.Frame{{Name: "step", At: 0.25}, {Name: "hit", At: 0.5, Until: 0.75}},
}}

// timedWorld has tweens of one step, which outlast any measurement.
func timedWorld(n int) donburi.World {
	return worldWith(n, func(x *float64) tween.Step { return tween.To(x, 100, 1000*time.Hour).Ease(ease.OutQuad) })
}

// loopingWorld has tweens with groups within groups, each of which is several pieces of memory.
func loopingWorld(n int) donburi.World {
	return worldWith(n, func(x *float64) tween.Step {
		return tween.By(x, 100, 2*time.Second).Ease(ease.OutQuad).Yoyo().Repeat(components.Forever)
	})
}

// worldWith starts its timed entities over a second, so that they are not all in step.
func worldWith(n int, step func(*float64) tween.Step) donburi.World {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: 60})
	for i := range n {
		entry := w.Entry(w.Create(position, components.Timer, components.StateEvents, components.Tween))
		components.Timer.SetValue(entry, components.TimerData{Interval: time.Second + time.Duration(i%1000)*time.Millisecond, Quiet: true})
		components.StateEvents.SetValue(entry, components.StateEventsData{States: striding, Quiet: true})
		components.Tween.SetValue(entry, components.TweenData{Step: step(&position.Get(entry).X), Quiet: true})
		if i%(n/50) == 0 {
			systems.Advance(w)
		}
	}
	for range 60 {
		systems.Advance(w)
	}
	return w
}

func copyingByHand(w donburi.World) side {
	type copied struct {
		position positionData
		velocity velocityData
		health   healthData
	}
	copies := make([]copied, 0, w.Len())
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

func retaking(w donburi.World) side {
	cp := taken(w)
	return side{step: func() { check(cp.Retake()) }}
}

func restoring(w donburi.World) side {
	cp := taken(w)
	return side{step: func() { check(cp.Restore()) }}
}

func summing(w donburi.World) side {
	cp := taken(w)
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

func eightFrames(frame func(donburi.World)) func(donburi.World) side {
	return func(w donburi.World) side {
		return side{step: func() {
			for range 8 {
				frame(w)
			}
		}}
	}
}

func rollingBack(frame func(donburi.World)) func(donburi.World) side {
	return func(w donburi.World) side {
		history := warmHistory(w)
		return side{step: func() {
			check(history.Back(8))
			for range 8 {
				frame(w)
				check(history.Record())
			}
		}}
	}
}

// warmHistory returns a full history that can go back 8 frames.
func warmHistory(w donburi.World) *rewind.History {
	history := rewind.NewHistory(w, 9)
	for range 9 {
		check(history.Record())
	}
	return history
}

func checkpointBytes(w donburi.World) int64 {
	for range 2 { // an earlier world's settings go only after the world has
		runtime.GC()
		runtime.Gosched()
	}
	before := heap()
	cp := taken(w)
	defer runtime.KeepAlive(cp)
	return heap() - before
}
