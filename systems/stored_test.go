package systems_test

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

func TestTiesKeepTheirOrderAcrossASave(t *testing.T) {
	g, s := persisted(t)
	idle := writerIdle(t)
	other := joinStore(t, s, rig.Epoch)
	systems.StartTimer(g.W, timerData{Interval: sec, Key: "one"})
	systems.StartTimer(g.W, timerData{Interval: 2 * sec, Key: "two"})
	g.Frames(3, 500*ms)
	idle()
	afterCrash := s.saved()
	flushStore(t, g)
	flushStore(t, other)
	for name, data := range map[string][]byte{"SaveTimers": save(t, g), "a crash": afterCrash, "a merge": s.saved()} {
		next := launch(t, g.Wall)
		rig.Must(t, systems.LoadTimers(next.W, data))
		systems.ContinueTimers(next.W, systems.All)
		next.Frame(sec)
		rig.Equal(t, "the firings after "+name, next.Take(), "two#1 one#2")
	}
	g.Frame(sec)
	g.Want("one#1 two#1 one#2")
}

func TestAnyWriteSavesTheCountingOfEveryTimer(t *testing.T) {
	first, s := persisted(t)
	systems.StartTimer(first.W, timerData{Delay: time.Minute, Key: "dormant"})
	systems.StartTimer(first.W, timerData{Delay: time.Minute, Key: "woken", Tag: "wake"})
	rig.Must(t, systems.Shutdown(first.W))

	g := joinStore(t, s, rig.Epoch)
	g.Clock().SetScale(0.5)
	systems.ContinueTimers(g.W, "wake")
	systems.StartTimer(g.W, timerData{Delay: time.Minute, Key: "paused"}).Pause()
	systems.StartTimer(g.W, timerData{Delay: time.Minute, Key: "unscaled", Clock: components.Unscaled})
	systems.StartTimer(g.W, timerData{Delay: 5 * sec, Key: "trigger"})
	g.Frames(10, sec)
	waitForStore(t, s, "dormant:1m0s paused:1m0s! unscaled:50s woken:55s")
}

func TestClockSetBackBetweenRunsThenACrash(t *testing.T) {
	g, s := persisted(t)
	systems.StartTimer(g.W, timerData{Delay: time.Hour, Clock: components.Wall, Key: "k"})
	rig.Must(t, systems.Shutdown(g.W))

	idle := writerIdle(t)
	g = joinStore(t, s, rig.Epoch.Add(-day))
	g.Frames(30, time.Minute)
	idle()
	g = joinStore(t, s, g.Wall)
	remaining(g, "k")
	g.Want("30m0s")
}

func TestFlushSaysThatShutdownEndedTheSaving(t *testing.T) {
	for name, end := range map[string]func(*rig.Game){
		"Shutdown":     func(g *rig.Game) { _ = systems.Shutdown(g.W) },
		"removing all": func(g *rig.Game) { g.RemoveAll(false) },
	} {
		t.Run(name, func(t *testing.T) {
			g, s := persisted(t)
			end(g)
			systems.Setup(g.W, g.Config(systems.Config{}))
			flushStore(t, g)
			systems.StartTimer(g.W, timerData{Delay: sec, Key: "k"})
			rig.WantError(t, systems.Flush(g.W), "call Persist again")
			rig.Must(t, systems.Persist(g.W, s))
			flushStore(t, g)
			rig.Equal(t, "the store", stored(t, s), "k:1s")
		})
	}
}

func TestQuickLoadInAPersistedWorld(t *testing.T) {
	g, s := persisted(t)
	systems.StartTimer(g.W, timerData{Delay: 10 * sec, Key: "before", Tag: "level"})
	g.Run(sec)
	quickSave := save(t, g)
	g.Run(20 * sec)
	systems.StartTimer(g.W, timerData{Delay: sec, Key: "after", Tag: "level"})
	flushStore(t, g)

	w := g.W
	systems.StopTimers(w, "level") // or those that were started since would go on
	err := systems.LoadTimers(w, quickSave)
	rig.Must(t, err)
	g.Frame(0)
	waitForStore(t, s, "before:9s")
	systems.ContinueTimers(w, "level")
	g.Run(9 * sec)
	g.Want("before#1 before#1")
}

func TestVersion2Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/v2.json")
	rig.Must(t, err)
	s := &memory{data: data}
	g := joinStore(t, s, rig.Epoch.Add(time.Hour))
	remaining(g, "chest", "hint", "daily")
	g.Want("2h30m0s 10s 15h0m0s")
	systems.FindTimer(g.W, "hint").Stop()
	g.Frame(0)
	waitForStore(t, s, "chest:2h30m0s daily:15h0m0s")
}

