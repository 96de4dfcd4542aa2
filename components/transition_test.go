package components_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

type transition = components.Transition

var fighter = []components.State{
	{Name: "idle"},
	{Name: "jab", Length: sec, Next: "idle", Frames: []components.Frame{{Name: "combo", At: 0.5, Until: 0.8}}},
	{Name: "cross", Length: sec},
	{Name: "walk", Length: sec, Mode: components.PlayLoop, Frames: []components.Frame{{Name: "left"}, {Name: "right", At: 0.5}}},
	{Name: "run", Length: 400 * ms, Mode: components.PlayLoop, Frames: []components.Frame{{Name: "left"}, {Name: "air", At: 0.2, Until: 0.4}, {Name: "right", At: 0.5}}},
}

var combo = transition{From: []string{"jab"}, To: "cross", Request: "attack", During: "combo"}

func from(states ...string) []string { return states }

// fight puts a fighter in the world, and drops the events of its first instant.
func fight(g *rig.Game, initial string, transitions ...transition) (donburi.Entity, *components.StateEventsData) {
	e, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: fighter, Initial: initial, Transitions: transitions, OnEvent: logEvents(g)})
	g.Frame(0)
	g.Take()
	return e, s
}

func while(flag *bool) func(donburi.World, donburi.Entity) bool {
	return func(donburi.World, donburi.Entity) bool { return *flag }
}

func TestBufferedRequestAndCancelWindow(t *testing.T) {
	const never = "(combo@500ms combo)@800ms finished1@1s -jab@1s +idle@1s"
	for name, c := range map[string]struct {
		at, keep time.Duration
		want     string
	}{
		"100 ms early":       {400 * ms, 150 * ms, "(combo@500ms combo)@500ms -jab@500ms +cross@500ms"},
		"200 ms early":       {300 * ms, 150 * ms, never},
		"just in time":       {350 * ms, 150 * ms, "(combo@500ms combo)@500ms -jab@500ms +cross@500ms"},
		"a nanosecond early": {350*ms - 1, 150 * ms, never},
		"inside, not kept":   {610 * ms, 0, "(combo@500ms combo)@610ms -jab@610ms +cross@610ms"},
		"a negative keep":    {610 * ms, -sec, "(combo@500ms combo)@610ms -jab@610ms +cross@610ms"},
		"too late":           {801 * ms, sec, never},
	} {
		for _, phase := range []components.Phase{components.Update, components.FixedUpdate, components.LateUpdate} {
			for _, frames := range []int{1, 7, 36, 1200} {
				t.Run(fmt.Sprintf("%s, in %d frames of phase %d", name, frames, phase), func(t *testing.T) {
					g := rig.New(t)
					_, s := rig.Put(g, components.StateEvents, components.StateEventsData{
						States: fighter, Initial: "jab", Transitions: []transition{combo}, Phase: phase, OnEvent: logEvents(g),
					})
					systems.StartTimer(g.W, components.TimerData{Delay: c.at, Phase: phase, OnFire: func(donburi.World, components.Firing) {
						s.Request("attack", c.keep)
					}})
					g.Frames(frames, 1200*ms/time.Duration(frames))
					g.Want("+jab@0s " + c.want)
				})
			}
		}
	}
}

func TestRequestChangesNothingInsideTheCall(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "idle", transition{To: "jab", Request: "attack"}, transition{To: "idle", Request: "stop"})
	g.Frame(100 * ms)
	s.Request("attack", 0)
	rig.Equal(t, "State", s.State(), "idle")
	g.Frame(100 * ms)
	g.Want("-idle@100ms +jab@100ms")
	systems.After(g.W, 50*ms, func() {
		s.Request("stop", 0)
		g.Mark(s.State())
	})
	systems.After(g.W, 50*ms, func() { g.Mark(s.State()) })
	g.Frame(100 * ms)
	g.Want("jab@250ms -jab@250ms +idle@250ms idle@250ms")
}

