package components_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const (
	ms  = time.Millisecond
	sec = time.Second
)

// logFirings logs each firing as "N@At", with "xCount" if it is merged and "!" if it is the last.
func logFirings(g *rig.Game) func(donburi.World, components.Firing) {
	return func(_ donburi.World, f components.Firing) {
		word := fmt.Sprintf("%d@%v", f.N, f.At)
		if f.Count != 1 {
			word += fmt.Sprintf("x%d", f.Count)
		}
		if f.Last {
			word += "!"
		}
		g.Log("%s", word)
	}
}

// bothWays runs a test on a spawned timer, and on one that sits on the game's own entity.
func bothWays(t *testing.T, test func(t *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData)) {
	for _, way := range []string{"spawned", "component", "picked up"} {
		t.Run(way, func(t *testing.T) {
			g := rig.New(t)
			test(t, g, func(d components.TimerData) *components.TimerData {
				if d.OnFire == nil {
					d.OnFire = logFirings(g)
				}
				if way == "spawned" {
					return systems.StartTimer(g.W, d)
				}
				_, timer := rig.Put(g, components.Timer, d)
				if way == "picked up" {
					g.Frame(0)
				}
				return timer
			})
		})
	}
}

func TestTimerSettings(t *testing.T) {
	for name, c := range map[string]struct {
		timer components.TimerData
		want  string
	}{
		"a delay":                  {components.TimerData{Delay: sec}, "1@1s!"},
		"a delay, twice":           {components.TimerData{Delay: sec, Times: 2}, "1@1s 2@2s!"},
		"an interval":              {components.TimerData{Interval: 1500 * ms}, "1@1.5s 2@3s"},
		"an interval, once":        {components.TimerData{Interval: sec, Times: 1}, "1@1s!"},
		"a delay, forever":         {components.TimerData{Delay: 2 * sec, Times: components.Forever}, "1@2s 2@4s"},
		"a delay and an interval":  {components.TimerData{Delay: 250 * ms, Interval: 2 * sec}, "1@250ms 2@2.25s"},
		"immediate":                {components.TimerData{Interval: 3 * sec, Immediate: true}, "1@0s 2@3s"},
		"manual":                   {components.TimerData{Delay: sec, Manual: true}, ""},
		"in the fixed phase":       {components.TimerData{Delay: 1001 * ms, Phase: components.FixedUpdate}, "1@1.001s!"},
		"in the late phase":        {components.TimerData{Delay: 1001 * ms, Phase: components.LateUpdate}, "1@1.001s!"},
		"on the unscaled clock":    {components.TimerData{Delay: sec, Clock: components.Unscaled}, "1@1s!"},
		"on the wall clock":        {components.TimerData{Delay: sec, Clock: components.Wall}, "1@1s!"},
		"a negative delay":         {components.TimerData{Delay: -sec}, "1@0s!"},
		"at the limit of Duration": {components.TimerData{Delay: sec, Interval: math.MaxInt64}, "1@1s"},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func(_ *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
				start(c.timer)
				g.Run(4 * sec)
				g.Want(c.want)
			})
		})
	}
}

func TestLongTimerFiresInTheExactFrame(t *testing.T) {
	for _, tps := range []int{7, 30, 60, 144} {
		g := rig.With(t, systems.Config{TPS: tps})
		timer, frames := systems.After(g.W, 300*sec, nil), 0
		for ; !timer.Done(); frames++ {
			systems.Advance(g.W)
		}
		rig.Equal(t, "the frame", frames, 300*tps)
	}
}

func TestLongFrameFiresOnceForEachPeriod(t *testing.T) {
	bothWays(t, func(t *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
		var at []time.Duration
		start(components.TimerData{Interval: 500 * ms, OnFire: func(_ donburi.World, f components.Firing) { at = append(at, f.At) }})
		start(components.TimerData{Interval: 500 * ms, Merge: true})
		start(components.TimerData{Interval: 500 * ms, Merge: true, Times: 7})
		g.Frame(10*sec + 300*ms)
		rig.Equal(t, "the count of firings", len(at), 20)
		rig.Equal(t, "the last", at[19], 10*sec)
		g.Want("7@3.5sx7! 20@10sx20")
		g.Frame(200 * ms)
		g.Want("21@10.5s")
	})
}

