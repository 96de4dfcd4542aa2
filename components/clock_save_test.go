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

type savedOgre struct {
	Health int
	Clock  *components.Clock
}

// frostedOgre is what testdata/clock-v1.json and clock-v1.gob were made from.
func frostedOgre(t *testing.T) (*rig.Game, savedOgre) {
	g := rig.New(t)
	c := systems.NewClock(g.W, components.Scaled)
	c.SetScale(2)
	c.ScaleFor(0.25, 3*sec).InSlot("frost")
	c.ScaleFor(3, sec)
	g.Frames(7, sec/60)
	c.Pause()
	return g, savedOgre{9, c}
}

func TestSavedClockOfVersion1Loads(t *testing.T) {
	for name, decode := range map[string]func([]byte, any) error{
		"clock-v1.json": json.Unmarshal,
		"clock-v1.gob":  func(data []byte, v any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(v) },
	} {
		data, err := os.ReadFile("testdata/" + name)
		rig.Must(t, err)
		g := rig.New(t)
		ogre := savedOgre{Clock: systems.NewClock(g.W, components.Scaled)}
		child, replaced := systems.NewClock(g.W, ogre.Clock.ID()), ogre.Clock.ScaleFor(7, time.Hour)
		rig.Equal(t, "the child's Paused before", child.Paused(), false)
		rig.Must(t, decode(data, &ogre))
		rig.Equal(t, name, fmt.Sprint(ogre.Health, ogre.Clock.Scale(), child.Paused(), replaced.Done()), "9 2 true true")

		_, original := frostedOgre(t)
		rig.Equal(t, "its progress", clockJSON(t, ogre.Clock), clockJSON(t, original.Clock))
		ogre.Clock.Resume()
		ogre.Clock.ScaleFor(0.5, sec).InSlot("frost")
		g.Frame(100 * ms)
		rig.Equal(t, "Delta with a new frost", ogre.Clock.Delta(), 300*ms)
	}
}

func clockJSON(t *testing.T, c *components.Clock) string {
	data, err := json.Marshal(c)
	rig.Must(t, err)
	return string(data)
}

func TestClockGoesThroughGobAfterShutdown(t *testing.T) {
	g, ogre := frostedOgre(t)
	want := clockJSON(t, ogre.Clock)
	rig.Must(t, systems.Shutdown(g.W))
	byValue, err := json.Marshal(*ogre.Clock)
	rig.Must(t, err)
	rig.Equal(t, "a copy of it", string(byValue), want)
	var file bytes.Buffer
	rig.Must(t, gob.NewEncoder(&file).Encode(ogre))
	loaded := savedOgre{Clock: rig.New(t).Clock()}
	rig.Must(t, gob.NewDecoder(&file).Decode(&loaded))
	rig.Equal(t, "its progress", clockJSON(t, loaded.Clock), want)
}

func TestLoadedHitStopEndsInTheSameFrame(t *testing.T) {
	for _, rate := range []components.Rate{7, 60, 144} {
		for savedAfter := range 6 {
			g, next := rig.With(t, systems.Config{TPS: int(rate)}), rig.With(t, systems.Config{TPS: int(rate)})
			g.Clock().ScaleFor(0, rate.Ticks(7))
			systems.RunFor(g.W, rate.Ticks(savedAfter))
			rig.Must(t, json.Unmarshal([]byte(clockJSON(t, g.Clock())), next.Clock()))
			systems.RunFor(next.W, rate.Ticks(7-savedAfter))
			rig.Equal(t, "Now at its end", next.Clock().Now(), 0)
			systems.RunFor(next.W, sec)
			rig.Equal(t, "Now a second later", next.Clock().Now(), sec)
		}
	}
}

func TestClockRefusesWhatItCannotLoad(t *testing.T) {
	g, ogre := frostedOgre(t)
	before := clockJSON(t, ogre.Clock)
	for data, want := range map[string]string{
		`{}`:                                    `no "version"`,
		`{"version":2,"scale":"fast"}`:          "newer release",
		`{"version":1}`:                         `no "scale"`,
		`{"version":1,"scale":-1}`:              "cannot be -1",
		`{"version":1,"scale":1,"frozen":true}`: "frozen",
		`{"version":1,"scale":1,"scalings":[{"scale":2}]}`: "scaling 1",
	} {
		rig.WantError(t, json.Unmarshal([]byte(data), ogre.Clock), "cannot load a Clock", want)
	}
	rig.Must(t, json.Unmarshal([]byte(clockJSON(t, nil)), ogre.Clock))
	rig.Equal(t, "the clock after errors and null", clockJSON(t, ogre.Clock), before)

	rig.WantError(t, json.Unmarshal([]byte(`{"Clock":`+before+`}`), new(savedOgre)), "nil or empty", "systems.NewClock")
	rig.WantError(t, (*components.Clock)(nil).UnmarshalJSON([]byte(before)), "nil or empty")
	_, err := json.Marshal(new(components.Clock))
	rig.WantError(t, err, "empty Clock")
	for _, id := range []components.ClockID{components.Unscaled, components.Wall} {
		c := systems.Clock(g.W, id)
		rig.Must(t, json.Unmarshal([]byte(clockJSON(t, c)), c))
		for _, rest := range []string{`2`, `1,"paused":true`, `1,"scalings":[{"scale":2,"nanoseconds":5}]`} {
			rig.WantError(t, json.Unmarshal([]byte(`{"version":1,"scale":`+rest+`}`), c), id.String(), "cannot be scaled")
		}
	}
}
