package components_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"
)

type savedFighter struct {
	Health int
	Anim   *components.StateEventsData
}

func newFighter(g *rig.Game, transitions ...transition) *components.StateEventsData {
	_, s := rig.Put(g, components.StateEvents, components.StateEventsData{States: fighter, Transitions: transitions, OnEvent: logEvents(g)})
	return s
}

func progressOf(t rig.T, s *components.StateEventsData) []byte {
	t.Helper()
	data, err := json.Marshal(s)
	rig.Must(t, err)
	return data
}

func showTable(s *components.StateEventsData) string {
	return fmt.Sprintf("%s lap %d at %.9f for %v, speed %v, finished %v, cel %d", s.State(), s.Lap(), s.Position(), s.TimeInState(), s.Speed(), s.Finished(), s.Cel())
}

// midJab returns a fighter inside the window of its jab, at half speed, with a request waiting.
func midJab(t *testing.T) (*rig.Game, *components.StateEventsData) {
	g := rig.New(t)
	_, s := fight(g, "jab", transition{To: "walk", Request: "go", AtEnd: true})
	g.Run(500 * ms)
	s.SetSpeed(0.5)
	s.Request("go", 1500*ms)
	g.Run(200 * ms)
	g.Take()
	return g, s
}

func wantMidJab(t *testing.T, load func(into *savedFighter) error) {
	t.Helper()
	g := rig.New(t)
	s := newFighter(g, transition{To: "walk", Request: "go", AtEnd: true})
	saved := savedFighter{Anim: s}
	rig.Must(t, load(&saved))
	rig.Equal(t, "Health", saved.Health, 3)
	rig.Equal(t, "the table", showTable(s), "jab lap 0 at 0.600000000 for 700ms, speed 0.5, finished false, cel -1")
	rig.Equal(t, "InWindow", s.InWindow("combo"), true)
	g.Run(sec)
	g.Want("combo)@400ms finished1@800ms -jab@800ms +walk@800ms left@800ms")
}

func TestTableGoesThroughJSONAndGob(t *testing.T) {
	_, s := midJab(t)
	data, err := json.MarshalIndent(savedFighter{3, s}, "", "\t")
	rig.Must(t, err)
	wantMidJab(t, func(into *savedFighter) error { return json.Unmarshal(data, into) })

	var stream bytes.Buffer
	rig.Must(t, gob.NewEncoder(&stream).Encode(savedFighter{3, s}))
	wantMidJab(t, func(into *savedFighter) error { return gob.NewDecoder(&stream).Decode(into) })
}

// These files are what players have. They are never written again.
func TestTablesOfFormatVersion1StillLoad(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile("testdata/" + name)
		rig.Must(t, err)
		return data
	}
	wantMidJab(t, func(into *savedFighter) error { return json.Unmarshal(read("states-v1.json"), into) })
	wantMidJab(t, func(into *savedFighter) error {
		return gob.NewDecoder(bytes.NewReader(read("states-v1.gob"))).Decode(into)
	})

	// One save for each of the rarer fields, with the events of the second that follows it.
	var rare []struct {
		Name, Events string
		Progress     json.RawMessage
	}
	rig.Must(t, json.Unmarshal(read("states-v1-rare.json"), &rare))
	rig.Equal(t, "the count of rare saves", len(rare), 7)
	for _, c := range rare {
		t.Run(c.Name, func(t *testing.T) {
			g := rig.New(t)
			s := newFighter(g, combo)
			rig.Must(t, json.Unmarshal(c.Progress, s))
			g.Run(500 * ms)
			s.Resume()
			g.Run(500 * ms)
			g.Want(c.Events)
		})
	}
}

func TestLoadingIntoARunningTableClosesWhatWasOpen(t *testing.T) {
	_, saved := midJab(t)
	g := rig.New(t)
	_, s := fight(g, "run")
	s.On("jab", 0.55, g.Marks("behind"))
	s.On("jab", 0.7, g.Marks("ahead"))
	g.Frame(100 * ms)
	g.Want("(air@80ms")
	rig.Must(t, json.Unmarshal(progressOf(t, saved), s))
	rig.Equal(t, "State", s.State(), "jab")
	g.Run(500 * ms)
	g.Want("air)@100ms -run@100ms ahead@300ms combo)@500ms")
}

