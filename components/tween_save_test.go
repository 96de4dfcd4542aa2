package components_test

import (
	"encoding/json"
	"fmt"
	"image/color"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

type lantern struct {
	x, alpha float64
	tint     color.RGBA
}

// sway is the tween of the files in testdata.
func (l *lantern) sway(g *rig.Game) components.TweenData {
	lap := tween.Seq(tween.By(&l.x, 16, sec), tween.Call(g.Logs("call")), tween.Color(&l.tint, color.RGBA{A: 200}, sec/2).Yoyo())
	return components.TweenData{
		Step:  tween.Seq(tween.FromTo(&l.alpha, 0, 1, sec), lap.Repeat(components.Forever).Accumulate()),
		OnEnd: func(donburi.World, components.TweenEnd) { g.Log("end") },
	}
}

// swaying returns that tween at 3.5 s, on its way back at half speed.
func swaying(g *rig.Game) *components.TweenData {
	tw := systems.StartTween(g.W, (&lantern{x: 100}).sway(g))
	g.Run(3500 * ms)
	tw.Reverse()
	tw.SetSpeed(0.5)
	g.Take()
	return tw
}

func wantSwaying(t *testing.T, g *rig.Game, l *lantern, tw *components.TweenData) {
	t.Helper()
	rig.Equal(t, "after loading", fmt.Sprint(tw.Elapsed(), *l), "3.5s {124 1 {0 0 0 0}}")
	g.Run(2 * sec)
	rig.Equal(t, "two seconds later", fmt.Sprint(tw.Elapsed(), *l), "2.5s {116 1 {0 0 0 200}}")
	g.Run(5 * sec)
	rig.Equal(t, "at its start", *l, lantern{x: 100})
	g.Want("call end")
}

func TestATweenGoesOnWhereverItIsLoaded(t *testing.T) {
	type start func(g *rig.Game, settings components.TweenData, load func(*components.TweenData)) *components.TweenData
	inEachEncoding(t, func(t *testing.T, e encoding) {
		for name, start := range map[string]start{
			"into a helper's": func(g *rig.Game, d components.TweenData, load func(*components.TweenData)) *components.TweenData {
				tw := systems.StartTween(g.W, d)
				g.Run(300 * ms)
				load(tw)
				return tw
			},
			"before StartTween": func(g *rig.Game, d components.TweenData, load func(*components.TweenData)) *components.TweenData {
				load(&d)
				return systems.StartTween(g.W, d)
			},
			"before SetValue": func(g *rig.Game, d components.TweenData, load func(*components.TweenData)) *components.TweenData {
				load(&d)
				_, tw := rig.Put(g, components.Tween, d)
				return tw
			},
			"into a copy": func(g *rig.Game, d components.TweenData, load func(*components.TweenData)) *components.TweenData {
				_, tw := rig.Put(g, components.Tween, d)
				g.Run(300 * ms)
				d = *tw
				load(&d)
				*tw = d
				return tw
			},
		} {
			t.Run(name, func(t *testing.T) {
				old := rig.New(t)
				tw := swaying(old)
				rig.Must(t, systems.Shutdown(old.W))
				data, err := e.encode(tw)
				rig.Must(t, err)
				g, l := rig.New(t), new(lantern)
				g.Run(sec)
				wantSwaying(t, g, l, start(g, l.sway(g), func(tw *components.TweenData) { rig.Must(t, e.decode(data, tw)) }))
			})
		}
	})
}

func TestVersion1OfATweensProgressLoads(t *testing.T) {
	for ending, e := range encodings {
		data, err := os.ReadFile("testdata/tween-v1." + ending)
		rig.Must(t, err)
		g, l := rig.New(t), new(lantern)
		tw := systems.StartTween(g.W, l.sway(g))
		rig.Must(t, e.decode(data, tw))
		wantSwaying(t, g, l, tw)
	}
}

func TestATweenThatWasDoneLoadsInSilence(t *testing.T) {
	g := rig.New(t)
	alpha := 0.0
	fade := components.TweenData{Step: tween.FromTo(&alpha, 0, 1, sec), OnEnd: func(donburi.World, components.TweenEnd) { g.Log("end") }}
	first := systems.StartTween(g.W, fade)
	g.Run(sec)
	g.Want("end")
	data, err := json.Marshal(first)
	rig.Must(t, err)

	live, value := systems.StartTween(g.W, fade), fade
	var empty components.TweenData
	for _, tw := range []*components.TweenData{live, &value, &empty} {
		rig.Must(t, json.Unmarshal(data, tw))
	}
	_, put := rig.Put(g, components.Tween, value)
	g.Run(sec / 2)
	rig.Equal(t, "done, and alpha", fmt.Sprint(live.Done(), put.Done(), alpha), "true true 1")
	g.Want("")
	put.Reverse()
	g.Run(sec)
	rig.Equal(t, "alpha, played back", alpha, 0)
	g.Want("end")
}

func TestATweenSavedAt60TPSEndsInTheSameFrame(t *testing.T) {
	for saveAt := range 6 {
		start := func() (*rig.Game, *components.TweenData) {
			g := rig.With(t, systems.Config{TPS: 60})
			return g, systems.Tween(g.W, tween.To(new(float64), 1, time.Second))
		}
		g, tw := start()
		frame := 0
		for ; !tw.Done(); frame++ {
			if frame == saveAt {
				data, err := json.Marshal(tw)
				rig.Must(t, err)
				g, tw = start()
				rig.Must(t, json.Unmarshal(data, tw))
			}
			systems.Advance(g.W)
		}
		rig.Equal(t, fmt.Sprint("the last frame, saved after ", saveAt), frame, 60)
	}
}

func TestWrongProgressOfATweenIsRefusedAndChangesNothing(t *testing.T) {
	data, err := json.Marshal(swaying(rig.New(t)))
	rig.Must(t, err)
	edited := func(old, now string) string { return strings.Replace(string(data), old, now, 1) }
	g, l := rig.New(t), new(lantern)
	tw := systems.StartTween(g.W, l.sway(g))
	for text, want := range map[string]string{
		`{}`:                                         `no "version"`,
		edited(`"version":1`, `"version":2`):         "later release",
		edited(`"speed":0.5`, `"speed":-1`):          "speed",
		edited(`"starts":[0`, `"starts":["a"`):       "start value of step 1",
		edited(`"values":[1,124`, `"values":[1,"a"`): "variable 2",
		edited(`"values":[1,`, `"values":[`):         "2 values",
	} {
		rig.WantError(t, json.Unmarshal([]byte(text), tw), want)
		rig.Equal(t, "the tween", fmt.Sprint(tw.Elapsed(), *l), "0s {0 0 {0 0 0 0}}")
	}
	rig.WantError(t, json.Unmarshal(data, &components.TweenData{Step: tween.To(&l.x, 1, sec)}), "other steps")
	rig.WantError(t, json.Unmarshal(data, new(components.TweenData)), "no steps")
}

func TestATweenOfValuesThatJSONWouldLoseIsNotSaved(t *testing.T) {
	l, nan := lantern{x: 1}, math.NaN()
	_, err := json.Marshal(components.TweenData{Step: tween.With(&l, lantern{}, sec, func(a, _ lantern, _ float64) lantern { return a })})
	rig.WantError(t, err, "lantern does not come back")
	_, err = json.Marshal(components.TweenData{Step: tween.To(&nan, 1, sec)})
	rig.WantError(t, err, "NaN")
}
