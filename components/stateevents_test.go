package components_test

import (
	"fmt"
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

// logEvents logs state events with their times: +state and -state for entered and exited, (window
// and window), a frame's name, lapN, and finishedN.
func logEvents(g *rig.Game) func(donburi.World, components.StateEvent) {
	return func(_ donburi.World, e components.StateEvent) {
		g.Log("%s@%v", map[components.StateEventKind]string{
			components.StateEntered: "+" + e.State, components.StateExited: "-" + e.State, components.FrameReached: e.Frame,
			components.WindowOpened: "(" + e.Frame, components.WindowClosed: e.Frame + ")",
			components.StateLooped: fmt.Sprint("lap", e.Lap), components.StateFinished: fmt.Sprint("finished", e.Lap),
		}[e.Kind], e.At)
	}
}

func play(g *rig.Game, states ...components.State) (donburi.Entity, *components.StateEventsData) {
	return rig.Put(g, components.StateEvents, components.StateEventsData{States: states, OnEvent: logEvents(g)})
}

var (
	ends   = []components.Frame{{Name: "end", At: 1}, {Name: "mid", At: 0.5}, {Name: "start", At: 0}}
	window = []components.Frame{{Name: "hit", At: 0.2, Until: 0.6}}
	idle   = components.State{Name: "idle"}
)

func TestStatesPlay(t *testing.T) {
	type state = components.State
	for name, c := range map[string]struct {
		state state
		speed float64
		want  string
	}{
		"once": {state{Frames: ends}, 1, "+a@0s start@0s mid@500ms end@1s finished1@1s"},
		"once, then Next": {state{Frames: ends, Next: "idle"}, 1,
			"+a@0s start@0s mid@500ms end@1s finished1@1s -a@1s +idle@1s"},
		"its own Next": {state{Next: "a"}, 0.75, "+a@0s finished1@1.333333333s -a@1.333333333s +a@1.333333333s finished1@2.666666666s -a@2.666666666s +a@2.666666666s"},
		"a loop": {state{Mode: components.PlayLoop, Frames: ends}, 1,
			"+a@0s start@0s mid@500ms end@1s lap1@1s start@1s mid@1.5s end@2s lap2@2s start@2s mid@2.5s"},
		"two laps": {state{Mode: components.PlayLoop, Laps: 2, Frames: ends}, 2,
			"+a@0s start@0s mid@250ms end@500ms lap1@500ms start@500ms mid@750ms end@1s finished2@1s"},
		"a loop, backwards": {state{Mode: components.PlayLoop, Laps: 2, Frames: ends}, -1,
			"+a@0s end@0s mid@500ms start@1s lap1@1s end@1s mid@1.5s start@2s finished2@2s"},
		"ping-pong": {state{Mode: components.PlayPingPong, Frames: ends}, 1,
			"+a@0s start@0s mid@500ms end@1s lap1@1s mid@1.5s start@2s lap2@2s mid@2.5s"},
		"ping-pong, backwards": {state{Mode: components.PlayPingPong, Laps: 2, Frames: ends}, -1,
			"+a@0s end@0s mid@500ms start@1s lap1@1s mid@1.5s end@2s finished2@2s"},
		"held":               {state{Frames: ends}, 0, "+a@0s start@0s"},
		"a window":           {state{Frames: window}, 1, "+a@0s (hit@200ms hit)@600ms finished1@1s"},
		"a window backwards": {state{Frames: window}, -1, "+a@0s (hit@400ms hit)@800ms finished1@1s"},
		"a window over a whole loop": {state{Mode: components.PlayLoop, Laps: 2, Frames: []components.Frame{{Name: "w", Until: 1}}}, 1,
			"+a@0s (w@0s w)@1s lap1@1s (w@1s w)@2s finished2@2s"},
		"a window through a turn": {state{Mode: components.PlayPingPong, Laps: 2, Frames: []components.Frame{{Name: "w", At: 0.75, Until: 1}}}, 1,
			"+a@0s (w@750ms lap1@1s w)@1.25s finished2@2s"},
		"equal positions": {state{Frames: []components.Frame{{Name: "z", At: 0.29}, {Name: "y", At: 0.29}}}, 1, "+a@0s z@290ms y@290ms finished1@1s"},
	} {
		for _, frames := range []int{1, 29, 2900} {
			t.Run(fmt.Sprintf("%s in %d frames", name, frames), func(t *testing.T) {
				g := rig.New(t)
				c.state.Name, c.state.Length = "a", sec
				_, s := play(g, c.state, idle)
				s.SetSpeed(c.speed)
				g.Frames(frames, 2900*ms/time.Duration(frames))
				g.Want(c.want)
			})
		}
	}
}

func TestPlayingBackwardsFromTheEndFiresTheEndFrame(t *testing.T) {
	for name, again := range map[string]func(*components.StateEventsData){
		"Restart":                func(s *components.StateEventsData) { s.Restart() },
		"Play":                   func(s *components.StateEventsData) { s.Play("idle"); s.Play("a") },
		"Play, and then reverse": func(s *components.StateEventsData) { s.SetSpeed(1); s.Play("idle"); s.Play("a"); s.SetSpeed(-1) },
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			_, s := play(g, components.State{Name: "a", Length: sec, Frames: ends[:1]}, idle)
			s.SetSpeed(-1)
			for range 10 {
				again(s)
				g.Run(2 * sec)
			}
			rig.Equal(t, "the count of firings", strings.Count(g.Take(), "end@"), 10)
		})
	}
}

