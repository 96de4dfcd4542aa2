package components_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

// savedBomb is a game's own save.
type savedBomb struct {
	Name string
	Fuse *components.TimerData
}

type timerCodec struct {
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

var timerCodecs = map[string]timerCodec{
	"json": {json.Marshal, json.Unmarshal},
	"gob": {
		func(v any) ([]byte, error) {
			var out bytes.Buffer
			err := gob.NewEncoder(&out).Encode(v)
			return out.Bytes(), err
		},
		func(data []byte, v any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(v) },
	},
}

func readTimer(timer *components.TimerData) string {
	return fmt.Sprint(timer.Remaining(), timer.Progress(), timer.Fired(), timer.Running(), timer.Paused(), timer.Done(), timer.Completed())
}

func TestTimerCarriesItsProgressThroughASave(t *testing.T) {
	settings := components.TimerData{Interval: sec, Times: 3, Keep: true}
	for name, c := range map[string]struct {
		steer func(*components.TimerData)
		want  string // in the 3 s after loading, of which Resume begins the last two
	}{
		"running":   {func(*components.TimerData) {}, "2@750ms 3@1.75s!"},
		"paused":    {(*components.TimerData).Pause, "2@1.75s 3@2.75s!"},
		"idle":      {(*components.TimerData).Reset, ""},
		"stopped":   {(*components.TimerData).Stop, ""},
		"completed": {(*components.TimerData).Complete, ""},
		"due":       {func(timer *components.TimerData) { timer.SetRemaining(0) }, "2@0s 3@1s!"},
	} {
		for format, codec := range timerCodecs {
			t.Run(name+" as "+format, func(t *testing.T) {
				old := rig.New(t)
				original := systems.StartTimer(old.W, settings)
				old.Frame(1250 * ms)
				c.steer(original)
				data, err := codec.marshal(savedBomb{"bomb", original})
				rig.Must(t, err)
				bothWays(t, func(t *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
					saved := savedBomb{Fuse: start(settings)}
					rig.Must(t, codec.unmarshal(data, &saved))
					rig.Equal(t, "the name", saved.Name, "bomb")
					rig.Equal(t, "the getters", readTimer(saved.Fuse), readTimer(original))
					g.Frame(sec)
					saved.Fuse.Resume()
					g.Frame(2 * sec)
					g.Want(c.want)
				})
			})
		}
	}
}

func TestOnlyARunningWallTimerIsChargedTheTimeSinceItsSave(t *testing.T) {
	for name, c := range map[string]struct {
		clock  components.ClockID
		paused bool
		away   time.Duration
		want   time.Duration
	}{
		"Wall":           {components.Wall, false, time.Hour, 2 * time.Hour},
		"paused":         {components.Wall, true, time.Hour, 3 * time.Hour},
		"clock set back": {components.Wall, false, -time.Hour, 3 * time.Hour},
		"Scaled":         {components.Scaled, false, time.Hour, 3 * time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			settings := components.TimerData{Delay: 4 * time.Hour, Clock: c.clock}
			old := rig.New(t)
			original := systems.StartTimer(old.W, settings)
			old.Frame(time.Hour)
			if c.paused {
				original.Pause()
			}
			data, err := json.Marshal(original)
			rig.Must(t, err)
			bothWays(t, func(t *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
				g.Wall = old.Wall.Add(c.away)
				timer := start(settings)
				rig.Must(t, json.Unmarshal(data, timer))
				again, err := json.Marshal(timer) // the charge is neither lost nor made twice
				rig.Must(t, err)
				rig.Must(t, json.Unmarshal(again, timer))
				timer.Pause()
				g.Frame(0)
				rig.Equal(t, "the time left", timer.Remaining(), c.want)
			})
		})
	}
}

func TestLoadingRevivesATimerThatIsDone(t *testing.T) {
	bothWays(t, func(t *testing.T, g *rig.Game, start func(components.TimerData) *components.TimerData) {
		timer := start(components.TimerData{Delay: sec})
		data, err := json.Marshal(timer)
		rig.Must(t, err)
		g.Frames(2, sec)
		rig.Must(t, json.Unmarshal(data, timer))
		g.Frame(sec)
		g.Want("1@1s! 1@3s!")
	})
}

func TestTimerSavedInsideItsFiringDoesNotFireItAgain(t *testing.T) {
	old := rig.New(t)
	var data []byte
	var original *components.TimerData
	original = systems.Every(old.W, sec, func() {
		if original.Fired() == 2 {
			data, _ = json.Marshal(original)
		}
	})
	old.Frame(5 * sec)
	g := rig.New(t)
	rig.Must(t, json.Unmarshal(data, systems.StartTimer(g.W, components.TimerData{Interval: sec, OnFire: logFirings(g)})))
	g.Frame(sec)
	g.Want("3@1s")
}

func TestTiesFollowTheOrderOfLoading(t *testing.T) {
	g := rig.New(t)
	a := systems.After(g.W, sec, g.Logs("a"))
	b := systems.After(g.W, sec, g.Logs("b"))
	data, err := json.Marshal(a)
	rig.Must(t, err)
	rig.Must(t, json.Unmarshal(data, b))
	rig.Must(t, json.Unmarshal(data, a))
	g.Frame(sec)
	g.Want("b a")
}

