package systems_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

const day = 24 * time.Hour

type loot struct{ Gold int }

func save(t testing.TB, g *rig.Game) []byte {
	t.Helper()
	data, err := systems.SaveTimers(g.W)
	rig.Must(t, err)
	return data
}

// launch returns a new game whose wall clock shows a time, and which logs every firing.
func launch(t testing.TB, at time.Time) *rig.Game {
	g := rig.New(t)
	g.Wall = at
	g.Frame(0)
	events.TimerFired.Subscribe(g.W, func(_ world, f components.Firing) {
		if f.Count > 1 {
			g.Log("%s#%dx%d", f.Key, f.N, f.Count)
		} else {
			g.Log("%s#%d", f.Key, f.N)
		}
	})
	return g
}

// relaunch saves g, and loads it in a new game after some time away.
func relaunch(t testing.TB, g *rig.Game, away time.Duration) *rig.Game {
	t.Helper()
	next := launch(t, g.Wall.Add(away))
	rig.Must(t, systems.LoadTimers(next.W, save(t, g)))
	return next
}

func remaining(g *rig.Game, keys ...string) {
	for _, key := range keys {
		if timer := systems.FindTimer(g.W, key); timer != nil {
			g.Log("%v", timer.Remaining())
		} else {
			g.Log("none")
		}
	}
}

func version1(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/v1.json")
	rig.Must(t, err)
	return data
}

// version1SavedAgain is what a game writes after it has loaded version1.
func version1SavedAgain(t testing.TB) string {
	return strings.Replace(string(version1(t)), `"version": 1`, `"version": 2`, 1)
}

func TestWallTimerIgnoresTimeZones(t *testing.T) {
	g := launch(t, rig.Epoch.In(time.FixedZone("winter", 3600)))
	systems.StartTimer(g.W, timerData{Delay: day, Clock: components.Wall, Key: "daily"})
	g.Frame(12 * time.Hour)
	g.Wall = g.Wall.In(time.FixedZone("summer", 7200))
	g.Frame(time.Hour)
	g = relaunch(t, g, time.Hour)
	systems.ContinueTimers(g.W, systems.All)
	g.Frame(10*time.Hour - 1)
	g.Want("")
	g.Frame(1)
	g.Want("daily#1")
}

func TestWallTimerCountsSleep(t *testing.T) {
	g := launch(t, rig.Epoch)
	systems.StartTimer(g.W, timerData{Delay: time.Hour, Clock: components.Wall, Key: "wall"})
	systems.StartTimer(g.W, timerData{Delay: time.Hour, Key: "game"})
	g.Frame(20 * time.Minute)
	g.Wall = g.Wall.Add(15 * time.Minute)
	g.Frame(25*time.Minute - 1)
	g.Want("")
	g.Frame(1)
	g.Want("wall#1")
}

func TestClockSetBackIsNoTimePassing(t *testing.T) {
	g := launch(t, rig.Epoch)
	systems.StartTimer(g.W, timerData{Delay: time.Hour, Clock: components.Wall, Key: "k"})
	g.Wall = g.Wall.Add(-day)
	g.Frame(0)
	g.Frame(time.Minute)
	remaining(g, "k")
	g.Want("59m0s")
	g = relaunch(t, g, -day)
	remaining(g, "k")
	g.Want("59m0s")
}

func TestOnlyWallTimersAreChargedTheTimeAway(t *testing.T) {
	g := launch(t, rig.Epoch)
	for key, clock := range map[string]components.ClockID{"scaled": components.Scaled, "unscaled": components.Unscaled, "wall": components.Wall, "paused": components.Wall} {
		systems.StartTimer(g.W, timerData{Delay: time.Hour, Clock: clock, Key: key})
	}
	systems.StartTimer(g.W, timerData{Delay: time.Hour, Key: "idle", Manual: true})
	systems.StartTimer(g.W, timerData{Delay: ms, Key: "done", Keep: true})
	systems.After(g.W, time.Hour, nil)
	g.Frame(10 * time.Minute)
	systems.FindTimer(g.W, "paused").Pause()

	g = relaunch(t, g, 20*time.Minute)
	remaining(g, "scaled", "unscaled", "wall", "paused", "idle", "done")
	g.Want("50m0s 50m0s 30m0s 50m0s none none")
	rig.Equal(t, "Progress", systems.FindTimer(g.W, "wall").Progress(), 0.5)
	rig.Equal(t, "the count woken", systems.ContinueTimers(g.W, systems.All), 4)
	rig.Equal(t, "Paused", systems.FindTimer(g.W, "paused").Paused(), true)
	g.Frame(day)
	g.Want("scaled#1 unscaled#1 wall#1")
}

