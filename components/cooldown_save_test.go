package components_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

type encoding struct {
	encode func(any) ([]byte, error)
	decode func([]byte, any) error
}

// encodings are named as the files in testdata end.
var encodings = map[string]encoding{
	"json": {json.Marshal, json.Unmarshal},
	"gob": {
		func(value any) ([]byte, error) {
			var data bytes.Buffer
			err := gob.NewEncoder(&data).Encode(value)
			return data.Bytes(), err
		},
		func(data []byte, value any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(value) },
	},
}

func inEachEncoding(t *testing.T, test func(*testing.T, encoding)) {
	for name, e := range encodings {
		t.Run(name, func(t *testing.T) { test(t, e) })
	}
}

func reloaded[T any](t *testing.T, e encoding, value T) (loaded T) {
	t.Helper()
	data, err := e.encode(value)
	rig.Must(t, err)
	rig.Must(t, e.decode(data, &loaded))
	return loaded
}

// laterGame is another run of the program, some time after the rig's Epoch.
func laterGame(t *testing.T, after time.Duration) *rig.Game {
	g := rig.New(t)
	g.Wall = rig.Epoch.Add(after)
	systems.AdvanceBy(g.W, 7*sec)
	return g
}

// weapon embeds both kinds, which must hide neither each other nor its own field.
type weapon struct {
	components.Cooldown
	components.Stopwatch
	Ammo int
}

func TestProgressSurvivesASave(t *testing.T) {
	inEachEncoding(t, func(t *testing.T, e encoding) {
		g := rig.New(t)
		gun := weapon{Cooldown: components.Cooldown{Length: 4 * sec}, Ammo: 12}
		gun.Cooldown.Start(g.Clock())
		gun.Stopwatch.Start(g.Clock())
		g.Frame(sec + 1)
		rig.Must(t, systems.Shutdown(g.W))

		next := laterGame(t, time.Hour)
		gun = reloaded(t, e, reloaded(t, e, gun)) // a save of what was loaded, and not yet continued, loses nothing
		next.Frame(sec)
		next.Log("%v,%v,%v,%v", gun.Ammo, gun.Length, gun.Active(), gun.Elapsed())
		gun.Cooldown.Continue(next.Clock())
		gun.Stopwatch.Continue(next.Clock())
		next.Frame(sec - 1)
		next.Log("%v,%v,%v", gun.Left(), gun.Progress(next.Clock()), gun.Elapsed())
		next.Want("12,4s,true,1.000000001s 2s,0.5,2s")
	})
}

func TestWallChargesTheTimeAway(t *testing.T) {
	inEachEncoding(t, func(t *testing.T, e encoding) {
		g := rig.New(t)
		var saved struct {
			Chest, InGame components.Cooldown
			Age, Held     components.Stopwatch
		}
		saved.Chest.SetRemaining(wallOf(g), 4*time.Hour)
		saved.InGame.SetRemaining(g.Clock(), 4*time.Hour)
		saved.Age.Start(wallOf(g))
		saved.Held.Start(wallOf(g))
		g.Frame(time.Hour)
		saved.Held.Pause()

		for _, c := range []struct {
			after time.Duration
			on    components.ClockID
			want  string
		}{
			{3 * time.Hour, components.Wall, "1h0m0s 3h0m0s 3h0m0s 1h0m0s"},
			{9 * time.Hour, components.Wall, "0s 3h0m0s 9h0m0s 1h0m0s"},
			{3 * time.Hour, components.Scaled, "3h0m0s 3h0m0s 1h0m0s 1h0m0s"},
			{-time.Hour, components.Wall, "3h0m0s 3h0m0s 1h0m0s 1h0m0s"}, // the device's clock was set back
		} {
			next, loaded := laterGame(t, c.after), reloaded(t, e, saved)
			clock := systems.Clock(next.W, c.on)
			loaded.Chest.Continue(clock)
			loaded.InGame.Continue(clock)
			loaded.Age.Continue(clock)
			loaded.Held.Continue(clock)
			loaded.Held.Resume()
			next.Log("%v %v %v %v", loaded.Chest.Left(), loaded.InGame.Left(), loaded.Age.Elapsed(), loaded.Held.Elapsed())
			next.Want(c.want)
		}
	})
}