func TestBadTimerSaveIsAnErrorAndChangesNothing(t *testing.T) {
	for want, data := range map[string]string{
		"version 3, from a newer release": `{"version":3,"status":{}}`,
		`no "version"`:                    `{"status":"running"}`,
		`"status" is "asleep"`:            `{"version":1,"status":"asleep"}`,
		`"remaining" is "soon"`:           `{"version":1,"status":"paused","remaining":"soon","period":"1s"}`,
		`"period" is ""`:                  `{"version":1,"status":"paused","remaining":"1s"}`,
		`"fired" is -1`:                   `{"version":1,"status":"paused","fired":-1}`,
		`"savedAt" is "noon"`:             `{"version":1,"status":"paused","savedAt":"noon"}`,
		`unknown field "remainder"`:       `{"version":1,"status":"paused","remainder":"1s"}`,
		"a JSON array":                    `[]`,
	} {
		bothWays(t, func(t *testing.T, _ *rig.Game, start func(components.TimerData) *components.TimerData) {
			timer := start(components.TimerData{Delay: sec})
			before := readTimer(timer)
			rig.WantError(t, json.Unmarshal([]byte(data), timer), want)
			rig.Equal(t, "the getters", readTimer(timer), before)
		})
	}
}

func TestProgressNeedsATimerWithSettings(t *testing.T) {
	for _, codec := range timerCodecs {
		timer := &components.TimerData{Delay: sec}
		data, err := codec.marshal(savedBomb{Fuse: timer})
		rig.Must(t, err)
		rig.WantError(t, codec.unmarshal(data, new(savedBomb)), "no settings", "json.RawMessage")

		timers := map[string]*components.TimerData{"fuse": timer}
		data, err = codec.marshal(timers)
		rig.Must(t, err)
		rig.WantError(t, codec.unmarshal(data, &timers), "no settings", "json.RawMessage")
	}
}

func TestSettingsCanStillBeReadFromJSON(t *testing.T) {
	var level struct{ Spawner components.TimerData }
	rig.Must(t, json.Unmarshal([]byte(`{"Spawner": {"Interval": 2000000000, "Times": 3, "Tag": "wave"}}`), &level))
	rig.Equal(t, "the settings", fmt.Sprint(level.Spawner.Interval, level.Spawner.Times, " ", level.Spawner.Tag), "2s 3 wave")
}

// The files hold a savedBomb whose timer fired at 04:00 on 31 March, and was saved eight hours later.
func TestTimerProgressOfVersion1Opens(t *testing.T) {
	for format, codec := range timerCodecs {
		data, err := os.ReadFile("testdata/timer-v1." + format)
		rig.Must(t, err)
		for _, settings := range []components.TimerData{{Interval: 24 * time.Hour}, {Schedule: components.Daily(4, 0, time.UTC)}} {
			g := rig.New(t)
			g.Frame(26 * time.Hour)
			settings.Clock = components.Wall
			saved := savedBomb{Fuse: systems.StartTimer(g.W, settings)}
			rig.Must(t, codec.unmarshal(data, &saved))
			rig.Equal(t, "the timer", fmt.Sprint(saved.Name, " ", saved.Fuse.Remaining(), saved.Fuse.Fired()), "bomb 14h0m0s 1")
		}
	}
}

func TestProgressLoadedIntoACopyCountsOnceItIsWrittenBack(t *testing.T) {
	g := rig.New(t)
	e, timer := rig.Put(g, components.Timer, components.TimerData{Delay: 4 * time.Hour, Clock: components.Wall, OnFire: logFirings(g)})
	g.Frame(time.Hour)
	data, err := json.Marshal(timer)
	rig.Must(t, err)
	timer.Pause()
	g.Frame(time.Hour)

	value := components.Timer.GetValue(g.W.Entry(e))
	rig.Must(t, json.Unmarshal(data, &value))
	rig.Equal(t, "the original is paused", timer.Paused(), true)
	components.Timer.SetValue(g.W.Entry(e), value)
	g.Frame(3 * time.Hour)
	g.Want("1@4h0m0s!")
}

func TestLoadingIntoATimerThatCannotRunIsAnError(t *testing.T) {
	for want, spoil := range map[string]func(*rig.Game, *components.TimerData){
		"has ended":          func(g *rig.Game, timer *components.TimerData) { g.W.Remove(timer.Owner) },
		"Times cannot be -5": func(_ *rig.Game, timer *components.TimerData) { timer.Times = -5 },
	} {
		g := rig.New(t)
		timer := systems.StartTimer(g.W, components.TimerData{Delay: sec, Owner: g.Entity()})
		data, err := json.Marshal(timer)
		rig.Must(t, err)
		timer.Stop()
		spoil(g, timer)
		rig.WantError(t, json.Unmarshal(data, timer), want)
		rig.Equal(t, "it is still done", timer.Done(), true)
	}
}

func TestLoadingIntoAScheduledTimerWithBadEditsIsAnError(t *testing.T) {
	for want, spoil := range map[string]func(*components.TimerData){
		"an Interval of 1s": func(timer *components.TimerData) { timer.Interval = sec },
		"a Delay of 1s":     func(timer *components.TimerData) { timer.Delay = sec },
		"Clock: Wall":       func(timer *components.TimerData) { timer.Clock = components.Scaled },
		"no clock 99":       func(timer *components.TimerData) { timer.Clock = 99 },
	} {
		for _, finished := range []bool{false, true} {
			g := rig.New(t)
			timer := systems.StartTimer(g.W, components.TimerData{Schedule: components.Daily(4, 0, time.UTC), Clock: components.Wall, Times: 1})
			data, err := json.Marshal(timer)
			rig.Must(t, err)
			if finished {
				g.Frame(48 * time.Hour)
			}
			spoil(timer)
			left := timer.Remaining()
			rig.WantError(t, json.Unmarshal(data, timer), want)
			rig.WantError(t, timer.GobDecode(data), want)
			rig.Equal(t, "whether it is done", timer.Done(), finished)
			rig.Equal(t, "the time left", timer.Remaining(), left)
		}
	}
}