func TestEndlessZeroIntervalFiresOnceARun(t *testing.T) {
	count := func(n *int) func(donburi.World, components.Firing) {
		return func(donburi.World, components.Firing) { *n++ }
	}
	for name, start := range map[string]func(g *rig.Game, n *int){
		"Every 0":        func(g *rig.Game, n *int) { systems.Every(g.W, 0, func() { *n++ }) },
		"Every negative": func(g *rig.Game, n *int) { systems.Every(g.W, -sec, func() { *n++ }) },
		"StartTimer": func(g *rig.Game, n *int) {
			systems.StartTimer(g.W, components.TimerData{Times: components.Forever, OnFire: count(n)})
		},
		"merged and immediate": func(g *rig.Game, n *int) {
			systems.StartTimer(g.W, components.TimerData{Times: components.Forever, Merge: true, Immediate: true, OnFire: count(n)})
		},
		"a component": func(g *rig.Game, n *int) {
			rig.Put(g, components.Timer, components.TimerData{Times: components.Forever, OnFire: count(n)})
		},
		"a negative interval": func(g *rig.Game, n *int) {
			systems.StartTimer(g.W, components.TimerData{Interval: -1, OnFire: count(n)})
		},
		"an edit": func(g *rig.Game, n *int) { systems.Every(g.W, ms, func() { *n++ }).Interval = 0 },
		"After 0, again and again": func(g *rig.Game, n *int) {
			var again func()
			again = func() { *n++; systems.After(g.W, 0, again) }
			systems.After(g.W, 0, again)
		},
		"Restart in the callback": func(g *rig.Game, n *int) {
			systems.StartTimer(g.W, components.TimerData{OnFire: func(_ donburi.World, f components.Firing) { *n++; f.Timer.Restart() }})
		},
		"SetRemaining in the callback": func(g *rig.Game, n *int) {
			systems.StartTimer(g.W, components.TimerData{Delay: ms, OnFire: func(_ donburi.World, f components.Firing) { *n++; f.Timer.SetRemaining(0) }})
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, n := rig.New(t), 0
			start(g, &n)
			rig.Equal(t, "the count before a run", n, 0)
			g.Frames(3, sec)
			g.Frames(2, 0)
			rig.Equal(t, "the count", n, 5)
		})
	}
}

func TestPausedInTheFrameInWhichItFires(t *testing.T) {
	bothWays(t, func(t *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
		timer := start(components.TimerData{Interval: sec})
		g.Run(sec)
		timer.Pause()
		just := 0
		for range 100 {
			if timer.JustFired() {
				just++
			}
			g.Frame(100 * ms)
		}
		g.Want("1@1s")
		rig.Equal(t, "the frames with JustFired", just, 1)
	})
}

func TestRemainingThroughTenFirings(t *testing.T) {
	bothWays(t, func(t *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
		timer := start(components.TimerData{Interval: sec, Times: 10, OnFire: func(_ donburi.World, f components.Firing) {
			g.Log("%v", f.Timer.Remaining())
		}})
		rig.Equal(t, "Remaining at the start", timer.Remaining(), sec)
		g.Frame(250 * ms)
		rig.Equal(t, "Remaining", timer.Remaining(), 750*ms)
		rig.Equal(t, "Progress", timer.Progress(), 0.25)
		g.Frame(time.Minute)
		g.Want(strings.Repeat("1s ", 9) + "0s")
		rig.Equal(t, "Remaining at the end", timer.Remaining(), 0)
		rig.Equal(t, "Progress at the end", timer.Progress(), 1)
		rig.Equal(t, "Fired", timer.Fired(), 10)
	})
}