func TestShortAndEmptyLoops(t *testing.T) {
	g := rig.New(t)
	_, short := play(g, components.State{Name: "short", Length: 100 * ms, Mode: components.PlayLoop})
	_, empty := play(g, components.State{Name: "empty", Mode: components.PlayLoop, Frames: ends})
	g.Frame(350 * ms)
	g.Want("+short@0s +empty@0s start@0s lap1@100ms lap2@200ms lap3@300ms")
	rig.Equal(t, "Position", short.Position(), 0.5)
	empty.SetSpeed(-1)
	empty.Seek(0.5)
	short.Pause()
	g.Frame(sec)
	g.Want("")
	rig.Equal(t, "the empty one's Position", empty.Position(), 0)
	rig.Equal(t, "its TimeInState", empty.TimeInState(), 1350*ms)
}

func TestSeekFiresNoFrame(t *testing.T) {
	g := rig.New(t)
	state := components.State{Name: "a", Length: 5 * sec, Frames: []components.Frame{{Name: "f", At: 0.4}, {Name: "landing", At: 0.8}}}
	_, s := play(g, state)
	g.Run(sec)
	s.Seek(0.8)
	rig.Equal(t, "Position", s.Position(), 0.8)
	g.Run(2 * sec)
	g.Want("+a@0s finished1@2s")
	s.Seek(0.2)
	rig.Equal(t, "Finished after Seek", s.Finished(), false)
	g.Run(3 * sec)
	g.Want("f@4s landing@6s")
}

func TestEveryInterruptionClosesTheWindow(t *testing.T) {
	type table = components.StateEventsData
	for name, c := range map[string]struct {
		interrupt func(*rig.Game, donburi.Entity, *table)
		want      string
	}{
		"Play":     {func(_ *rig.Game, _ donburi.Entity, s *table) { s.Play("idle") }, "hit)@400ms -a@400ms +idle@400ms"},
		"Restart":  {func(_ *rig.Game, _ donburi.Entity, s *table) { s.Restart() }, "hit)@400ms -a@400ms +a@400ms"},
		"Seek":     {func(_ *rig.Game, _ donburi.Entity, s *table) { s.Seek(0.7) }, "hit)@400ms"},
		"Sync":     {func(_ *rig.Game, _ donburi.Entity, s *table) { s.Sync("other", 0) }, "hit)@400ms -a@400ms +other@400ms"},
		"Remove":   {func(g *rig.Game, e donburi.Entity, _ *table) { g.W.Remove(e) }, "hit)@400ms -a@400ms"},
		"Despawn":  {func(g *rig.Game, e donburi.Entity, _ *table) { systems.Despawn(g.W, e) }, "hit)@400ms -a@400ms"},
		"Shutdown": {func(g *rig.Game, _ donburi.Entity, _ *table) { _ = systems.Shutdown(g.W) }, "hit)@400ms -a@400ms"},
		"RemoveComponent": {func(g *rig.Game, e donburi.Entity, _ *table) { g.W.Entry(e).RemoveComponent(components.StateEvents) },
			"hit)@400ms -a@400ms"},
		"a new value": {func(g *rig.Game, _ donburi.Entity, s *table) {
			*s = table{States: []components.State{idle}, OnEvent: logEvents(g)}
		},
			"hit)@400ms -a@400ms +idle@400ms"},
	} {
		for _, from := range []string{"the game", "a timer"} {
			t.Run(name+" from "+from, func(t *testing.T) {
				g := rig.New(t)
				e, s := play(g, components.State{Name: "a", Length: sec, Frames: window}, idle)
				g.Run(300 * ms)
				g.Want("+a@0s (hit@200ms")
				rig.Equal(t, "InWindow", s.InWindow("hit"), true)
				if from == "a timer" {
					systems.After(g.W, 100*ms, func() { c.interrupt(g, e, s) })
				}
				if g.Frame(100 * ms); from == "the game" {
					c.interrupt(g, e, s)
				}
				g.Frame(100 * ms)
				g.Want(c.want)
				rig.Equal(t, "InWindow", s.InWindow("hit"), false)
			})
		}
	}
}

