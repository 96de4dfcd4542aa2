package aseprite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toki/toki/components/aseprite"
	"github.com/toki/toki/internal/rig"
)

// split exports three frames of each layer, under an Item Filename.
func split(format string, layers ...string) (f file) {
	var listed []string
	for _, name := range layers {
		listed = append(listed, layer(name))
		for i := range 3 {
			f.names = append(f.names, strings.NewReplacer("{layer}", name, "{frame}", fmt.Sprint(i), "{frame1}", fmt.Sprint(i+1)).Replace(format))
		}
	}
	f.layers = list(listed...)
	return f
}

func table(s *aseprite.Sheet) string {
	var out []string
	for _, state := range s.States {
		out = append(out, strings.TrimSpace(state.Name+": "+order(state)+" "+cues(state)))
	}
	return strings.Join(out, ", ")
}

func TestSplitLayersAreStates(t *testing.T) {
	for _, format := range []string{"imp ({layer}) {frame}.aseprite", "{layer},{frame}", "{frame1}_{layer}", "{layer}{frame}", "{layer}"} {
		for _, names := range [][2]string{{"up", "down"}, {"imp", "hat"}, {"walk", "walk left"}, {"Layer 2", "Layer 1"}} {
			t.Run(format+" "+names[1], func(t *testing.T) {
				f, want := split(format, names[:]...), strings.NewReplacer("A", names[0], "B", names[1]).Replace
				f.layers = list(`{"name": "group"}`, layer(names[0], "step"), layer(names[1], "", "", "[hit]"))
				rig.Equal(t, "without tags", table(decode(t, f.String())), want("A: 0 1 2 step@0, B: 3 4 5 hit@200-300"))
				f.tags = list(forward("a", 0, 0), tag("b", 1, 2, "reverse", 0))
				rig.Equal(t, "with tags", table(decode(t, f.String())), want("A/a: 0 step@0, A/b: 2 1, B/a: 3, B/b: 5 4 hit@0-100"))
			})
		}
	}
}

func TestSplitLayersShareSlicesAndNotes(t *testing.T) {
	f := split("{layer} {frame}", "up", "down")
	f.tags = list(`{"name": "jab", "from": 0, "to": 2, "data": "damage=3"}`, forward("rest", 0, 0))
	f.slices = slice("hit", "1: 0 0 1 1", "2: 0 0 0 0")
	sheet := decode(t, f.String())
	rig.Equal(t, "states", table(sheet), "up/jab: 0 1 2 hit@100-200, up/rest: 0, down/jab: 3 4 5 hit@100-200, down/rest: 3")
	rig.Equal(t, "boxes", boxes(sheet, "hit"), "- - (0,0)-(1,1) - - (0,0)-(1,1) - -")
	rig.Equal(t, "notes", fmt.Sprint(sheet.Notes), "map[down/jab:damage=3 up/jab:damage=3]")
}

func TestWhatIsAndIsNotSplit(t *testing.T) {
	two := list(layer("up"), layer("down"))
	for want, f := range map[string]file{
		"up: 0, down: 1 2":   {names: []string{"up 0", "down 0", "down 1"}, layers: two},
		"up: 0, down: 1":     {names: stock("imp (up)", "imp (down)"), layers: two},
		"up: 0 1, down: 2 3": {names: []string{"up 0", "up 1", "down 0", "down 1"}, layers: two, tags: list(forward("up", 0, 1), forward("down", 2, 3))},
		"default: 0 1":       {names: stock("up 0", "up 1"), layers: two},
	} {
		rig.Equal(t, fmt.Sprint(f.names), table(decode(t, f.String())), want)
	}
}

func TestSplitLayersThatDoNotFitAreRefused(t *testing.T) {
	two := list(layer("up"), layer("down"))
	wantError(t, file{names: []string{"up 0", "up 1", "down 1", "down 2"}, layers: two}.String(), `frame 2 ("down 1")`, "Ignore Empty")
	wantError(t, file{names: []string{"up 0", "up 1", "down 0"}, layers: two, tags: forward("a", 0, 1)}.String(), `tag "a"`, "down 0", "Ignore Empty")
	wantError(t, split("{layer} {frame}", "arm", "leg", "arm").String(), "name each layer differently")
	wantError(t, file{names: []string{"up 0", "down 0"}, layers: list(two, layer("sounds", "step"))}.String(), `layer "sounds"`, "not in the sheet")
}