func TestTimersDueTogetherThatStopEachOther(t *testing.T) {
	bothWays(t, func(_ *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
		for i := range 10 {
			start(components.TimerData{Delay: sec, OnFire: func(w donburi.World, _ components.Firing) {
				g.Log("%d stopped %d", i, systems.StopTimers(w, systems.All))
			}})
		}
		g.Run(2 * sec)
		g.Want("0 stopped 9")
	})
}

func TestOneShotSetsItselfAgain(t *testing.T) {
	for name, again := range map[string]func(*components.TimerData, time.Duration){
		"SetRemaining":             (*components.TimerData).SetRemaining,
		"Restart":                  func(t *components.TimerData, d time.Duration) { t.Delay = d; t.Restart() },
		"Start":                    func(t *components.TimerData, d time.Duration) { t.Delay = d; t.Start() },
		"Start, then SetRemaining": func(t *components.TimerData, d time.Duration) { t.Start(); t.SetRemaining(d) },
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func(_ *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
				next := 2 * sec
				start(components.TimerData{Delay: sec, OnFire: func(_ donburi.World, f components.Firing) {
					if g.Mark("fired"); next <= 3*sec {
						again(f.Timer, next)
						next += sec
					}
				}})
				g.Frame(time.Minute)
				g.Want("fired@1s fired@3s fired@6s")
			})
		})
	}
}

