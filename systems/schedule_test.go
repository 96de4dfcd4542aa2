package systems_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

// atFour first comes 16 hours after rig.Epoch, which is 30 March at 12:00.
var atFour = components.Daily(4, 0, time.UTC)

// scheduled returns the settings of a timer that logs each firing as "31@04:00", with "xCount" if it is
// merged and "!" if it is the last.
func scheduled(g *rig.Game, schedule components.Schedule) timerData {
	return timerData{Key: "k", Clock: components.Wall, Schedule: schedule, Quiet: true, OnFire: func(w world, f components.Firing) {
		word := systems.Clock(w, components.Wall).Time().UTC().Format("2@15:04")
		if f.Count > 1 {
			word += fmt.Sprint("x", f.Count)
		}
		if f.Last {
			word += "!"
		}
		g.Log("%s", word)
	}}
}

// every is a Schedule that counts from the date it is asked about, as cron's "@every" does.
type every time.Duration

func (e every) Next(after time.Time) time.Time { return after.Add(time.Duration(e)) }

func TestScheduleSettings(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(*timerData)
		want string
	}{
		"endless":         {func(*timerData) {}, "31@04:00 1@04:00 2@04:00"},
		"Times":           {func(d *timerData) { d.Times = 2 }, "31@04:00 1@04:00!"},
		"Immediate":       {func(d *timerData) { d.Immediate = true }, "30@12:00 31@04:00 1@04:00 2@04:00"},
		"Manual":          {func(d *timerData) { d.Manual = true }, ""},
		"once":            {func(d *timerData) { d.Schedule = components.OnceAt(rig.Epoch.Add(time.Hour)) }, "30@13:00!"},
		"once, long past": {func(d *timerData) { d.Schedule = components.OnceAt(rig.Epoch.Add(-time.Hour)) }, ""},
		"once, far ahead": {func(d *timerData) { d.Schedule = components.OnceAt(rig.Epoch.AddDate(500, 0, 0)) }, ""},
		"the game's own":  {func(d *timerData) { d.Schedule = every(30 * time.Hour) }, "31@18:00 2@00:00"},
	} {
		for _, frames := range []int{1, 72} {
			for _, spawned := range []bool{true, false} {
				t.Run(fmt.Sprint(name, frames, spawned), func(t *testing.T) {
					g := rig.New(t)
					settings := scheduled(g, atFour)
					c.edit(&settings)
					if spawned {
						systems.StartTimer(g.W, settings)
					} else {
						rig.Put(g, components.Timer, settings)
					}
					g.Frames(frames, 3*day/time.Duration(frames))
					g.Want(c.want)
				})
			}
		}
	}
}

func TestScheduledTimerReadsLikeAnyOther(t *testing.T) {
	g := rig.New(t)
	timer := systems.StartTimer(g.W, scheduled(g, atFour))
	rig.Equal(t, "the time left", timer.Remaining(), 16*time.Hour)
	g.Frame(22 * time.Hour)
	g.Want("31@04:00")
	rig.Equal(t, "the state", fmt.Sprint(timer.Remaining(), timer.Progress(), timer.Fired()), "18h0m0s 0.25 1")
	rig.Equal(t, "what Inspect gives", systems.Inspect(g.W).Timers[0].NextDate, rig.Epoch.Add(40*time.Hour))

	past := systems.StartTimer(g.W, scheduled(g, components.OnceAt(rig.Epoch)))
	rig.Equal(t, "one with no occurrence left is done, and completed", fmt.Sprint(past.Done(), past.Completed()), "true false")
}

func TestDailyTimerThroughDaylightSaving(t *testing.T) {
	for _, c := range []struct {
		zone         string
		hour, minute int
		from, want   string
	}{
		{"America/New_York", 2, 30, "2026-03-06", "7@07:30 8@07:30 9@06:30"},
		{"America/New_York", 1, 30, "2026-10-30", "31@05:30 1@05:30 2@06:30"},
		{"America/Santiago", 0, 0, "2026-09-04", "5@04:00 6@04:00 7@03:00"},
	} {
		zone, err := time.LoadLocation(c.zone)
		rig.Must(t, err)
		from, err := time.Parse(time.DateOnly, c.from)
		rig.Must(t, err)
		g := launch(t, from.Add(12*time.Hour))
		systems.StartTimer(g.W, scheduled(g, components.Daily(c.hour, c.minute, zone)))
		g.Frames(3*24*4, 15*time.Minute)
		g.Want(c.want)
	}
}

