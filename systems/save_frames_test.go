package systems_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// oneSecond has one of each kind, and all take a second.
type oneSecond struct {
	Timer, Fixed timerData
	Table        components.StateEventsData
	Cooldown     components.Cooldown
	Stopwatch    components.Stopwatch
}

var oneSecondComponent = donburi.NewComponentType[oneSecond]()

func startOneSecond(g *rig.Game) *oneSecond {
	_, s := rig.Put(g, oneSecondComponent, oneSecond{
		Timer:    timerData{Delay: sec},
		Fixed:    timerData{Delay: sec, Phase: components.FixedUpdate},
		Table:    components.StateEventsData{States: []components.State{{Name: "a", Length: sec}}},
		Cooldown: components.Cooldown{Length: sec},
	})
	s.Cooldown.Start(g.Clock())
	s.Stopwatch.Start(g.Clock())
	systems.StartTimer(g.W, timerData{Key: "k", Delay: sec})
	return s
}

func (s *oneSecond) ended(g *rig.Game) string {
	return fmt.Sprint(s.Timer.Done(), s.Fixed.Done(), s.Table.Finished(), s.Cooldown.Left() == 0, s.Stopwatch.Elapsed() >= sec,
		systems.FindTimer(g.W, "k").Done())
}

func TestASecondEndsInTheSameFrameAfterASave(t *testing.T) {
	for _, rate := range []int{7, 60, 144} {
		dt, cfg := sec/time.Duration(rate), systems.Config{FixedRate: rate}
		for savedAfter := 1; savedAfter < min(rate, 10); savedAfter++ {
			for loadedAfter := range 4 {
				g := rig.With(t, cfg)
				s := startOneSecond(g)
				g.Frames(savedAfter, dt)
				if loadedAfter == 3 {
					rig.Must(t, systems.Shutdown(g.W))
				}
				data, err := json.Marshal(s)
				rig.Must(t, err)
				keyed := save(t, g)

				g = rig.With(t, cfg)
				g.Frames(loadedAfter, dt)
				s = startOneSecond(g)
				rig.Must(t, json.Unmarshal(data, s))
				rig.Must(t, systems.LoadTimers(g.W, keyed))
				what := fmt.Sprintf("at %d a second, saved after frame %d and loaded after %d, what has ended", rate, savedAfter, loadedAfter)
				g.Frames(rate-savedAfter-1, dt)
				rig.Equal(t, what+" a frame before", s.ended(g), "false false false false false false")
				g.Frame(dt)
				rig.Equal(t, what, s.ended(g), "true true true true true true")
			}
		}
	}
}

func TestASaveInAFixedStepKeepsTheStep(t *testing.T) {
	g, settings := rig.New(t), timerData{Delay: sec, Phase: components.FixedUpdate}
	timer := systems.StartTimer(g.W, settings)
	var data []byte
	systems.OnFixedUpdate(g.W, func(time.Duration) { data, _ = json.Marshal(timer) })
	g.Frame(20 * ms)

	g = rig.New(t)
	timer = systems.StartTimer(g.W, settings)
	rig.Must(t, json.Unmarshal(data, timer))
	g.Frames(58, sec/60)
	rig.Equal(t, "done after step 59", timer.Done(), false)
	g.Frame(sec / 60)
	rig.Equal(t, "done after step 60", timer.Done(), true)
}

func TestASaveOnAWholeNanosecondIsExact(t *testing.T) {
	g := rig.New(t)
	systems.StartTimer(g.W, timerData{Key: "k", Delay: sec})
	g.Frames(3, sec/60)
	g = relaunch(t, g, 0)
	remaining(g, "k")
	g.Want("950ms")
}