func status(t *components.TimerData) string {
	words := []string{}
	for word, is := range map[string]bool{"running": t.Running(), "paused": t.Paused(), "done": t.Done(), "completed": t.Completed()} {
		if is {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return fmt.Sprintf("%v %v", words, t.Remaining())
}

func TestTimerMethodsInEachState(t *testing.T) {
	type timer = components.TimerData
	reach := map[string]func(*timer){
		"running": func(*timer) {}, "idle": (*timer).Reset, "paused": (*timer).Pause, "stopped": (*timer).Stop, "completed": (*timer).Complete,
	}
	methods := map[string]func(*timer){
		"Start": (*timer).Start, "Restart": (*timer).Restart, "Reset": (*timer).Reset, "Stop": (*timer).Stop, "Complete": (*timer).Complete,
		"Pause": (*timer).Pause, "Resume": (*timer).Resume, "SetRemaining": func(t *timer) { t.SetRemaining(3 * sec) },
	}
	const (
		fresh, counting, paused  = "[running] 1s", "[running] 600ms", "[paused] 600ms"
		idle, stopped, completed = "[] 1s", "[done] 0s", "[completed done] 0s"
	)
	order := []string{"running", "idle", "paused", "stopped", "completed"}
	for method, wants := range map[string][5]string{
		"Start":        {counting, fresh, counting, fresh, fresh},
		"Restart":      {fresh, fresh, fresh, fresh, fresh},
		"Reset":        {idle, idle, idle, idle, idle},
		"Stop":         {stopped, stopped, stopped, stopped, completed},
		"Complete":     {completed, completed, completed, stopped, completed},
		"Pause":        {paused, idle, paused, stopped, completed},
		"Resume":       {counting, idle, counting, stopped, completed},
		"SetRemaining": {"[running] 3s", "[] 3s", "[paused] 3s", stopped, completed},
	} {
		for i, state := range order {
			t.Run(method+" when "+state, func(t *testing.T) {
				bothWays(t, func(t *testing.T, g *rig.Game, start func(timer) *timer) {
					timer := start(timer{Delay: sec})
					g.Frame(400 * ms)
					reach[state](timer)
					g.Frame(0)
					methods[method](timer)
					rig.Equal(t, "the timer", status(timer), wants[i])

					g.Take()
					want := ""
					if timer.Running() {
						want = fmt.Sprintf("1@%v!", 400*ms+timer.Remaining())
					}
					g.Run(5 * sec)
					g.Want(want)
				})
			})
		}
	}
}

func TestCompleteFiresEachPeriodLeft(t *testing.T) {
	bothWays(t, func(_ *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
		timer, endless := start(components.TimerData{Interval: sec, Times: 4}), start(components.TimerData{Interval: time.Hour})
		g.Frame(1500 * ms)
		timer.Complete()
		endless.Complete()
		g.Want("1@1s 2@1.5s 3@1.5s 4@1.5s!")
		g.Run(5 * sec)
		g.Want("")
	})
}

func TestCompleteFromItsOwnCallbackKeepsEventsInOrder(t *testing.T) {
	g := rig.New(t)
	events.TimerFired.Subscribe(g.W, logFirings(g))
	systems.StartTimer(g.W, components.TimerData{Interval: sec, Times: 3, OnFire: func(_ donburi.World, f components.Firing) { f.Timer.Complete() }})
	g.Run(5 * sec)
	g.Want("1@1s 2@1s 3@1s!")
}

func TestCompleteIsCutShortByStop(t *testing.T) {
	g := rig.New(t)
	timer := systems.StartTimer(g.W, components.TimerData{Interval: sec, Times: 5, OnFire: func(_ donburi.World, f components.Firing) {
		if f.N == 2 {
			f.Timer.Stop()
		}
	}})
	timer.Complete()
	rig.Equal(t, "Fired", timer.Fired(), 2)
	rig.Equal(t, "Completed", timer.Completed(), false)
}

func TestMethodsBeforePickupChangeStateOnly(t *testing.T) {
	g := rig.New(t)
	g.Frame(sec)
	put := func(d components.TimerData) *components.TimerData {
		d.OnFire = logFirings(g)
		_, timer := rig.Put(g, components.Timer, d)
		return timer
	}
	complete, paused := put(components.TimerData{Interval: sec, Times: 2}), put(components.TimerData{Delay: sec})
	complete.Complete()
	paused.Pause()
	put(components.TimerData{Delay: sec}).Stop()
	put(components.TimerData{Delay: 2 * sec, Manual: true}).Start()
	put(components.TimerData{Delay: sec}).SetRemaining(3 * sec)
	rig.Equal(t, "Completed", complete.Completed(), true)
	g.Want("")
	g.Run(4 * sec)
	g.Want("1@1s 2@1s! 1@3s! 1@4s!")
	paused.Resume()
	g.Run(sec)
	g.Want("1@6s!")
}

func TestIntervalAndTimesAreReadAtEachFiring(t *testing.T) {
	bothWays(t, func(_ *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
		timer := start(components.TimerData{Interval: sec})
		g.Run(1500 * ms)
		timer.Interval, timer.Times = 3*sec, 3
		g.Run(10 * sec)
		g.Want("1@1s 2@2s 3@5s!")
	})
}

func TestEditThatNeedsARestartIsReportedOnce(t *testing.T) {
	for name, edit := range map[string]func(*rig.Game, *components.TimerData){
		"Phase": func(_ *rig.Game, t *components.TimerData) { t.Phase = components.LateUpdate },
		"Clock": func(_ *rig.Game, t *components.TimerData) { t.Clock = components.Unscaled },
		"Owner": func(g *rig.Game, t *components.TimerData) { t.Owner = g.Entity() },
		"Key":   func(_ *rig.Game, t *components.TimerData) { t.Key = "k" },
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			timer := systems.Every(g.W, sec, g.Marks("fired"))
			edit(g, timer)
			g.Run(2 * sec)
			g.WantReport(name, "Restart")
			timer.Restart()
			g.Run(sec)
			g.Want("fired@1s fired@2s fired@3s")
		})
	}
}