func TestRequestIsUsedUpOnce(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "idle", transition{From: from("idle"), To: "jab", Request: "attack"}, combo)
	s.Request("attack", time.Hour)
	s.Request("attack", time.Hour)
	g.Run(2 * sec)
	g.Want("-idle@0s +jab@0s (combo@500ms combo)@800ms finished1@1s -jab@1s +idle@1s")
}

func TestNewerRequestReplacesTheOlder(t *testing.T) {
	for _, c := range []struct {
		first, second time.Duration
		want          string
	}{{time.Hour, 10 * ms, "jab"}, {10 * ms, sec, "cross"}} {
		g := rig.New(t)
		_, s := fight(g, "jab", combo)
		s.Request("attack", c.first)
		g.Frame(5 * ms)
		s.Request("attack", c.second)
		g.Frame(600 * ms)
		rig.Equal(t, "State", s.State(), c.want)
	}
}

func TestRequestBeforePickupAndOnACopy(t *testing.T) {
	g := rig.New(t)
	e, s := rig.Put(g, components.StateEvents, components.StateEventsData{
		States: fighter, OnEvent: logEvents(g), Transitions: []transition{{From: from("idle"), To: "jab", Request: "attack"}, combo},
	})
	s.Request("attack", 0)
	rig.Equal(t, "State", s.State(), "idle")
	g.Frame(400 * ms)
	g.Want("+idle@0s -idle@0s +jab@0s")
	edited := *s
	edited.Request("attack", 150*ms)
	components.StateEvents.SetValue(g.W.Entry(e), edited)
	g.Frame(200 * ms)
	g.Want("(combo@500ms combo)@500ms -jab@500ms +cross@500ms")
}

func TestRequestWaitsThroughAPauseOfTheClock(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "jab", combo)
	g.Run(400 * ms)
	g.Clock().Pause()
	g.Frame(ms)
	s.Request("attack", 150*ms)
	g.Run(5 * sec)
	g.Clock().Resume()
	g.Run(200 * ms)
	g.Want("(combo@500ms combo)@500ms -jab@500ms +cross@500ms")
}

func TestPauseAndSyncHoldTransitions(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "idle", transition{To: "walk", Request: "brief"}, transition{To: "cross", Request: "long"})
	s.Pause()
	s.Request("brief", 100*ms)
	s.Request("long", 2*sec)
	g.Run(sec)
	g.Want("")
	s.Resume()
	g.Frame(100 * ms)
	g.Want("-idle@1s +cross@1s")
	s.Sync("idle", 0)
	s.Request("long", 0)
	g.Run(sec)
	s.Restart()
	g.Frame(ms)
	g.Want("-cross@1.1s +idle@1.1s -idle@2.1s +idle@2.1s")
}

func TestFirstTransitionThatHoldsIsTaken(t *testing.T) {
	g := rig.New(t)
	states := []components.State{
		{Name: "a", Length: sec, Frames: []components.Frame{{Name: "x", At: 0.5, Until: 1}, {Name: "y", At: 0.5, Until: 1}, {Name: "sound", At: 0.5}}},
		{Name: "b"}, {Name: "c"},
	}
	rig.Put(g, components.StateEvents, components.StateEventsData{States: states, OnEvent: logEvents(g), Transitions: []transition{
		{To: "c", Request: "never"}, {To: "b", During: "y"}, {From: from("a"), To: "c", During: "x"},
	}})
	g.Frame(sec)
	g.Want("+a@0s (x@500ms (y@500ms sound@500ms x)@500ms y)@500ms -a@500ms +b@500ms")
}

func TestOnlyAFromThatNamesItsToEntersAgain(t *testing.T) {
	for _, c := range []struct {
		from []string
		want string
	}{{nil, ""}, {from("idle", "cross"), "-cross@100ms +cross@100ms"}} {
		g := rig.New(t)
		_, s := fight(g, "cross", transition{From: c.from, To: "cross", Request: "attack"})
		g.Frame(100 * ms)
		s.Request("attack", 0)
		g.Frame(100 * ms)
		g.Want(c.want)
	}
}

func TestTransitionsAreTriedOnEntering(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "jab", transition{From: from("idle"), To: "walk", Request: "go"})
	g.Run(900 * ms)
	g.Take()
	s.Request("go", 150*ms)
	g.Frame(200 * ms)
	g.Want("finished1@1s -jab@1s +idle@1s -idle@1s +walk@1s left@1s")
}