func TestHeldTriggerKeepsItsRateAcrossSaves(t *testing.T) {
	gun, shots := components.Cooldown{Length: 40 * ms}, 0
	for range 100 {
		g := rig.New(t)
		gun.Continue(g.Clock())
		for range 4 {
			g.Frame(25 * ms)
			shots += gun.Repeat(g.Clock())
		}
		gun = reloaded(t, encodings["json"], gun)
	}
	rig.Equal(t, "the shots in 10 s", shots, 250)
}

func TestAMethodThatStartsALoadedCooldownGivesItAClock(t *testing.T) {
	for name, c := range map[string]struct {
		use  func(*components.Cooldown, *components.Clock)
		left time.Duration
	}{
		"Try":    {func(cd *components.Cooldown, c *components.Clock) { cd.Try(c) }, 2 * sec},
		"Repeat": {func(cd *components.Cooldown, c *components.Clock) { cd.Repeat(c) }, 2 * sec},
		"Start":  {(*components.Cooldown).Start, 3 * sec},
	} {
		g := rig.New(t)
		cd := components.Cooldown{Length: 4 * sec}
		cd.Start(g.Clock())
		g.Frame(sec)
		loaded := reloaded(t, encodings["json"], cd)
		g.Frame(time.Hour)
		c.use(&loaded, g.Clock())
		g.Frame(sec)
		rig.Equal(t, "the time left after "+name, loaded.Left(), c.left)
	}
}

func TestValuesThatNeverHadAClockStayZero(t *testing.T) {
	data, err := json.Marshal(weapon{Cooldown: components.Cooldown{Length: 5}, Ammo: 1})
	rig.Must(t, err)
	rig.Equal(t, "the JSON", string(data), `{"Length":5,"CooldownState":"","StopwatchState":"","Ammo":1}`)
	inEachEncoding(t, func(t *testing.T, e encoding) { rig.Equal(t, "a zero value", reloaded(t, e, weapon{}), weapon{}) })
}

func TestDamagedProgressIsRefusedAndChangesNothing(t *testing.T) {
	g := rig.New(t)
	var gun weapon
	gun.SetRemaining(g.Clock(), sec)
	gun.Stopwatch.Start(g.Clock())
	before := gun
	for text, want := range map[string]string{
		`"CooldownState":"v4 left=1s"`:                       `Cooldown: its version is "v4"`,
		`"CooldownState":"v3 left=1s back=1h"`:               "must come together",
		`"CooldownState":"v2 left=1s clock=moon"`:            "the clocks are",
		`"CooldownState":"v1"`:                               `"left" is missing`,
		`"CooldownState":"v1 left=soon"`:                     `"left=soon"`,
		`"CooldownState":"v1 left=-1s"`:                      "negative",
		`"CooldownState":"v1 left=1s left=2s"`:               `"left" is unknown, or comes twice`,
		`"CooldownState":"v1 left=1s at=noon"`:               `"at=noon"`,
		`"CooldownState":"` + strings.Repeat("v", 300) + `"`: "limit is 256",
		`"StopwatchState":"v1 left=1s"`:                      `Stopwatch: "left" is unknown`,
		`"StopwatchState":"v1 elapsed=1s paused=no"`:         "takes no value",
	} {
		rig.WantError(t, json.Unmarshal([]byte("{"+text+"}"), &gun), want)
		rig.Equal(t, "the value", gun, before)
	}
}

// loadStored reads a file of testdata/cooldown. Those files are never rewritten: a new format adds its own.
func loadStored(t *testing.T, name string, e encoding, into any) {
	t.Helper()
	data, err := os.ReadFile("testdata/cooldown/" + name)
	rig.Must(t, err)
	rig.Must(t, e.decode(data, into))
}

