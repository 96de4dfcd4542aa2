package systems_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestWallTimerCountsFromTheCallAfterHoursWithoutAFrame(t *testing.T) {
	chest := timerData{Delay: 4 * time.Hour, Clock: components.Wall, Key: "k"}
	for name, c := range map[string]struct{ before, after func(*rig.Game, *timerData) }{
		"StartTimer":    {stopIt, func(g *rig.Game, _ *timerData) { systems.StartTimer(g.W, chest) }},
		"ContinueTimer": {stopIt, func(g *rig.Game, _ *timerData) { systems.ContinueTimer(g.W, chest) }},
		"Start":         {stopIt, func(_ *rig.Game, timer *timerData) { timer.Start() }},
		"Resume":        {pauseIt, func(_ *rig.Game, timer *timerData) { timer.Resume() }},
		"ResumeTimers":  {pauseIt, func(g *rig.Game, _ *timerData) { systems.ResumeTimers(g.W, systems.All) }},
		"Restart":       {leaveIt, func(_ *rig.Game, timer *timerData) { timer.Restart() }},
		"SetRemaining":  {leaveIt, func(_ *rig.Game, timer *timerData) { timer.SetRemaining(4 * time.Hour) }},
		"Unmarshal": {leaveIt, func(_ *rig.Game, timer *timerData) {
			rig.Must(t, json.Unmarshal([]byte(`{"version":1,"status":"running","remaining":"4h","period":"4h"}`), timer))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			g := launch(t, rig.Epoch)
			timer := systems.StartTimer(g.W, chest)
			c.before(g, timer)
			g.Frame(0)
			g.Wall = g.Wall.Add(5 * time.Hour)
			c.after(g, timer)
			remaining(g, "k")
			g.Frame(4*time.Hour - 1)
			g.Want("4h0m0s")
			g.Frame(1)
			g.Want("k#1")
		})
	}
}

func stopIt(_ *rig.Game, timer *timerData)  { timer.Stop() }
func pauseIt(_ *rig.Game, timer *timerData) { timer.Pause() }
func leaveIt(*rig.Game, *timerData)         {}

func TestHoursWithoutAFrameCountForWallTimersThatWereRunning(t *testing.T) {
	g := launch(t, rig.Epoch)
	systems.StartTimer(g.W, timerData{Interval: 2 * time.Hour, Clock: components.Wall, Key: "old"})
	paused := systems.StartTimer(g.W, timerData{Delay: 6 * time.Hour, Clock: components.Wall})
	g.Wall = g.Wall.Add(5 * time.Hour)
	paused.Pause()
	rig.Equal(t, "the time left on one that is paused on waking", paused.Remaining(), time.Hour)
	g.Frame(0)
	g.Want("old#1 old#2")
}

func TestWallTimerStartedInAFiringCountsFromThatDeadline(t *testing.T) {
	g := launch(t, rig.Epoch)
	systems.StartTimer(g.W, timerData{Delay: time.Hour, Clock: components.Wall, Quiet: true, OnFire: fires(func() {
		systems.StartTimer(g.W, timerData{Delay: time.Hour, Clock: components.Wall, Key: "next"})
	})})
	g.Frame(5 * time.Hour)
	g.Want("next#1")
}