func TestAtEndComesAheadOfNextAndOfTheNextLap(t *testing.T) {
	for state, want := range map[string]string{
		"jab":  "(combo@500ms combo)@800ms finished1@1s -jab@1s +cross@1s",
		"walk": "right@500ms lap1@1s -walk@1s +cross@1s",
	} {
		g := rig.New(t)
		fight(g, state, transition{To: "cross", AtEnd: true})
		g.Frame(1500 * ms)
		g.Want(want)
	}
}

func TestAtEndWithAWhenThatTurnsTrueLater(t *testing.T) {
	g := rig.New(t)
	landed := false
	_, s := fight(g, "cross", transition{From: from("cross"), To: "idle", AtEnd: true, When: while(&landed)})
	g.Run(2 * sec)
	g.Want("finished1@1s")
	landed = true
	rig.Equal(t, "State", s.State(), "cross")
	g.Frame(10 * ms)
	g.Want("-cross@2.01s +idle@2.01s")
}

func TestWhenIsAskedOnceARunAndOnlyByTheSystems(t *testing.T) {
	for phase, want := range map[components.Phase]int{components.Update: 10, components.FixedUpdate: 50, components.LateUpdate: 10} {
		g := rig.With(t, systems.Config{FixedRate: 50})
		asked := 0
		var e donburi.Entity
		e, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: fighter, Phase: phase, Transitions: []transition{
			{From: from("idle"), To: "walk", When: func(w donburi.World, of donburi.Entity) bool {
				asked++
				return w != g.W || of != e
			}},
		}})
		g.Frame(100 * ms)
		asked = 0
		g.Frames(10, 100*ms)
		rig.Equal(t, "the count of calls", asked, want)

		asked = 0
		s.Request("anything", 0)
		s.Restart()
		s.Seek(0)
		systems.Inspect(g.W)
		rig.Equal(t, "State", s.State(), "idle")
		s.Play("cross")
		g.Frames(10, 100*ms)
		rig.Equal(t, "the count of calls from methods, and in another state", asked, 0)

		s.Play("idle")
		g.Frame(100 * ms)
		g.Clock().Pause()
		asked = 0
		g.Frames(10, 100*ms)
		rig.Equal(t, "the count of calls on a paused clock", asked, 0)
	}
}

func TestCallbackOutsideTheSystemsLeavesAWhenToTheNextRun(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "idle", transition{To: "cross", Request: "attack", When: func(donburi.World, donburi.Entity) bool {
		g.Log("asked")
		return true
	}})
	g.Frame(100 * ms)
	systems.After(g.W, time.Hour, func() { s.Request("attack", 0) }).Complete()
	g.Want("")
	g.Frame(100 * ms)
	g.Want("asked -idle@100ms +cross@100ms")
}

func TestRequestFromACoroutineAndFromAnEvent(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "idle", transition{From: from("idle"), To: "jab", Request: "attack"}, combo)
	s.On("jab", 0.6, func() { s.Request("attack", 0) })
	systems.Go(g.W, func(co *components.Co) {
		co.Wait(100 * ms)
		s.Request("attack", 0)
		g.Mark(s.State())
	})
	g.Frame(sec)
	g.Want("idle@100ms -idle@100ms +jab@100ms (combo@600ms combo)@700ms -jab@700ms +cross@700ms")
}

func TestRequestFromAnEarlierPhaseWaitsForTheFramesBeforeIt(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "jab", combo)
	systems.StartTimer(g.W, components.TimerData{Delay: 600 * ms, Phase: components.FixedUpdate, OnFire: func(donburi.World, components.Firing) {
		s.Request("attack", 0)
	}})
	g.Frame(sec)
	g.Want("(combo@500ms combo)@600ms -jab@600ms +cross@600ms")
}