func TestLoadedTimerIsDormantUntilWoken(t *testing.T) {
	settings := timerData{Interval: time.Hour, Clock: components.Wall, Key: "mine", Tag: "income"}
	for name, wake := range map[string]func(*rig.Game){
		"ContinueTimers": func(g *rig.Game) { systems.ContinueTimers(g.W, "income") },
		"ContinueTimer":  func(g *rig.Game) { systems.ContinueTimer(g.W, settings) },
		"a component":    func(g *rig.Game) { rig.Put(g, components.Timer, settings) },
	} {
		t.Run(name, func(t *testing.T) {
			g := launch(t, rig.Epoch)
			systems.StartTimer(g.W, settings).Data = loot{5}
			g.Frame(90 * time.Minute)
			g = relaunch(t, g, time.Hour)
			g.Frame(time.Hour)
			rig.Equal(t, "the count woken by another tag", systems.ContinueTimers(g.W, "other"), 0)
			g.Want("")
			g = relaunch(t, g, 45*time.Minute)
			wake(g)
			g.Frame(0)
			remaining(g, "mine")
			g.Want("mine#2 mine#3 mine#4 45m0s")
			data, err := components.DataAs[loot](systems.FindTimer(g.W, "mine").Data)
			rig.Must(t, err)
			rig.Equal(t, "Data", data, loot{5})
			rig.Equal(t, "the count of timers", len(systems.Inspect(g.W).Timers), 1)
		})
	}
}

func TestMissedFiringsComeInOrderOfTime(t *testing.T) {
	g := launch(t, rig.Epoch)
	systems.StartTimer(g.W, timerData{Interval: 3 * time.Hour, Clock: components.Wall, Key: "b"})
	systems.StartTimer(g.W, timerData{Interval: 2 * time.Hour, Clock: components.Wall, Key: "a"})
	g = relaunch(t, g, 5*time.Hour)
	systems.ContinueTimers(g.W, systems.All)
	g.Frame(0)
	g.Want("a#1 b#1 a#2")
}

func TestThirtyDaysOfflineIsOneLongFrame(t *testing.T) {
	g := launch(t, rig.Epoch)
	systems.StartTimer(g.W, timerData{Interval: sec, Clock: components.Wall, Key: "each"})
	systems.StartTimer(g.W, timerData{Interval: sec, Clock: components.Wall, Key: "merged", Merge: true})
	g = relaunch(t, g, 30*day)
	systems.ContinueTimers(g.W, systems.All)
	g.Frame(0)
	words := strings.Fields(g.Take())
	rig.Equal(t, "the count of firings", len(words), 1001)
	rig.Equal(t, "the last three", fmt.Sprint(words[998:]), "[each#999 merged#2592000x2592000 each#2592000x2591001]")
}

func TestOneTimerToAKey(t *testing.T) {
	g := launch(t, rig.Epoch)
	settings := timerData{Delay: 10 * sec, Key: "k"}
	first := systems.ContinueTimer(g.W, settings)
	g.Run(4 * sec)
	second := systems.ContinueTimer(g.W, settings)
	remaining(g, "k")
	third := systems.StartTimer(g.W, settings)
	remaining(g, "k")
	rig.Equal(t, "Done of the replaced", first.Done() && second.Done(), true)
	rig.Equal(t, "the found", systems.FindTimer(g.W, "k"), third)
	g.Run(20 * sec)
	remaining(g, "k")
	systems.ContinueTimer(g.W, settings)
	remaining(g, "k")
	g.Want("6s 10s k#1 none 10s")
}

func TestLoadOverALiveKeyKeepsItsSettings(t *testing.T) {
	g := rig.New(t)
	timer := systems.StartTimer(g.W, timerData{Interval: 10 * sec, Key: "k", OnFire: fires(g.Marks("fired"))})
	g.Run(14 * sec)
	data := save(t, g)
	g.Run(10 * sec)
	timer.Interval = sec
	rig.Must(t, systems.LoadTimers(g.W, data))
	rig.Equal(t, "Fired", timer.Fired(), 1)
	g.Run(7 * sec)
	g.Want("fired@10s fired@20s fired@30s fired@31s")
}

func TestSaveFromInsideAFiringFiresExactlyOnce(t *testing.T) {
	for _, clock := range []components.ClockID{components.Scaled, components.Wall} {
		g := launch(t, rig.Epoch)
		var data []byte
		systems.StartTimer(g.W, timerData{Interval: sec, Times: 4, Clock: clock, Key: "k", OnFire: func(_ world, f components.Firing) {
			if f.N == 2 {
				data = save(t, g)
			}
		}})
		g.Frame(time.Minute)
		g = launch(t, g.Wall)
		rig.Must(t, systems.LoadTimers(g.W, data))
		systems.ContinueTimers(g.W, systems.All)
		g.Run(5 * sec)
		g.Want("k#3 k#4")
	}
}