func TestFiringCarriesTheTimersFields(t *testing.T) {
	g := rig.New(t)
	owner := g.Entity()
	var got []components.Firing
	record := func(_ donburi.World, f components.Firing) { got = append(got, f) }
	events.TimerFired.Subscribe(g.W, record)
	timer := systems.StartTimer(g.W, components.TimerData{Delay: sec, Owner: owner, Tag: "old", Key: "k", OnFire: record})
	timer.Tag, timer.Data = "new", 7
	systems.StartTimer(g.W, components.TimerData{Delay: sec, Quiet: true})
	g.Run(sec)
	want := components.Firing{Timer: timer, Owner: owner, Tag: "new", Key: "k", Data: 7, N: 1, Count: 1, Last: true, At: sec}
	if !slices.Equal(got, []components.Firing{want, want}) {
		t.Errorf("got %+v, want twice %+v", got, want)
	}
}

func TestDespawnFollowsTheLastEvent(t *testing.T) {
	g := rig.New(t)
	events.TimerFired.Subscribe(g.W, func(w donburi.World, f components.Firing) { g.Log("%d:%v", f.N, w.Valid(f.Owner)) })
	bomb, _ := rig.Put(g, components.Timer, components.TimerData{Interval: sec, Times: 2, Despawn: true})
	dud, fuse := rig.Put(g, components.Timer, components.TimerData{Delay: sec, Despawn: true})
	g.Frame(ms)
	fuse.Stop()
	systems.StartTimer(g.W, components.TimerData{Delay: 2 * sec, Quiet: true, OnFire: func(w donburi.World, _ components.Firing) {
		g.Log("after:%v", w.Valid(bomb))
	}})
	g.Frame(time.Minute)
	g.Want("1:true 2:true after:false")
	rig.Equal(t, "the stopped one's validity", g.W.Valid(dud), true)
}

func TestSpawnedEntityIsReleasedOrKept(t *testing.T) {
	g := rig.New(t)
	empty := g.W.Len()
	timer := systems.After(g.W, sec, g.Marks("fired"))
	entry, _ := components.Timer.First(g.W)
	rig.Equal(t, "the handle", timer, components.Timer.Get(entry))
	kept := systems.StartTimer(g.W, components.TimerData{Delay: sec, Keep: true})
	g.Run(sec)
	rig.Equal(t, "the count of entities", g.W.Len(), empty+1)

	timer.Start()
	rig.Equal(t, "the count after Start", g.W.Len(), empty+2)
	kept.Keep = false
	kept.Stop()
	g.Run(sec)
	g.Want("fired@1s fired@2s")
	rig.Equal(t, "the count at the end", g.W.Len(), empty)
}

func TestOldHandleNeverSteersANewTimer(t *testing.T) {
	g := rig.New(t)
	old := systems.After(g.W, sec, nil)
	g.Run(sec)
	systems.After(g.W, sec, g.Marks("new"))
	old.Stop()
	old.Pause()
	old.Reset()
	g.Run(sec)
	g.Want("new@2s")
}

func TestNilHandlesAreDone(t *testing.T) {
	for _, h := range []interface {
		Stop()
		Done() bool
	}{(*components.TimerData)(nil), (*components.ListenerData)(nil), (*components.EventListenerData)(nil), (*components.CoroutineData)(nil)} {
		h.Stop()
		rig.Equal(t, fmt.Sprintf("Done of a nil %T", h), h.Done(), true)
	}
	(*components.FrameCallback)(nil).Stop()
}

func TestDataAs(t *testing.T) {
	type loot struct{ Gold int }
	for _, data := range []any{loot{5}, &loot{5}, json.RawMessage(`{"Gold":5}`)} {
		got, err := components.DataAs[loot](data)
		rig.Must(t, err)
		rig.Equal(t, "the value", got, loot{5})
	}
	for _, data := range []any{nil, "text", struct{ Name string }{"x"}, json.RawMessage(`[1]`), func() {}} {
		_, err := components.DataAs[loot](data)
		rig.WantError(t, err, "loot")
	}
}

