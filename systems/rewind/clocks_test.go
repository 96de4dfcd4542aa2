package rewind_test

import (
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

type GunData struct {
	Reload components.Cooldown
	Charge components.Stopwatch
}

var Gun = donburi.NewComponentType[GunData]()

func TestAHitStopGoesBack(t *testing.T) {
	g := rig.New(t)
	hitStop := g.Clock().ScaleFor(0, 300*ms)
	g.Frame(100 * ms)
	cp := take(t, g.W)
	hitStop.Stop()
	later := g.Clock().ScaleFor(2, time.Second)
	g.Frame(100 * ms)

	rig.Must(t, cp.Restore())
	rig.Equal(t, "the hit-stop's time left", hitStop.Remaining(), 200*ms)
	rig.Equal(t, "the later scaling is done", later.Done(), true)
	later.Stop()
	g.Run(500 * ms)
	rig.Equal(t, "the time", g.Clock().Now(), 300*ms)
}

func TestCooldownsAndStopwatchesGoBack(t *testing.T) {
	g := rig.New(t)
	_, gun := rig.Put(g, Gun, GunData{Reload: components.Cooldown{Length: time.Second}})
	gun.Reload.Start(g.Clock())
	gun.Charge.Start(g.Clock())
	g.Run(300 * ms)
	playsTheSameAgain(t, g, "700ms 300ms", func() {
		g.Log("%v %v", gun.Reload.Left(), gun.Charge.Elapsed())
		g.Run(time.Second)
		gun.Reload.Restart(time.Minute)
		gun.Charge.Pause()
	})
}

func TestTheSumCountsACooldownsTimeAndClock(t *testing.T) {
	g := rig.New(t)
	_, gun := rig.Put(g, Gun, GunData{})
	sums := map[uint64]bool{}
	for _, id := range []components.ClockID{components.Scaled, components.Unscaled} {
		for _, left := range []time.Duration{time.Second, time.Minute} {
			gun.Reload.SetRemaining(systems.Clock(g.W, id), left)
			sums[take(t, g.W).Sum()] = true
		}
	}
	rig.Equal(t, "the different sums", len(sums), 4)
}