func TestSteeringAScheduledTimer(t *testing.T) {
	for name, c := range map[string]struct {
		steer func(*rig.Game, *timerData)
		want  string
	}{
		"Restart": {func(_ *rig.Game, timer *timerData) { timer.Restart() }, "31@04:00 1@04:00"},
		"a short pause": {func(g *rig.Game, timer *timerData) {
			timer.Pause()
			g.Frame(time.Hour)
			timer.Resume()
		}, "31@04:00 1@04:00"},
		"a pause over an occurrence": {func(g *rig.Game, timer *timerData) {
			timer.Pause()
			g.Frame(day)
			g.Log("resumed")
			timer.Resume()
		}, "resumed 31@04:00 1@04:00"},
		"Reset over an occurrence": {func(g *rig.Game, timer *timerData) {
			timer.Reset()
			g.Frame(day)
			timer.Start()
		}, "1@04:00"},
		"an earlier time": {func(_ *rig.Game, timer *timerData) { timer.SetRemaining(time.Hour) }, "30@13:00 31@04:00 1@04:00"},
		"a later time":    {func(_ *rig.Game, timer *timerData) { timer.SetRemaining(20 * time.Hour) }, "31@08:00 1@04:00"},
		"Complete": {func(_ *rig.Game, timer *timerData) {
			timer.Times = 2
			timer.Complete()
		}, "30@12:00 30@12:00!"},
		"another Schedule and Restart": {func(_ *rig.Game, timer *timerData) {
			timer.Schedule = components.Daily(9, 30, time.UTC)
			timer.Restart()
		}, "31@09:30 1@09:30"},
		"no Schedule and Restart": {func(_ *rig.Game, timer *timerData) {
			timer.Schedule = nil
			timer.Delay = time.Hour
			timer.Restart()
		}, "30@13:00!"},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			c.steer(g, systems.StartTimer(g.W, scheduled(g, atFour)))
			g.Frame(rig.Epoch.Add(2 * day).Sub(g.Wall))
			g.Want(c.want)
		})
	}
}

func TestScheduleWhenTheDevicesClockStepsBack(t *testing.T) {
	t.Run("it is aimed again", func(t *testing.T) {
		g := rig.New(t)
		timer := systems.StartTimer(g.W, scheduled(g, atFour))
		g.Wall = g.Wall.Add(-time.Hour)
		g.Frame(0)
		rig.Equal(t, "the time left", timer.Remaining(), 17*time.Hour)
		g.Wall = g.Wall.Add(-3 * day)
		g.Frame(0)
		g.Frame(day)
		g.Want("28@04:00")
	})
	for name, between := range map[string]func(*rig.Game, *timerData) *rig.Game{
		"running on": func(g *rig.Game, _ *timerData) *rig.Game { return g },
		"Restart": func(g *rig.Game, timer *timerData) *rig.Game {
			timer.Restart()
			return g
		},
		"a save": func(g *rig.Game, _ *timerData) *rig.Game {
			next := relaunch(t, g, -time.Hour)
			systems.ContinueTimer(next.W, scheduled(next, atFour))
			return next
		},
	} {
		t.Run("no occurrence comes twice after "+name, func(t *testing.T) {
			g := rig.New(t)
			timer := systems.StartTimer(g.W, scheduled(g, atFour))
			g.Frame(2 * day)
			g.Want("31@04:00 1@04:00")
			g.Wall = rig.Epoch
			g.Frame(0)
			g = between(g, timer)
			g.Frames(3, day)
			g.Want("2@04:00")
		})
	}
}

func TestScheduleFiresWhatItMissed(t *testing.T) {
	const away = 3*day + time.Hour // to 13:00
	for name, comeBack := range map[string]func(*rig.Game, *timerData) (*rig.Game, *timerData){
		"ContinueTimer": func(g *rig.Game, _ *timerData) (*rig.Game, *timerData) {
			g = relaunch(t, g, away)
			return g, systems.ContinueTimer(g.W, scheduled(g, atFour))
		},
		"a component": func(g *rig.Game, _ *timerData) (*rig.Game, *timerData) {
			g = relaunch(t, g, away)
			_, timer := rig.Put(g, components.Timer, scheduled(g, atFour))
			return g, timer
		},
		"loading over it": func(old *rig.Game, _ *timerData) (*rig.Game, *timerData) {
			g := launch(t, old.Wall.Add(away))
			timer := systems.StartTimer(g.W, scheduled(g, atFour))
			rig.Must(t, systems.LoadTimers(g.W, save(t, old)))
			return g, timer
		},
		"a store that was written while it lay dormant": func(old *rig.Game, _ *timerData) (*rig.Game, *timerData) {
			s := new(memory)
			rig.Must(t, systems.Persist(old.W, s))
			flushStore(t, old)
			flushStore(t, joinStore(t, s, old.Wall.Add(2*day)))
			g := joinStore(t, s, old.Wall.Add(away))
			return g, systems.ContinueTimer(g.W, scheduled(g, atFour))
		},
		"the game's own save": func(old *rig.Game, timer *timerData) (*rig.Game, *timerData) {
			data, err := json.Marshal(timer)
			rig.Must(t, err)
			g := launch(t, old.Wall.Add(away))
			_, timer = rig.Put(g, components.Timer, scheduled(g, atFour))
			rig.Must(t, json.Unmarshal(data, timer))
			return g, timer
		},
	} {
		g := rig.New(t)
		g, timer := comeBack(g, systems.StartTimer(g.W, scheduled(g, atFour)))
		g.Frame(0)
		rig.Equal(t, "the firings after "+name, g.Take(), "31@04:00 1@04:00 2@04:00")
		rig.Equal(t, "the time left after "+name, timer.Remaining(), 15*time.Hour)
	}
}