func TestVersion1Opens(t *testing.T) {
	g := launch(t, rig.Epoch)
	rig.Must(t, systems.LoadTimers(g.W, version1(t)))
	for key, want := range map[string]timerData{
		"chest":      {Clock: components.Wall, Delay: 4 * time.Hour, Tag: "loot", Keep: true, Data: json.RawMessage(`{"Gold":25}`)},
		"mine":       {Clock: components.Wall, Interval: time.Minute, Phase: components.LateUpdate, Tag: "income", Immediate: true, Merge: true},
		"hint":       {Clock: components.Unscaled, Delay: 45 * sec, Times: components.Forever, Quiet: true},
		"毒 <poison>": {Delay: 500 * ms, Interval: 2 * sec, Times: 5, Phase: components.FixedUpdate, Manual: true, Despawn: true, Data: json.RawMessage(`"ivy"`)},
	} {
		settings := func(d *timerData) string {
			return fmt.Sprint(d.Delay, d.Interval, d.Times, d.Clock, d.Phase, d.Tag, d.Data, d.Immediate, d.Manual, d.Keep, d.Despawn, d.Merge, d.Quiet)
		}
		rig.Equal(t, key, settings(systems.FindTimer(g.W, key)), settings(&want))
	}
	rig.Equal(t, "the save that follows", string(save(t, g)), version1SavedAgain(t))

	g = relaunch(t, g, time.Hour)
	systems.ContinueTimers(g.W, systems.All)
	g.Frame(0)
	remaining(g, "chest", "mine", "毒 <poison>", "hint")
	g.Want("mine#90x61 2h30m0s 30s 1.000000001s 10s")
}

func TestSaveFromAnEditorLoads(t *testing.T) {
	clean := version1(t)
	var tree map[string]any
	rig.Must(t, json.Unmarshal(clean, &tree))
	sorted, err := json.MarshalIndent(tree, "", "\t")
	rig.Must(t, err)
	wide := []byte{0xff, 0xfe}
	for _, r := range string(clean) {
		wide = append(wide, byte(r), byte(r>>8))
	}
	for name, data := range map[string][]byte{
		"CRLF":                  bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")),
		"CR":                    bytes.ReplaceAll(clean, []byte("\n"), []byte("\r")),
		"a byte order mark":     append([]byte("\ufeff"), clean...),
		"UTF-16":                wide,
		"sorted, tabs, escapes": sorted,
		"another time zone":     bytes.Replace(clean, []byte("12:00:00Z"), []byte("14:00:00+02:00"), 1),
	} {
		t.Run(name, func(t *testing.T) {
			g := launch(t, rig.Epoch)
			rig.Must(t, systems.LoadTimers(g.W, data))
			rig.Equal(t, "the save that follows", string(save(t, g)), version1SavedAgain(t))
		})
	}
}

func badSaves(t testing.TB) map[string][]byte {
	clean := version1(t)
	edit := func(old, new string) []byte { return bytes.Replace(clean, []byte(old), []byte(new), 1) }
	return map[string][]byte{
		"empty":                              {},
		"cut short at line 6":                clean[:300],
		"not valid JSON":                     make([]byte, 500),
		"not valid JSON at line 11":          append(slices.Clone(clean), clean...),
		"not UTF-8":                          edit("ivy", "iv\xff"),
		"a JSON array":                       []byte("[]"),
		`no "version"`:                       []byte(`{"name": "settings"}`),
		"version 4, from a newer":            []byte(`{"version": 4, "timers": 7}`),
		`no "timers"`:                        []byte(`{"version": 1, "savedAt": "2030-03-30T12:00:00Z"}`),
		`"savedAt" is "2030`:                 edit("T12", " at 12"),
		`"quite"`:                            edit("quiet", "quite"),
		`key "hint"): "remaining" is "soon"`: edit(`"10s"`, `"soon"`),
		"cannot be a JSON number":            edit(`"10s"`, `10`),
		`"clock" is "moon"`:                  edit("unscaled", "moon"),
		`"phase" is "early"`:                 edit("late", "early"),
		`no "fixed" phase`:                   edit("late", "fixed"),
		"the same key":                       edit("hint", "mine"),
		`no "key"`:                           edit("hint", ""),
		`"times" is -2`:                      edit(":-1", ":-2"),
		`"fired" is -29`:                     edit(":29", ":-29"),
		`"period" is -45s`:                   edit(`"45s"`, `"-45s"`),
	}
}

