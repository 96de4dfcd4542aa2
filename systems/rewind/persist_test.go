package rewind_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
	"github.com/yohamta/donburi"
)

// persisted returns a game that saves to a file.
func persisted(t *testing.T, file systems.Store) *rig.Game {
	g := rig.New(t)
	rig.Must(t, systems.Persist(g.W, file))
	return g
}

// saveFile must be called before the games are made, so that it is removed after they have shut down.
func saveFile(t *testing.T) systems.Store {
	return store.File(filepath.Join(t.TempDir(), "timers.json"))
}

// stored lists the time left of each key, as a game would find it that started now.
func stored(t *testing.T, g *rig.Game, file systems.Store) string {
	t.Helper()
	next := rig.New(t)
	next.Wall = g.Wall
	next.Frame(0)
	data, err := file.Load()
	rig.Must(t, err)
	rig.Must(t, systems.LoadTimers(next.W, data))
	left := map[string]time.Duration{}
	for _, timer := range systems.Inspect(next.W).Timers {
		left[timer.Key] = timer.Remaining
	}
	return fmt.Sprint(left)
}

func TestTheStoreFollowsARestore(t *testing.T) {
	for name, write := range map[string]func(*rig.Game){
		"Flush":  func(g *rig.Game) { rig.Must(t, systems.Flush(g.W)) },
		"frames": func(g *rig.Game) { g.Frame(0) },
	} {
		t.Run(name, func(t *testing.T) {
			file := saveFile(t)
			g := persisted(t, file)
			start := func(key string, delay time.Duration, times int) {
				systems.StartTimer(g.W, components.TimerData{Key: key, Delay: delay, Times: times})
			}
			start("finishes", 2*time.Second, 1)
			start("counts", time.Minute, 1)
			start("repeats", 3*time.Second, 5)
			crop := onWall(g, "crop", time.Hour)
			g.Run(time.Second)
			cp := take(t, g.W)

			start("later", time.Minute, 1)
			g.Run(4 * time.Second)
			crop.Stop()
			rig.Must(t, systems.Flush(g.W))
			rig.Equal(t, "the store before", stored(t, g, file), "map[counts:55s later:56s repeats:1s]")

			rig.Must(t, cp.Restore())
			write(g)
			rig.Until(t, "the store has the restored timers", func() bool {
				return stored(t, g, file) == "map[counts:59s crop:59m55s finishes:1s repeats:2s]"
			})
		})
	}
}

func TestARestoreLeavesAnotherGamesKeysAlone(t *testing.T) {
	file := saveFile(t)
	g := persisted(t, file)
	onWall(g, "chest", time.Hour)
	rig.Must(t, systems.Flush(g.W))
	cp := take(t, g.W)

	other := persisted(t, file)
	systems.FindTimer(other.W, "chest").Stop()
	onWall(other, "crop", time.Minute)
	rig.Must(t, systems.Flush(other.W))

	g.Frame(time.Second)
	rig.Must(t, cp.Restore())
	rig.Must(t, systems.Flush(g.W))
	rig.Equal(t, "the store", stored(t, g, file), "map[crop:59s]")
}

func TestDormantTimersGoBackToSleep(t *testing.T) {
	first := rig.New(t)
	systems.StartTimer(first.W, components.TimerData{Key: "shield", Delay: time.Second})
	data, err := systems.SaveTimers(first.W)
	rig.Must(t, err)

	g := rig.New(t)
	rig.Must(t, systems.LoadTimers(g.W, data))
	playsTheSameAgain(t, g, "1s woken@3s", func() {
		g.Run(2 * time.Second)
		g.Log("%v", systems.FindTimer(g.W, "shield").Remaining())
		systems.ContinueTimer(g.W, components.TimerData{
			Key: "shield", Delay: time.Hour, OnFire: func(donburi.World, components.Firing) { g.Mark("woken") },
		})
		g.Run(2 * time.Second)
	})
}

func TestACheckpointFromBeforePersistIsRefused(t *testing.T) {
	file := saveFile(t)
	first := persisted(t, file)
	onWall(first, "chest", time.Hour)
	rig.Must(t, systems.Shutdown(first.W))

	g := rig.New(t)
	cp := take(t, g.W)
	rig.Must(t, systems.Persist(g.W, file))
	rig.WantError(t, cp.Restore(), "Persist")
	rig.Must(t, systems.Flush(g.W))
	rig.Equal(t, "the store", stored(t, g, file), "map[chest:1h0m0s]")
}
