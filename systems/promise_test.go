package systems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"
)

const gameLength = 2 * sec

// cut returns frames of the lengths that next gives, which add up to a game. None of them is a
// rounded 1/n s, which would stand for a little more.
func cut(next func() time.Duration) (frames []time.Duration) {
	for left := gameLength; left > 0; {
		dt := min(next(), left)
		if dt > 0 && dt < sec && sec/(sec/dt) == dt && sec%dt != 0 {
			dt--
		}
		frames, left = append(frames, dt), left-dt
	}
	return frames
}

func TestSameEventsInTheSameOrderAtAnyFrameRate(t *testing.T) {
	defer rig.Goroutines(t)()
	panicking := append(slices.Clone(promised), func(*randomGame, int, int) { explode() })
	rig.Property(t, "150", func(t *rapid.T) {
		plan := drawPlan(t, map[bool][]func(*randomGame, int, int){false: promised, true: panicking}[rapid.Bool().Draw(t, "panics")])
		steady := func(fps int) []time.Duration {
			return slices.Repeat([]time.Duration{sec / time.Duration(fps)}, fps*int(gameLength/sec))
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "jitter"), 0))
		jitter := func(most time.Duration) []time.Duration {
			return cut(func() time.Duration {
				return time.Duration(random.Int64N(int64(most))) * time.Duration(min(random.IntN(8), 1))
			})
		}
		want := plan.play(t, steady(1000))
		for _, run := range []struct {
			name   string
			frames []time.Duration
		}{
			{"30 fps", steady(30)}, {"60 fps", steady(60)}, {"144 fps", steady(144)},
			{"jitter", jitter(40 * ms)}, {"huge frames", jitter(gameLength)}, {"one frame", []time.Duration{gameLength}},
		} {
			got := plan.play(t, run.frames)
			for i := range max(len(got), len(want)) {
				if i >= len(got) || i >= len(want) || got[i] != want[i] {
					from := max(i-12, 0)
					t.Fatalf("after\n%v\nwith %s:\n%v\nbut in 1 ms frames:\n%v", got[from:i], run.name, got[i:min(i+4, len(got))], want[i:min(i+4, len(want))])
				}
			}
		}
	})
}

// unruly are moves that the promise does not cover. The world must still come through them whole.
var unruly = []func(g *randomGame, a, b int){
	func(*randomGame, int, int) { explode() },
	func(g *randomGame, a, b int) {
		with(g.tables, a, func(s *components.StateEventsData) {
			s.Sync(pick([]string{"a", "b", "c", "d", "?"}, a/6), float64(b%40)/8-1)
		})
	},
	func(g *randomGame, a, b int) {
		with(g.timers, a, func(t *timerData) {
			pick([]func(){func() { t.SetRemaining(0) }, func() { t.Merge = true }, func() { t.Quiet = true }}, b)()
		})
	},
	func(g *randomGame, a, b int) {
		if c := g.clock; a%3 == 0 {
			c.Pause()
			systems.StartTimer(g.W, timerData{Delay: pick(durations, b) / 4, Clock: components.Unscaled, OnFire: fires(func() { g.act("menu"); c.Resume() })})
		} else {
			g.phase = components.Phase(b % 3)
		}
	},
	func(g *randomGame, a, b int) {
		var l *components.ListenerData
		l = systems.AddListener(g.W, components.ListenerData{Owner: g.owner(a), OnUpdate: updates(func() { l.Stop(); g.act("update") })})
		systems.Go(g.W, func(co *components.Co) { co.WaitPhase(components.Phase(b % 3)); g.act("run") })
	},
	func(g *randomGame, a, b int) {
		with(g.owners, a, func(e donburi.Entity) {
			if g.W.Valid(e) && g.open[fmt.Sprint(e)] == 0 {
				rewrite(g.W.Entry(e), components.Timer, b)
				rewrite(g.W.Entry(e), components.StateEvents, b)
				rewrite(g.W.Entry(e), components.Coroutine, b)
			}
		})
	},
	func(g *randomGame, a, _ int) {
		if systems.Inspect(g.W); a%20 == 0 {
			rig.Must(g.t, systems.Shutdown(g.W))
		}
	},
}

// rewrite takes a component away, or writes a copy of it back.
func rewrite[T any](entry *donburi.Entry, c *donburi.ComponentType[T], how int) {
	if entry.HasComponent(c) {
		var zero T
		value := c.GetValue(entry)
		pick([]func(){
			func() { entry.RemoveComponent(c) }, func() { c.SetValue(entry, zero) },
			func() { c.SetValue(entry, value) }, func() { c.Set(entry, &value) },
		}, how)()
	}
}

func TestAnyGameEndsWithNothingLeft(t *testing.T) {
	defer rig.Goroutines(t)()
	rig.Property(t, "500", func(t *rapid.T) {
		dt := rig.OneOf(t, "frame", 10*ms, 70*ms, 500*ms)
		drawPlan(t, slices.Concat(promised, promised, unruly)).play(t, cut(func() time.Duration { return dt }))
	})
}