func TestSavingChangesNothingAndWorksAfterShutdown(t *testing.T) {
	g, s := midJab(t)
	before := string(progressOf(t, s))
	rig.Equal(t, "a second save", string(progressOf(t, s)), before)
	rig.Must(t, systems.Shutdown(g.W))
	g.Want("combo)@700ms -jab@700ms")
	data, err := json.Marshal(savedFighter{3, s})
	rig.Must(t, err)
	wantMidJab(t, func(into *savedFighter) error { return json.Unmarshal(data, into) })
	rig.WantError(t, json.Unmarshal([]byte(before), s), "has ended")
}

func TestSaveFitsAStateOfAnotherLength(t *testing.T) {
	_, saved := midJab(t)
	g := rig.New(t)
	_, s := play(g, components.State{Name: "jab", Length: 2 * sec, Frames: []components.Frame{{Name: "new", At: 0.7}, {Name: "combo", At: 0.1, Until: 0.2}}})
	rig.Must(t, json.Unmarshal(progressOf(t, saved), s))
	g.Run(2 * sec)
	g.Want("combo)@0s new@400ms finished1@1.6s")
}

func TestSaveThatDoesNotFitChangesNothing(t *testing.T) {
	_, saved := midJab(t)
	good := string(progressOf(t, saved))
	edit := func(old, text string) string { return strings.Replace(good, old, text, 1) }
	for name, c := range map[string]struct{ data, want string }{
		"a state that is gone":    {edit(`"jab"`, `"hook"`), `no state "hook"`},
		"a window that is gone":   {edit(`"combo"`, `"parry"`), `"jab" no longer has the window "parry"`},
		"a lap that is gone":      {edit(`"lap":0`, `"lap":2`), `"jab" was saved after 2 laps`},
		"a state with no length":  {edit(`"jab"`, `"idle"`), `"idle" was saved at position 0.6`},
		"finished, but endless":   {strings.Replace(edit(`"jab"`, `"walk"`), `"moving"`, `"finished"`, 1), `"walk" was saved as finished`},
		"a later version":         {edit(`"version":1`, `"version":2`), "version 2"},
		"no version":              {edit(`"version":1,`, ``), `no "version"`},
		"an empty object":         {`{}`, `no "version"`},
		"not an object":           {`[1]`, "not an object"},
		"cut short":               {good[:len(good)/2], "cut short"},
		"a position out of range": {edit(`0.6`, `6`), "position is 6"},
		"no speed":                {edit(`,"speed":0.5`, ``), "no speed"},
		"a damaged name":          {edit(`"position"`, `"posiXion"`), "posiXion"},
		"a damaged time":          {edit(`"700ms"`, `"700"`), `"700" is not a duration`},
		"oversized":               {edit(`"windows":[`, `"windows":[`+strings.Repeat(`{},`, 400_000)), "limit is 1048576"},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t)
			_, s := fight(g, "walk")
			rig.WantError(t, s.UnmarshalJSON([]byte(c.data)), c.want)
			rig.WantError(t, s.GobDecode([]byte(c.data)), c.want)
			g.Run(600 * ms)
			g.Want("right@500ms")
		})
	}
}

func TestLoadingIntoAValueWithNoStatesPointsToRawMessage(t *testing.T) {
	_, s := midJab(t)
	progress := string(progressOf(t, s))
	rig.WantError(t, json.Unmarshal([]byte(`{"Anim":`+progress+`}`), new(savedFighter)), "no States", "json.RawMessage")
	byName := map[string]*components.StateEventsData{"hero": s}
	rig.WantError(t, json.Unmarshal([]byte(`{"hero":`+progress+`}`), &byName), "no States", "json.RawMessage")
}

func TestTableCanStillBeReadFromAFileOfSettings(t *testing.T) {
	var s components.StateEventsData
	rig.Must(t, json.Unmarshal([]byte(`{"version": 7, "states": [{"Name": "a"}, {"Name": "b", "Mode": 1}], "Initial": "b"}`), &s))
	rig.Equal(t, "State", s.State(), "b")
	rig.Equal(t, "Mode", s.States[1].Mode, components.PlayLoop)
}