func TestPlayFromAFramesCallback(t *testing.T) {
	g := rig.New(t)
	events.StateEvent.Subscribe(g.W, logEvents(g))
	_, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: []components.State{
		{Name: "a", Length: sec, Frames: []components.Frame{{Name: "cut", At: 0.5}, {Name: "dropped", At: 0.5}}},
		{Name: "b", Length: sec, Frames: ends[1:]},
	}})
	s.OnEvent = func(_ donburi.World, e components.StateEvent) {
		if e.Frame == "cut" {
			s.Play("b")
			g.Log("now:%s", s.State())
		}
	}
	g.Frame(1200 * ms)
	g.Want("+a@0s now:b cut@500ms -a@500ms +b@500ms start@500ms mid@1s")
	rig.Equal(t, "TimeInState", s.TimeInState(), 700*ms)
}

func TestPlayOfTheCurrentStateDoesNothing(t *testing.T) {
	g := rig.New(t)
	_, s := play(g, components.State{Name: "a", Length: sec})
	for range 20 {
		s.Play("a")
		g.Frame(100 * ms)
	}
	g.Want("+a@0s finished1@1s")
	rig.Equal(t, "Finished", s.Finished(), true)
	rig.Equal(t, "Position", s.Position(), 1)
	rig.Equal(t, "TimeInState", s.TimeInState(), 2*sec)
}

func TestPlayBeforePickupSkipsTheInitialState(t *testing.T) {
	g := rig.New(t)
	_, s := play(g, idle, components.State{Name: "b"})
	rig.Equal(t, "State", s.State(), "idle")
	s.Play("b")
	rig.Equal(t, "State", s.State(), "b")
	rig.Put(g, components.StateEvents, components.StateEventsData{States: s.States, Initial: "b", OnEvent: logEvents(g)})
	g.Frame(ms)
	g.Want("+b@0s +b@0s")
}

func TestPauseAndSpeedMidway(t *testing.T) {
	g := rig.New(t)
	_, s := play(g, components.State{Name: "a", Length: sec, Frames: ends})
	g.Run(250 * ms)
	s.Pause()
	g.Run(sec)
	rig.Equal(t, "Position", s.Position(), 0.25)
	rig.Equal(t, "TimeInState", s.TimeInState(), 250*ms)
	s.Resume()
	s.SetSpeed(0.5)
	g.Run(sec)
	s.SetSpeed(-1)
	g.Run(sec)
	g.Want("+a@0s start@0s mid@1.75s mid@2.5s start@3s finished1@3s")
	s.SetSpeed(2)
	g.Run(sec)
	g.Want("mid@3.5s end@3.75s finished1@3.75s")
}

func TestFrameCallbacks(t *testing.T) {
	g := rig.New(t)
	_, s := play(g, components.State{Name: "a", Length: sec, Mode: components.PlayLoop, Frames: ends[1:2]})
	var second *components.FrameCallback
	s.On("a", 0.5, func() {
		if g.Mark("first"); g.Clock().Now() > sec {
			second.Stop()
			s.On("a", 0.5, g.Marks("added"))
		}
	})
	second = s.On("a", 0.5, g.Marks("second"))
	g.Run(600 * ms)
	g.Want("+a@0s mid@500ms first@500ms second@500ms")
	passed := s.On("a", 0.55, g.Marks("passed"))
	ahead := s.On("a", 0.7, g.Marks("ahead"))
	g.Run(sec)
	g.Want("ahead@700ms lap1@1s mid@1.5s first@1.5s passed@1.55s")
	passed.Stop()
	ahead.Stop()
	g.Run(sec)
	g.Want("lap2@2s mid@2.5s first@2.5s added@2.5s")
}

func TestCel(t *testing.T) {
	g := rig.New(t)
	cels := []components.Cel{{Index: 7}, {Index: 8, At: 1.0 / 3}, {Index: 9, At: 2.0 / 3}}
	_, s := play(g, components.State{Name: "a", Length: 300 * ms, Mode: components.PlayLoop, Laps: 2, Cels: cels}, idle)
	for range 8 {
		g.Log("%d", s.Cel())
		g.Frame(100 * ms)
	}
	g.Want("7 +a@0s 8 9 lap1@300ms 7 8 9 finished2@600ms 9 9")
	s.Play("idle")
	rig.Equal(t, "Cel without cels", s.Cel(), -1)
}