func TestSavedProgressUnderOtherSettings(t *testing.T) {
	plain := timerData{Key: "k", Clock: components.Wall, Interval: 20 * time.Hour}
	for name, c := range map[string]struct {
		before timerData
		after  components.Schedule
		want   string
	}{
		"another Schedule":            {scheduled(nil, atFour), components.Daily(9, 0, time.UTC), "31@09:00 1@09:00"},
		"one that counts from a date": {scheduled(nil, every(20*time.Hour)), every(20 * time.Hour), "31@08:00 1@04:00"},
		"an Interval before":          {plain, atFour, "31@08:00 1@04:00"},
	} {
		g := rig.New(t)
		systems.StartTimer(g.W, c.before)
		g = relaunch(t, g, 2*day)
		systems.ContinueTimer(g.W, scheduled(g, c.after))
		g.Frame(0)
		rig.Equal(t, "the firings with "+name, g.Take(), c.want)
	}
}

func TestManyMissedOccurrencesAreMergedOrLumped(t *testing.T) {
	for _, merge := range []bool{false, true} {
		g := rig.New(t)
		settings := scheduled(g, atFour)
		settings.Merge = merge
		timer := systems.StartTimer(g.W, settings)
		g.Frame(1461 * day)
		words := strings.Fields(g.Take())
		want := map[bool]string{false: "1000 30@04:00x462", true: "1 30@04:00x1461"}[merge]
		rig.Equal(t, "the count of firings, and the last", fmt.Sprint(len(words), " ", words[len(words)-1]), want)
		rig.Equal(t, "the state", fmt.Sprint(timer.Fired(), timer.Remaining()), "1461 16h0m0s")
	}
}

func TestOnlyTheGameCanWakeAScheduledTimer(t *testing.T) {
	g := rig.New(t)
	systems.StartTimer(g.W, scheduled(g, atFour))
	g = relaunch(t, g, day)
	rig.Equal(t, "the count of timers woken", systems.ContinueTimers(g.W, systems.All), 0)
	g.Frame(0)
	g.WantReport(`"k"`, "Schedule", "ContinueTimer")
	systems.FindTimer(g.W, "k").Restart()
	g.Frame(0)
	g.WantReport(`"k"`, "Schedule", "ContinueTimer")
	rig.Equal(t, "it is dormant", systems.Inspect(g.W).Timers[0].Dormant, true)

	systems.ContinueTimer(g.W, scheduled(g, atFour))
	g.Frame(0)
	g.Want("31@04:00")
}

func TestScheduleMisuse(t *testing.T) {
	g := rig.New(t)
	rig.WantMisuse(t, func() { systems.StartTimer(g.W, timerData{Schedule: atFour}) }, "Schedule", "Clock: Wall")
	rig.WantMisuse(t, func() {
		systems.StartTimer(g.W, timerData{Schedule: atFour, Clock: components.Wall, Interval: day})
	}, "Schedule", "Interval")
	rig.Put(g, components.Timer, timerData{Schedule: atFour})
	g.Frame(0)
	g.WantReport("Schedule", "Clock: Wall")

	timer := systems.StartTimer(g.W, scheduled(g, every(0)))
	g.Frame(day)
	g.WantReport("Schedule", "not later")
	rig.Equal(t, "a timer whose Schedule stands still is done", timer.Done(), true)

	systems.StartTimer(g.W, scheduled(g, atFour)).Schedule = nil
	g.Frame(day)
	g.WantReport("Schedule", "Restart")
}

func TestRestartForgetsAFiringFromAWrongDate(t *testing.T) {
	for immediate, want := range map[bool]string{false: "31@04:00", true: "30@12:00 31@04:00"} {
		g := rig.New(t)
		settings := scheduled(g, atFour)
		settings.Immediate = immediate
		timer := systems.StartTimer(g.W, settings)
		g.Frame(365 * day)
		g.Wall = rig.Epoch
		g.Frame(0)
		g.Take()
		timer.Restart()
		g.Frame(day)
		g.Want(want)
	}
}

func TestADateBeginsOnceForAPlayerWhoFlies(t *testing.T) {
	midnight := func(offset int) components.Schedule { return components.Daily(0, 0, time.FixedZone("", offset*3600)) }
	for _, c := range []struct {
		from, to int
		want     string // in UTC
	}{{-5, -8, "1@08:00"}, {-8, -5, "1@05:00"}, {9, -10, "1@10:00"}} {
		for _, saved := range []bool{false, true} {
			g := rig.New(t)
			timer := systems.StartTimer(g.W, scheduled(g, midnight(c.from)))
			g.Frame(timer.Remaining() + time.Hour) // 31 March has begun
			g.Take()
			if saved {
				g = relaunch(t, g, time.Hour)
			}
			systems.ContinueTimer(g.W, scheduled(g, midnight(c.to)))
			g.Frame(rig.Epoch.Add(2 * day).Sub(g.Wall))
			g.Want(c.want)
		}
	}
}