func TestChangeToAMergingTimerCostsNoPeriodBeforeIt(t *testing.T) {
	type timer = components.TimerData
	for name, c := range map[string]struct {
		change func(*timer)
		want   string
	}{
		"Stop":         {(*timer).Stop, "4@4sx4"},
		"Pause":        {(*timer).Pause, "4@4sx4"},
		"Reset":        {(*timer).Reset, "4@4sx4"},
		"Start":        {(*timer).Start, "10@10sx10"},
		"Restart":      {(*timer).Restart, "4@4sx4 5@9.5sx5"},
		"SetRemaining": {func(t *timer) { t.SetRemaining(5 * sec) }, "4@4sx4 5@9.5s"},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func(_ *testing.T, g *rig.Game, start func(timer) *timer) {
				income := start(timer{Interval: sec, Merge: true})
				systems.After(g.W, 4500*ms, func() { c.change(income) })
				g.Frame(10 * sec)
				g.Want(c.want)
			})
		})
	}
}

func TestDelayIsReadAtTheStart(t *testing.T) {
	bothWays(t, func(_ *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
		timer := start(components.TimerData{Delay: sec, Times: 3})
		g.Frame(ms)
		timer.Delay = 5 * sec
		g.Frame(time.Minute)
		g.Want("1@1s 2@2s 3@3s!")
	})
}

func TestCompleteFromAnotherFiringPublishesAtOnce(t *testing.T) {
	g := rig.New(t)
	events.TimerFired.Subscribe(g.W, func(_ donburi.World, f components.Firing) { g.Log("event%s", f.Tag) })
	other := systems.StartTimer(g.W, components.TimerData{Interval: time.Hour, Times: 2, Tag: "B", OnFire: logFirings(g)})
	systems.After(g.W, sec, other.Complete)
	g.Run(sec)
	g.Want("1@1s eventB 2@1s! eventB event")
}

func TestOwnerHearsWhatItsLastFiringEmits(t *testing.T) {
	g := rig.New(t)
	bomb, _ := rig.Put(g, components.Timer, components.TimerData{Delay: sec, Despawn: true, OnFire: func(w donburi.World, _ components.Firing) {
		events.Emit(w, "boom", 0)
	}})
	events.On(g.W, "boom", func(int) { g.Log("heard") }).OwnedBy(bomb)
	systems.OnDestroy(g.W, bomb, g.Logs("destroyed"))
	systems.After(g.W, 2*sec, g.Logs("later"))
	g.Frame(time.Minute)
	g.Want("heard destroyed later")
}

func TestSteeredCopyWrittenBackIsTheSameTimer(t *testing.T) {
	g := rig.New(t)
	steer := func(timer *components.TimerData, method func(*components.TimerData)) {
		value := *timer
		method(&value)
		*timer = value
	}
	e, timer := rig.Put(g, components.Timer, components.TimerData{Interval: sec, Times: 2, Key: "k", Despawn: true, OnFire: func(_ donburi.World, f components.Firing) {
		if g.Mark("fired"); f.Last {
			steer(f.Timer, (*components.TimerData).Stop)
		}
	}})
	g.Run(sec)
	steer(timer, (*components.TimerData).Pause)
	rig.Equal(t, "JustFired", timer.JustFired(), true)
	rig.Equal(t, "the found", systems.FindTimer(g.W, "k"), timer)
	g.Run(sec)
	steer(timer, (*components.TimerData).Resume)
	systems.After(g.W, 500*ms, func() { steer(timer, func(t *components.TimerData) { t.SetRemaining(sec) }) })
	g.Frame(time.Minute)
	g.Want("fired@1s fired@3.5s")
	rig.Equal(t, "the owner's validity", g.W.Valid(e), false)
}

func TestIdleTimerPausedDuringCompleteGoesOn(t *testing.T) {
	g := rig.New(t)
	timer := systems.StartTimer(g.W, components.TimerData{Interval: sec, Times: 2, Manual: true, OnFire: func(_ donburi.World, f components.Firing) {
		g.Mark("fired")
		f.Timer.Pause()
	}})
	timer.Complete()
	timer.Resume()
	g.Run(5 * sec)
	g.Want("fired@0s fired@1s")
}