func TestStateRenamedInPlaceIsReportedByItsTransition(t *testing.T) {
	g := rig.New(t)
	_, s := rig.Put(g, components.StateEvents, components.StateEventsData{
		States: []components.State{{Name: "a"}, {Name: "b"}}, Transitions: []transition{{To: "b", Request: "go"}},
	})
	g.Frame(ms)
	s.States[1].Name = "c"
	s.Request("go", 0)
	g.Frame(ms)
	g.WantReport(`no state "b"`)
	rig.Equal(t, "State", s.State(), "a")
}

func TestSliceOfTransitionsThatIsRefilledIsReadAgain(t *testing.T) {
	g := rig.New(t)
	transitions := []transition{{To: "jab", Request: "attack"}}
	_, first := fight(g, "idle", transitions...)
	transitions[0].To = "cross"
	_, second := fight(g, "idle", transitions...)
	first.Request("attack", 0)
	second.Request("attack", 0)
	g.Frame(ms)
	rig.Equal(t, "the states", first.State()+" "+second.State(), "jab cross")
}

func TestAskingAWhenLeavesTiesInTheirOrder(t *testing.T) {
	for _, frames := range []int{1, 50} {
		g := rig.New(t)
		fight(g, "walk", transition{To: "idle", When: while(new(bool))})
		systems.After(g.W, 500*ms, g.Marks("timer"))
		g.Frames(frames, 500*ms/time.Duration(frames))
		g.Want("right@500ms timer@500ms")
	}
}

func TestWhenMayDoAnything(t *testing.T) {
	type table = components.StateEventsData
	for name, c := range map[string]struct {
		do   func(*rig.Game, donburi.Entity, *table)
		want string
	}{
		"Play":   {func(_ *rig.Game, _ donburi.Entity, s *table) { s.Play("cross") }, "-idle@10ms +cross@10ms"},
		"Remove": {func(g *rig.Game, e donburi.Entity, _ *table) { g.W.Remove(e) }, "-idle@10ms"},
		"a new value": {func(g *rig.Game, _ donburi.Entity, s *table) {
			*s = table{States: fighter, Initial: "cross", OnEvent: logEvents(g)}
		}, "-idle@10ms +cross@10ms"},
		"no more transitions": {func(_ *rig.Game, _ donburi.Entity, s *table) { s.Transitions = nil }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			var s *table
			_, s = fight(g, "idle", transition{From: from("idle"), To: "jab", When: func(_ donburi.World, e donburi.Entity) bool {
				if g.Clock().Now() == 0 {
					return false
				}
				c.do(g, e, s)
				return true
			}})
			g.Frames(2, 10*ms)
			g.Want(c.want)
		})
	}
}

func TestWhenThatPanicsDoesNotHoldAndCostsNoOther(t *testing.T) {
	g := rig.With(t, systems.Config{Recover: true})
	armed := false
	fight(g, "idle",
		transition{From: from("idle"), To: "jab", When: func(donburi.World, donburi.Entity) bool {
			if armed {
				panic("boom")
			}
			return false
		}},
		transition{From: from("idle"), To: "cross", When: while(&armed)})
	fight(g, "idle", transition{From: from("idle"), To: "walk", When: while(&armed)})
	armed = true
	g.Frame(10 * ms)
	g.WantReport("boom")
	g.Want("-idle@10ms +cross@10ms -idle@10ms +walk@10ms left@10ms")
}

func TestKeepPosition(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "walk", transition{To: "run", Request: "run", KeepPosition: true}, transition{To: "walk", Request: "walk", AtEnd: true, KeepPosition: true})
	g.Frame(1250 * ms)
	g.Take()
	s.Request("run", 0)
	s.Request("walk", sec)
	g.Frame(0)
	rig.Equal(t, "Position", s.Position(), 0.25)
	rig.Equal(t, "Lap", s.Lap(), 0)
	g.Frame(400 * ms)
	g.Want("-walk@1.25s +run@1.25s (air@1.25s air)@1.31s right@1.35s lap1@1.55s -run@1.55s +walk@1.55s left@1.55s")
}

func TestSeekIntoAWindowTriesTheTransitions(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "jab", combo)
	s.Request("attack", 200*ms)
	g.Frame(100 * ms)
	s.Seek(0.6)
	g.Frame(50 * ms)
	g.Want("(combo@100ms combo)@100ms -jab@100ms +cross@100ms")
}