func TestBadSaveLoadsNothingAndIsNeverOverwritten(t *testing.T) {
	for want, data := range badSaves(t) {
		t.Run(want, func(t *testing.T) {
			g, s := rig.New(t), &memory{data: data}
			rig.WantError(t, systems.Persist(g.W, s), want)
			rig.Equal(t, "the count of timers", len(systems.Inspect(g.W).Timers), 0)
			systems.StartTimer(g.W, timerData{Delay: time.Hour, Key: "new"})
			g.Run(sec)
			rig.WantError(t, systems.Flush(g.W), want)
			rig.Must(t, systems.Shutdown(g.W))
			rig.Equal(t, "the count of writes", s.tries(), 0)
		})
	}
}

func TestEveryCutOfASaveIsAnError(t *testing.T) {
	g, clean := rig.New(t), bytes.TrimSpace(version1(t))
	for n := range clean {
		rig.WantError(t, systems.LoadTimers(g.W, clean[:n]), map[bool]string{true: "empty", false: "cut short"}[n == 0])
	}
}

func TestSizeLimit(t *testing.T) {
	g := rig.New(t)
	const limit = 128 << 20
	padded := append(version1(t), bytes.Repeat([]byte(" "), limit)...)
	rig.WantError(t, systems.LoadTimers(g.W, padded[:limit+1]), "128 MiB")
	if !rig.Soak() {
		return
	}
	rig.Must(t, systems.LoadTimers(g.W, padded[:limit]))
	systems.FindTimer(g.W, "chest").Data = string(padded[len(padded)-limit:])
	_, err := systems.SaveTimers(g.W)
	rig.WantError(t, err, "128 MiB")
}

type grumpy struct{}

func (grumpy) MarshalJSON() ([]byte, error) { return nil, errors.New("no") }

func TestDataThatCannotBeJSONCostsNoTimerItsSave(t *testing.T) {
	cycle := map[string]any{}
	cycle["self"] = cycle
	deep := any(0)
	for range 10_000 {
		deep = []any{deep}
	}
	for _, bad := range []any{make(chan int), func() {}, math.NaN(), cycle, grumpy{}, json.RawMessage("{"), json.RawMessage("\"\xff\""), deep} {
		g := launch(t, rig.Epoch)
		systems.StartTimer(g.W, timerData{Delay: sec, Key: "bad", Data: bad})
		systems.StartTimer(g.W, timerData{Delay: sec, Key: "good", Data: 1})
		data, err := systems.SaveTimers(g.W)
		rig.WantError(t, err, `"bad"`)
		g = launch(t, rig.Epoch)
		rig.Must(t, systems.LoadTimers(g.W, data))
		remaining(g, "bad", "good")
		g.Want("1s 1s")
	}
}

func TestKeysInAnyScriptStayText(t *testing.T) {
	keys := []string{"宝箱", "сундук", "صندوق", "🎁", "e\u0301", "é", "../../x", "<a&b>", "a\"b\\c\n\x00", "null", " ", "007", "\ufeff"}
	g := launch(t, rig.Epoch)
	for _, key := range keys {
		systems.StartTimer(g.W, timerData{Delay: sec, Key: key, Tag: key, Data: key})
	}
	if data := string(save(t, g)); !strings.Contains(data, "宝箱") || !strings.Contains(data, "<a&b>") {
		t.Errorf("keys are not readable in %s", data)
	}
	g = relaunch(t, g, 0)
	for _, key := range keys {
		timer := systems.FindTimer(g.W, key)
		data, err := components.DataAs[string](timer.Data)
		rig.Must(t, err)
		rig.Equal(t, "Tag and Data", timer.Tag+data, key+key)
	}
}

func FuzzLoadTimers(f *testing.F) {
	f.Add(version1(f))
	for _, data := range badSaves(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		g := rig.New(t)
		if err := systems.LoadTimers(g.W, data); err != nil {
			rig.WantError(t, err)
			rig.Equal(t, "the count of timers", len(systems.Inspect(g.W).Timers), 0)
			return
		}
		rig.Equal(t, "the save after a relaunch", string(save(t, relaunch(t, g, 0))), string(save(t, g)))
		systems.ContinueTimers(g.W, systems.All)
		g.Frames(2, sec)
		relaunch(t, g, day)
	})
}

func TestContinueTimersLeavesAComponentItsProgress(t *testing.T) {
	g := launch(t, rig.Epoch)
	systems.StartTimer(g.W, timerData{Delay: 10 * sec, Key: "chest"})
	g.Run(9 * sec)
	g = relaunch(t, g, 0)
	_, chest := rig.Put(g, components.Timer, timerData{Delay: 10 * sec, Key: "chest"})
	rig.Equal(t, "the count woken", systems.ContinueTimers(g.W, systems.All), 0)
	g.Frame(0)
	rig.Equal(t, "Remaining", chest.Remaining(), sec)
}