func TestSync(t *testing.T) {
	g := rig.New(t)
	_, s := play(g, idle, components.State{Name: "walk", Length: sec, Mode: components.PlayLoop, Frames: ends},
		components.State{Name: "swing", Length: sec, Frames: window, Next: "idle"})
	g.Frame(0)
	g.Take()
	sync := func(state string, laps float64, want string) {
		t.Helper()
		s.Sync(state, laps)
		g.Want("")
		g.Frame(0)
		g.Want(strings.Join(append(strings.Fields(want), ""), "@0s "))
	}
	sync("walk", 0.25, "-idle +walk start")
	sync("walk", 0.25, "")
	sync("walk", 2.5, "mid end lap1 start mid end lap2 start mid")
	rig.Equal(t, "Position", s.Position(), 0.5)
	sync("walk", 1.75, "start lap1 end")
	sync("walk", 1.5, "mid")
	sync("jump", 3.5, "-walk +jump")
	sync("swing", 0.3, "-jump +swing (hit")
	sync("swing", 7, "hit) finished1")
	sync("swing", 8, "")
	g.Frame(sec)
	g.Want("")
	s.Play("swing")
	g.Frame(300 * ms)
	g.Want("-swing@1s +swing@1s (hit@1.2s")
}

func TestStatesInterleaveWithTimersInEachPhase(t *testing.T) {
	for _, phase := range []components.Phase{components.Update, components.FixedUpdate, components.LateUpdate} {
		g := rig.New(t)
		_, s := play(g, components.State{Name: "a", Length: sec, Frames: ends[1:2]})
		s.Phase = phase
		systems.StartTimer(g.W, components.TimerData{Interval: 400 * ms, Phase: phase, OnFire: logFirings(g)})
		g.Frame(1100 * ms)
		g.Want("+a@0s 1@400ms mid@500ms 2@800ms finished1@1s")
	}
}

func TestQuietTablePublishesNothing(t *testing.T) {
	g := rig.New(t)
	events.StateEvent.Subscribe(g.W, func(donburi.World, components.StateEvent) { g.Log("published") })
	e, s := play(g, components.State{Name: "a", Length: sec, Frames: []components.Frame{{Name: "f", At: 0.5, Data: 3}}})
	s.Quiet = true
	g.Frame(100 * ms)
	g.Want("+a@0s")
	s.Quiet, s.OnEvent = false, func(_ donburi.World, got components.StateEvent) {
		rig.Equal(t, "the event", got, components.StateEvent{Entity: e, Table: s, Kind: components.FrameReached, State: "a", Frame: "f", Data: 3, At: 500 * ms})
	}
	g.Frame(500 * ms)
	g.Want("published")
	s.OnEvent = nil
}

func TestCopyOfATable(t *testing.T) {
	g := rig.New(t)
	e, s := play(g, components.State{Name: "a", Length: sec, Frames: ends[1:2]}, idle)
	g.Run(200 * ms)
	stray := *s
	stray.Play("idle")
	rig.Equal(t, "the original's State", s.State(), "a")
	edited := *s
	edited.SetSpeed(3)
	components.StateEvents.SetValue(g.W.Entry(e), edited)
	g.Run(200 * ms)
	g.Want("+a@0s mid@300ms")
}

func TestJumpFromAnEarlierPhaseKeepsTheFramesThatWerePassed(t *testing.T) {
	for name, c := range map[string]struct {
		jump func(*components.StateEventsData)
		want string
	}{
		"Play":    {func(s *components.StateEventsData) { s.Play("idle") }, "hit)@550ms -a@550ms +idle@550ms"},
		"Restart": {(*components.StateEventsData).Restart, "hit)@550ms -a@550ms +a@550ms"},
		"Seek":    {func(s *components.StateEventsData) { s.Seek(0.7) }, "hit)@550ms"},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			_, s := play(g, components.State{Name: "a", Length: sec, Frames: slices.Concat(window, ends[1:2])}, idle)
			systems.StartTimer(g.W, components.TimerData{Delay: 550 * ms, Phase: components.FixedUpdate, OnFire: func(donburi.World, components.Firing) { c.jump(s) }})
			g.Frame(700 * ms)
			g.Want("+a@0s (hit@200ms mid@500ms " + c.want)
		})
	}
}

func TestChangesOfStateOnAPausedClockDoNotPileUp(t *testing.T) {
	g := rig.New(t)
	_, s := play(g, idle, components.State{Name: "walk"})
	g.Frame(ms)
	g.Clock().Pause()
	for i := range 5000 {
		g.Frame(ms)
		s.Play(s.States[i%2].Name)
	}
	g.Clock().Resume()
	g.Frame(ms)
	if words := strings.Fields(g.Take()); len(words) > 1010 || words[1] != "-idle@1ms" || words[len(words)-1] != "+walk@1ms" {
		t.Errorf("%d events, from %s to %s", len(words), words[1], words[len(words)-1])
	}
}