func TestTransitionsCanBeReplaced(t *testing.T) {
	g := rig.New(t)
	_, s := fight(g, "idle")
	s.Transitions = []transition{{To: "cross", Request: "attack"}}
	s.Request("attack", 0)
	g.Frame(100 * ms)
	g.Want("-idle@0s +cross@0s")
	s.Transitions = []transition{{To: "nowhere", Request: "attack"}}
	s.Request("attack", 0)
	g.Frame(100 * ms)
	g.WantReport(`no state "nowhere"`)
	g.Want("-cross@100ms")
}

func TestTransitionThatNamesWhatIsNotThere(t *testing.T) {
	for _, c := range []struct {
		transition transition
		want       string
	}{
		{transition{To: "jbb"}, `no state "jbb"`},
		{transition{}, `no state ""`},
		{transition{From: from("idle", "wlak"), To: "jab"}, `no state "wlak"`},
		{transition{To: "idle", During: "cmobo"}, `no window "cmobo"`},
		{transition{From: from("walk"), To: "idle", During: "right"}, `no window "right" in ["walk"]`},
		{transition{From: from("cross"), To: "idle", During: "combo"}, `no window "combo" in ["cross"]`},
		{transition{To: "jab", During: "combo"}, `no window "combo" in any other state`},
	} {
		g := rig.New(t)
		rig.Put(g, components.StateEvents, components.StateEventsData{States: fighter, Transitions: []transition{combo, c.transition}, OnEvent: logEvents(g)})
		g.Frames(2, ms)
		g.WantReport("transition 1", c.want)
		g.Want("")
	}
	rig.WantMisuse(t, func() { new(components.StateEventsData).Request("", sec) }, `request cannot be named ""`)
}

func TestRingOfTransitionsIsCutOffAndReported(t *testing.T) {
	always := true
	for name, when := range map[string]func(donburi.World, donburi.Entity) bool{"plain": nil, "with When": while(&always)} {
		for _, phase := range []components.Phase{components.Update, components.FixedUpdate} {
			t.Run(fmt.Sprint(name, " in phase ", int(phase)), func(t *testing.T) {
				g := rig.New(t)
				_, s := rig.Put(g, components.StateEvents, components.StateEventsData{
					States: fighter, Phase: phase, OnEvent: logEvents(g),
					Transitions: []transition{{From: from("idle"), To: "cross", When: when}, {From: from("cross"), To: "idle", When: when}},
				})
				for range 3 {
					g.Frame(100 * ms)
					if entered := strings.Count(g.Take(), "+"); entered < 900 || entered > 1001 {
						t.Errorf("a frame entered %d states", entered)
					}
				}
				g.WantReport("1000", `"idle"`, `"cross"`)
				s.Play("walk")
				g.Frames(2, 100*ms)
				rig.Equal(t, "State", s.State(), "walk")
			})
		}
	}
}

func TestRequestFromItsOwnWhenIsCutOff(t *testing.T) {
	g := rig.New(t)
	asked := 0
	rig.Put(g, components.StateEvents, components.StateEventsData{States: fighter, Transitions: []transition{
		{To: "jab", When: func(w donburi.World, e donburi.Entity) bool {
			asked++
			components.StateEvents.Get(w.Entry(e)).Request("again", 0)
			return false
		}},
	}})
	g.Frames(3, 100*ms)
	g.WantReport("1000")
	if asked > 3003 {
		t.Errorf("three frames asked %d times", asked)
	}
}

func TestRequestsAndTransitionsAllocateNothing(t *testing.T) {
	g := rig.New(t)
	_, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: fighter, Quiet: true, Transitions: []transition{
		{From: from("idle", "cross"), To: "cross", Request: "attack"}, {To: "walk", When: while(new(bool))},
	}})
	frame := func() {
		s.Request("attack", 50*ms)
		g.Frame(10 * ms)
	}
	for range 500 {
		frame()
	}
	rig.Equal(t, "allocations", testing.AllocsPerRun(200, frame), 0)
}