func TestSavedAtAsRFC3339AllowsIt(t *testing.T) {
	for _, date := range []string{"2030-03-30 12:00:00Z", "2030-03-30 13:00:00.000+01:00", "2030-03-30t12:00:00z"} {
		g := launch(t, rig.Epoch)
		rig.Must(t, systems.LoadTimers(g.W, bytes.Replace(version1(t), []byte("2030-03-30T12:00:00Z"), []byte(date), 1)))
		rig.Equal(t, "the save that follows", string(save(t, g)), version1SavedAgain(t))
	}
}

func TestDamagedSaveIsRefusedInMemoryInStepWithItsSize(t *testing.T) {
	const size = 1 << 20
	const head = `{"version":1,"savedAt":"2030-03-30T12:00:00Z",`
	long := strings.Repeat("9", size)
	for want, data := range map[string]string{
		`timer 1 (key ""): it has no "key"`: head + `"timers":[{}` + strings.Repeat(",{}", size/3) + "]}",
		`"timers" cannot be a JSON number`:  head + `"timers":[0` + strings.Repeat(",0", size/2) + "]}",
		`no "timers"`:                       head + `"writes":[""` + strings.Repeat(`,""`, size/3) + "]}",
		`"remaining" is "999`:               head + `"timers":[{"key":"k","clock":"wall","remaining":"` + long + `"}]}`,
		`unknown field "999`:                head + `"timers":[{"` + long + `":0}]}`,
		"exceeded max depth":                head + `"timers":` + strings.Repeat("[", size),
	} {
		g, input := rig.New(t), []byte(data)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := systems.LoadTimers(g.W, input)
		runtime.ReadMemStats(&after)
		rig.WantError(t, err, want)
		times := (after.TotalAlloc - before.TotalAlloc) / size
		t.Logf("%s: %d times its size", want, times)
		if times > 30 || len(err.Error()) > 500 {
			t.Errorf("%s: it took %d times its size, and the error has %d bytes", want, times, len(err.Error()))
		}
	}
}

func TestWrongTypeInASaveNamesItsFieldAndLine(t *testing.T) {
	data := bytes.Replace(version1(t), []byte(`"10s"`), []byte(`10`), 1)
	rig.WantError(t, systems.LoadTimers(rig.New(t).W, data), `"timers.remaining"`, "line 8")
}

// countedData counts how often it is encoded.
type countedData struct{ encodings *int }

func (c countedData) MarshalJSON() ([]byte, error) {
	*c.encodings++
	return []byte("0"), nil
}

func TestFrameEncodesOnlyTheTimersThatChanged(t *testing.T) {
	g, _ := persisted(t)
	encodings := 0
	for i := range 100 {
		systems.StartTimer(g.W, timerData{Delay: day, Key: fmt.Sprint(i), Data: countedData{&encodings}})
	}
	g.Frame(ms)
	encodings = 0
	systems.FindTimer(g.W, "7").Pause()
	g.Frames(3, ms)
	rig.Equal(t, "the count of encodings", encodings, 1)
}

// Read frame-ns/op, which is the game's goroutine. ns/op includes waiting for the write.
func BenchmarkChangeToOnePersistedTimer(b *testing.B) {
	for _, count := range []int{100, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			g := rig.New(b)
			rig.Must(b, systems.Persist(g.W, new(memory)))
			idle := writerIdle(b)
			var timer *timerData
			for i := range count {
				timer = systems.StartTimer(g.W, timerData{Delay: day, Key: fmt.Sprint(i)})
			}
			g.Frame(ms)
			idle()
			var inFrames time.Duration
			for b.Loop() {
				start := time.Now()
				timer.Restart()
				g.Frame(ms)
				inFrames += time.Since(start)
				idle()
			}
			b.ReportMetric(float64(inFrames.Nanoseconds())/float64(b.N), "frame-ns/op")
		})
	}
}

func TestStoppingAllTimersLeavesDormantOnesInTheStore(t *testing.T) {
	g, s := persisted(t)
	for _, key := range []string{"chest", "crop", "egg", "fuse"} {
		systems.StartTimer(g.W, timerData{Key: key, Tag: key, Delay: sec})
	}
	flushStore(t, g)

	g = joinStore(t, s, rig.Epoch)
	systems.ContinueTimers(g.W, "fuse")
	rig.Equal(t, "the count that All stops", systems.StopTimers(g.W, systems.All), 1)
	rig.Equal(t, "the count that a tag stops", systems.StopTimers(g.W, "crop"), 1)
	systems.FindTimer(g.W, "egg").Stop()
	flushStore(t, g)

	g = joinStore(t, s, rig.Epoch)
	remaining(g, "chest", "crop", "egg", "fuse")
	g.Want("1s none none none")
}