// The first release wrote these, with Dash and Gun running. It stored no progress.
func TestCooldownsOfTheFirstReleaseLoad(t *testing.T) {
	for extension, e := range encodings {
		var hero struct {
			Name string
			Dash components.Cooldown
			Gun  struct {
				components.Cooldown
				Ammo int
			}
			Spells map[string]components.Cooldown
		}
		loadStored(t, "released."+extension, e, &hero)
		g := rig.New(t)
		g.Log("%v %v %v %v %v", hero.Name, hero.Dash.Length, hero.Gun.Length, hero.Gun.Ammo, hero.Spells["heal"].Length)
		g.Log("%v %v", hero.Dash.Try(g.Clock()), hero.Dash.Left())
		g.Want("Mio 2s 40ms 12 1m0s true 2s")
	}
}

// storedProgress has each word of the format in it.
type storedProgress struct {
	Dash, Gun, Chest, Spent, Unused, Menu components.Cooldown
	Level, Charge, Age                    components.Stopwatch
}

func playStoredProgress(t *testing.T) (s storedProgress) {
	g := rig.New(t)
	s.Dash.Length = 2 * sec
	s.Gun.Length = 40 * ms
	s.Chest.Length = 4 * time.Hour
	s.Spent.Length = ms
	s.Unused.Length = sec
	s.Dash.Start(g.Clock())
	s.Chest.Start(wallOf(g))
	s.Menu.SetRemaining(systems.Clock(g.W, components.Unscaled), 2*sec)
	s.Spent.Start(g.Clock())
	s.Level.Start(g.Clock())
	s.Charge.Start(g.Clock())
	s.Age.Start(wallOf(g))
	g.Frame(500 * ms)
	s.Charge.Pause()
	s.Gun.Repeat(g.Clock())
	g.Frame(15 * ms)
	s.Gun.Repeat(g.Clock())
	return s
}

func TestVersion2IsWhatIsWritten(t *testing.T) {
	data, err := json.MarshalIndent(playStoredProgress(t), "", "\t")
	rig.Must(t, err)
	stored, err := os.ReadFile("testdata/cooldown/v2.json")
	rig.Must(t, err)
	rig.Equal(t, "the JSON", string(data)+"\n", string(stored))
}

func TestEveryVersionLoads(t *testing.T) {
	for _, name := range []string{"v1.json", "v1.gob", "v2.json", "v2.gob"} {
		var s storedProgress
		loadStored(t, name, encodings[name[3:]], &s)
		g := laterGame(t, time.Hour)
		for _, cd := range []*components.Cooldown{&s.Dash, &s.Gun, &s.Spent, &s.Unused} {
			cd.Continue(g.Clock())
			g.Log("%v/%v", cd.Left(), cd.Length)
		}
		s.Chest.Continue(wallOf(g))
		s.Age.Continue(wallOf(g))
		s.Level.Continue(g.Clock())
		s.Charge.Continue(g.Clock())
		g.Frame(sec)
		g.Log("%v %v %v %v %v", s.Gun.Repeat(g.Clock()), s.Chest.Left(), s.Age.Elapsed(), s.Level.Elapsed(), s.Charge.Elapsed())
		g.Want("1.485s/2s 25ms/40ms 0s/1ms 0s/1s 25 2h59m59s 1h0m1s 1.515s 500ms")
	}
}

func FuzzStoredProgress(f *testing.F) {
	f.Add("v1 left=25ms repeat=40ms at=2030-03-30T12:00:00.515+09:00")
	f.Add(" v1\telapsed=2562047h47m16.854775807s paused\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		var gun weapon
		cooldownErr := gun.CooldownState.UnmarshalText([]byte(text))
		stopwatchErr := gun.StopwatchState.UnmarshalText([]byte(text))
		if cooldownErr != nil && stopwatchErr != nil {
			rig.WantError(t, cooldownErr, "cannot load a Cooldown")
			return
		}
		g := rig.New(t)
		gun.Cooldown.Continue(wallOf(g))
		gun.Stopwatch.Continue(wallOf(g))
		again := reloaded(t, encodings["gob"], gun)
		again.Cooldown.Continue(wallOf(g))
		again.Stopwatch.Continue(wallOf(g))
		rig.Equal(t, "Left", again.Left(), max(gun.Left(), 0))
		rig.Equal(t, "Elapsed", again.Elapsed(), max(gun.Elapsed(), 0))
	})
}
