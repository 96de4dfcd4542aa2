package schedule_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/schedule"
	"pgregory.net/rapid"
)

func TestQueueAgreesWithASortedList(t *testing.T) {
	type item struct {
		id   int
		at   time.Duration
		held bool
	}
	rig.Property(t, "150", func(t *rapid.T) {
		var (
			q     schedule.Queue[int]
			nodes = make([]schedule.Node[int], rig.OneOf(t, "nodes", 5, 100, 600, 1500))
			list  []item // in the order they were set
			now   time.Duration
			sets  uint64
		)
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		// Ties, one bucket, many buckets, and the far side of the wheel.
		spread := rig.OneOf(t, "spread", 3, 20*time.Microsecond, time.Millisecond, 100*time.Millisecond, 17*time.Second, time.Hour)
		span := func() time.Duration { return time.Duration(random.Int64N(int64(spread))) }
		remove := func(id int) { list = slices.DeleteFunc(list, func(i item) bool { return i.id == id }) }
		change := func() {
			id := random.IntN(len(nodes))
			n, at := &nodes[id], now+span()-spread/8
			n.Value = id
			if random.IntN(4) == 0 { // put off, perhaps by nothing
				at = max(at, n.At()+span()/4)
			}
			sets++
			remove(id)
			switch random.IntN(10) {
			case 0:
				q.Remove(n)
			case 1:
				q.SetHeld(n, at, sets, schedule.NextRun)
				list = append(list, item{id, at, true})
			default:
				q.Set(n, at, sets)
				list = append(list, item{id, at, false})
			}
		}
		for range rapid.IntRange(1, 20).Draw(t, "frames") {
			for range random.IntN(len(nodes)) {
				change()
			}
			from := now
			now += span() / time.Duration(1+random.IntN(8))
			q.Admit(schedule.NextRun, sets, from, now)
			for i, it := range list {
				if it.held {
					list[i] = item{it.id, min(max(it.at, from), now), false}
				}
			}
			for {
				want := -1
				for i, it := range list {
					if !it.held && it.at <= now && (want < 0 || it.at < list[want].at) {
						want = i
					}
				}
				n := q.Pop(now)
				if n == nil && want < 0 {
					break
				}
				if n == nil || want < 0 || n.Value != list[want].id || n.At() != list[want].at {
					t.Fatalf("by %v the queue has %+v, and the list has item %d of %v", now, n, want, list)
				}
				remove(n.Value)
				if random.IntN(2) == 0 {
					change()
				}
			}
			q.Skip(now)
			rig.Equal(t, "Len", q.Len(), len(list))
		}
	})
}

func TestNodeMovedToAnotherQueueLeavesTheFirst(t *testing.T) {
	var queues [2]schedule.Queue[int]
	for i := range 2 * 200 { // enough for wheels
		queues[i%2].Set(new(schedule.Node[int]), time.Hour, uint64(i))
	}
	var n schedule.Node[int]
	queues[0].Set(&n, 5, 1000)
	rig.Equal(t, "the first by 4 ns", queues[0].Peek(4), nil)
	queues[0].Remove(&n)
	queues[1].Set(&n, 5, 1001)
	rig.Equal(t, "the first of the old queue", queues[0].Peek(5), nil)
	rig.Equal(t, "the first of the new", queues[1].Peek(5), &n)
}