func randomTable(r *rand.Rand) components.StateEventsData {
	var s components.StateEventsData
	place := func() float64 { return []float64{0, 0.25, 1.0 / 3, 0.5, 0.9, 1}[r.IntN(6)] }
	count := 1 + r.IntN(4)
	name := func() string { return fmt.Sprint("s", r.IntN(count)) }
	for i := range count {
		state := components.Clip(fmt.Sprint("s", i), 0, 3, []time.Duration{0, 30 * ms, 50 * ms, 77_000_001}[r.IntN(4)], components.PlayMode(r.IntN(3)))
		state.Laps = r.IntN(4)
		state.Next = []string{"", name()}[r.IntN(2)]
		state.Frames = []components.Frame{{Name: "w", At: place() / 2, Until: 0.6 + place()*0.4}}
		for range r.IntN(4) {
			state.Frames = append(state.Frames, components.Frame{Name: []string{"w", "f"}[r.IntN(2)], At: place(), Until: place()})
		}
		s.States = append(s.States, state)
	}
	for range r.IntN(5) {
		s.Transitions = append(s.Transitions, transition{
			From: from(name(), name()), To: name(), Request: []string{"x", "y"}[r.IntN(2)], During: []string{"", "w"}[r.IntN(2)],
			AtEnd: r.IntN(3) == 0, KeepPosition: r.IntN(3) == 0,
		})
	}
	s.Phase = []components.Phase{components.Update, components.FixedUpdate, components.LateUpdate}[r.IntN(3)]
	return s
}

func steerAtRandom(r *rand.Rand, s *components.StateEventsData) {
	request := func() { s.Request([]string{"x", "y"}[r.IntN(2)], time.Duration(r.IntN(4))*70*ms) }
	calls := []func(){
		func() { s.Play(s.States[r.IntN(len(s.States))].Name) },
		func() { s.Seek(float64(r.IntN(5)) / 4) },
		func() { s.SetSpeed([]float64{1, -1, 0.3, 2, 0, -1.5}[r.IntN(6)]) },
		s.Restart, s.Pause, s.Resume, s.Resume, request, request,
	}
	calls[r.IntN(len(calls))]()
}

// tableGame is a few random tables, each with a log of its own. Times count from the save.
type tableGame struct {
	*rig.Game
	tables []*components.StateEventsData
	logs   [][]string
	zero   time.Duration
	end    time.Duration // later events are not logged
}

func newTableGame(t rig.T, seed uint64) *tableGame {
	g := &tableGame{Game: rig.New(t), logs: make([][]string, 3), end: time.Hour}
	r := rand.New(rand.NewPCG(seed, 0))
	for i := range g.logs {
		_, s := rig.Put(g.Game, components.StateEvents, randomTable(r))
		s.OnEvent = func(_ donburi.World, e components.StateEvent) {
			if at := e.At - g.zero; at <= g.end {
				g.logs[i] = append(g.logs[i], fmt.Sprint(e.Kind, " ", e.State, " ", e.Frame, " ", e.Lap, " ", at))
			}
		}
		g.tables = append(g.tables, s)
	}
	return g
}

// play plays random frames. It reads and steers the tables between them, but those of FixedUpdate only
// with fixedToo.
func (g *tableGame) play(seed uint64, frames int, fixedToo bool) {
	r := rand.New(rand.NewPCG(seed, 1))
	for range frames {
		g.Frame(time.Duration(r.Int64N(int64(90 * ms))))
		for i, s := range g.tables {
			if s.Phase == components.FixedUpdate && !fixedToo {
				continue
			}
			g.logs[i] = append(g.logs[i], showTable(s))
			for range r.IntN(4) - 1 {
				steerAtRandom(r, s)
			}
		}
	}
}

func TestLoadedTablesGiveTheEventsOfAGameThatWasNeverSaved(t *testing.T) {
	rig.Property(t, "400", func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		original, loaded := newTableGame(t, seed), newTableGame(t, seed)
		original.play(seed, rapid.IntRange(0, 30).Draw(t, "frames before the save"), true)
		for i, s := range original.tables {
			rig.Must(t, json.Unmarshal(progressOf(t, s), loaded.tables[i]))
			rig.Equal(t, "the loaded table", showTable(loaded.tables[i]), showTable(s))
			original.logs[i] = nil
		}
		original.zero = original.Clock().Now()
		for _, g := range []*tableGame{original, loaded} {
			g.play(seed+1, 20, false) // fixed steps fall elsewhere in the loaded game
			g.end = g.Clock().Now() - g.zero
			g.Frame(100 * ms) // in which they catch up
		}
		for i := range original.logs {
			rig.Equal(t, "the events", strings.Join(loaded.logs[i], "\n"), strings.Join(original.logs[i], "\n"))
		}
	})
}
