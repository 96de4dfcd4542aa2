package systems_test

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

var fourHourChest = timerData{Key: "chest", Clock: components.Wall, Delay: 4 * time.Hour}

func TestWallAfterTheDevicesClockStepsBack(t *testing.T) {
	const minute, hour = time.Minute, time.Hour
	for name, c := range map[string]struct {
		steps []time.Duration // of the device's clock, one a frame
		want  time.Duration
	}{
		"a day behind for a frame":     {[]time.Duration{-day, day}, 0},
		"and for ten minutes":          {[]time.Duration{-day, 10 * minute, day + minute}, 11 * minute},
		"two steps back":               {[]time.Duration{-day, minute, -day, 2 * day}, minute},
		"put right a little short":     {[]time.Duration{-day, minute, day - sec}, minute + 59*sec},
		"only the first jump is short": {[]time.Duration{-hour, hour, 2 * hour}, 2 * hour},
		"a jump that does not pass":    {[]time.Duration{-365 * day, 3 * hour}, 3 * hour},
		"it catches up by itself":      {[]time.Duration{-2 * minute, minute, minute, minute, hour}, 63 * minute},
	} {
		g := rig.New(t)
		chest := systems.StartTimer(g.W, fourHourChest)
		for _, step := range c.steps {
			g.Wall = g.Wall.Add(step)
			g.Frame(0)
		}
		rig.Equal(t, "the time that passed with "+name, 4*hour-chest.Remaining(), c.want)
	}
}

// firstSeeing returns a game that remembers no date before this one.
func firstSeeing(t *testing.T, date time.Time) *rig.Game {
	g := rig.New(t)
	rig.Must(t, systems.Shutdown(g.W))
	g.Wall = date
	systems.Setup(g.W, g.Config(systems.Config{}))
	return g
}

func TestAStoreOutlastsLaunchesWithTheDateBehind(t *testing.T) {
	s := new(memory)
	for _, c := range []struct {
		at   time.Duration
		want string
	}{{0, "4h0m0s"}, {10*time.Minute - day, "3h50m0s"}, {30*time.Minute - day, "3h30m0s"}, {time.Hour, "3h0m0s"}, {2 * time.Hour, "2h0m0s"}} {
		g := firstSeeing(t, rig.Epoch.Add(c.at))
		rig.Must(t, systems.Persist(g.W, s))
		systems.ContinueTimer(g.W, fourHourChest)
		remaining(g, "chest")
		g.Want(c.want)
		g.Frame(10 * time.Minute)
		rig.Must(t, systems.Shutdown(g.W))
	}
}

// wallWaits is a game's own save.
type wallWaits struct {
	Timer     *timerData
	Cooldown  components.Cooldown
	Stopwatch components.Stopwatch
}

// launchWithWaits starts a game, and loads any save of its own.
func launchWithWaits(t *testing.T, at time.Time, data []byte) (*rig.Game, *wallWaits) {
	g := firstSeeing(t, at)
	wall := systems.Clock(g.W, components.Wall)
	s := &wallWaits{Timer: systems.StartTimer(g.W, fourHourChest), Cooldown: components.Cooldown{Length: 4 * time.Hour}}
	s.Cooldown.Start(wall)
	s.Stopwatch.Start(wall)
	if data != nil {
		rig.Must(t, json.Unmarshal(data, s))
	}
	return g, s
}

// The files are what players have. They are never written again.
func TestSavesOutlastALaunchWithTheDateBehind(t *testing.T) {
	_, s := launchWithWaits(t, rig.Epoch, nil)
	data, err := json.Marshal(s)
	rig.Must(t, err)
	g, s := launchWithWaits(t, rig.Epoch.Add(-day), data)
	g.Frame(10 * time.Minute)
	data, err = json.Marshal(s)
	rig.Must(t, err)
	own, err := os.ReadFile("testdata/set-back.json")
	rig.Must(t, err)
	rig.Equal(t, "the game's own save", string(data)+"\n", string(own))
	keyed, err := os.ReadFile("testdata/v3.json")
	rig.Must(t, err)
	rig.Equal(t, "the keyed timers", string(save(t, g)), string(keyed))

	g, s = launchWithWaits(t, rig.Epoch.Add(time.Hour), own)
	g.Log("%v %v %v", s.Timer.Remaining(), s.Cooldown.Left(), s.Stopwatch.Elapsed())
	s.Timer.Restart()
	rig.Must(t, systems.LoadTimers(g.W, keyed))
	remaining(g, "chest")
	g.Want("3h0m0s 3h0m0s 1h0m0s 3h0m0s")
}
