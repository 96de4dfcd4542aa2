package systems_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

func TestPausedFollowsEveryChangeInATreeOfClocks(t *testing.T) {
	const n = 30
	w, random := donburi.NewWorld(), rand.New(rand.NewPCG(1, 2))
	clocks := []*components.Clock{systems.Clock(w, components.Scaled)}
	var parent [n]int
	for i := 1; i < n; i++ {
		parent[i] = max(i-1-random.IntN(3), 0)
		clocks = append(clocks, systems.NewClock(w, clocks[parent[i]].ID()))
	}
	checkpoint, err := rewind.Take(w)
	if err != nil {
		t.Fatal(err)
	}
	var paused [n]bool
	for step := range 2000 {
		switch i := random.IntN(n); {
		case step%50 == 49:
			paused = [n]bool{}
			if err := checkpoint.Restore(); err != nil {
				t.Fatal(err)
			}
		case random.IntN(8) == 0:
			paused[i] = true
			clocks[i].Pause()
		default:
			paused[i] = false
			clocks[i].Resume()
		}
		asked := random.IntN(n)
		want := paused[0]
		for i := asked; i > 0; i = parent[i] {
			want = want || paused[i]
		}
		if got := clocks[asked].Paused(); got != want {
			t.Fatalf("step %d: Paused of clock %d is %v", step, asked, got)
		}
	}
}

func TestEachOfManyScalingsKeepsItsOwnTime(t *testing.T) {
	w, random := donburi.NewWorld(), rand.New(rand.NewPCG(3, 4))
	c := systems.Clock(w, components.Scaled)
	var made []*components.Scaling
	var left []time.Duration
	for step := range 600 {
		switch choice := random.IntN(6); {
		case choice < 3 || len(made) == 0:
			d := time.Duration(1+random.IntN(8)) * time.Second
			made, left = append(made, c.ScaleFor(0.5, d)), append(left, d)
		case choice < 5:
			i := max(len(made)-1-random.IntN(10), 0)
			made[i].Stop()
			left[i] = 0
		default:
			before, want := c.Now(), time.Second
			for i := range left {
				if left[i] > 0 {
					want /= 2
					left[i] -= time.Second
				}
			}
			systems.AdvanceBy(w, time.Second)
			if got := c.Now() - before; (got - want).Abs() > 1 {
				t.Fatalf("step %d: the frame was %v long, want %v", step, got, want)
			}
		}
		for i, s := range made {
			if s.Remaining() != left[i] {
				t.Fatalf("step %d: scaling %d has %v left, want %v", step, i, s.Remaining(), left[i])
			}
		}
	}
}
