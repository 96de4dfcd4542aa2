package aseprite_test

import (
	"strings"
	"testing"
)

// stock gives names the extension that Aseprite's default ones have.
func stock(names ...string) []string {
	for i := range names {
		names[i] += ".aseprite"
	}
	return names
}

func TestShiftedFramesAreRefused(t *testing.T) {
	for _, c := range []struct {
		name string
		file file
		want []string
	}{
		{"tag past the end", file{ms: uneven, tags: forward("walk", 2, 4)}, []string{`tag "walk"`, "ends at frame 3", "Ignore Empty"}},
		{"user data past the end", file{ms: uneven, layers: layer("feet", "", "", "", "", "step")}, []string{`layer "feet"`, "frame 4", "Ignore Empty"}},
		{"ignore empty, with tags still in range",
			file{names: stock("imp 0", "imp 2", "imp 3", "imp 4"), tags: list(forward("idle", 0, 0), forward("walk", 2, 3))},
			[]string{`frame 1 ("imp 2`, "Ignore Empty"}},
		{"ignore empty drops the first", file{names: stock("imp 1", "imp 2"), tags: forward("walk", 0, 1)}, []string{`frame 0`, "Ignore Empty"}},
		{"ignore empty, custom names", file{names: []string{"0", "1", "3"}, tags: forward("walk", 1, 2)}, []string{`frame 2`, "Ignore Empty"}},
		{"ignore empty under user data", file{names: stock("imp 0", "imp 2", "imp 3"), layers: layer("feet", "", "", "step")}, []string{`frame 1`, "Ignore Empty"}},
		{"split tags that overlap",
			file{names: stock("imp #a 0", "imp #a 1", "imp #b 0", "imp #b 1"), tags: list(forward("a", 0, 1), forward("b", 1, 2))},
			[]string{`frame 2 ("imp #b 0`, "Split Tags"}},
		{"split layers that are not listed",
			file{names: stock("imp (body) 0", "imp (body) 1", "imp (hat) 0", "imp (hat) 1"), tags: forward("walk", 0, 1)},
			[]string{`frame 2`, "(hat) 0", "Split Layers"}},
		{"split layers without tags", file{names: stock("imp (body) 0", "imp (body) 1", "imp (hat) 0")}, []string{"(hat) 0", "Split Layers"}},
		{"two sprites",
			file{names: stock("imp 0", "imp 1", "orc 0", "orc 1"), tags: list(forward("hop", 0, 1), forward("run", 0, 1))},
			[]string{`frame 2`, "one sprite"}},
		{"two sprites of one frame", file{names: stock("imp", "orc"), tags: list(forward("hop", 0, 0), forward("run", 0, 0))}, []string{`frame 0`, "one sprite"}},
		{"a still before an animation", file{names: stock("imp", "orc 0", "orc 1"), tags: forward("run", 0, 1)}, []string{`frame 0`, "one sprite"}},
		{"sorted keys", file{names: stock("imp 0", "imp 1", "imp 10", "imp 2"), tags: forward("walk", 0, 3)}, []string{`imp 10`, "sort"}},
		{"sorted keys without tags", file{names: stock("imp 0", "imp 1", "imp 10", "imp 2")}, []string{"imp 10", "sort"}},
		{"ignore empty without tags", file{names: stock("imp 0", "imp 4")}, []string{"frame 1", "Ignore Empty"}},
	} {
		for _, array := range []bool{false, true} {
			c.file.array = array
			t.Run(c.name, func(t *testing.T) { wantError(t, c.file.String(), c.want...) })
		}
	}
}

func TestSpritesOfTwoSizesAreRefusedWithoutNames(t *testing.T) {
	json := file{names: []string{"", ""}, tags: forward("run", 0, 0)}.String()
	wantError(t, strings.Replace(json, `"sourceSize": {"w": 8`, `"sourceSize": {"w": 9`, 1), "frame 1", "9x8", "one sprite")
}

func TestHarmlessNamesAreAccepted(t *testing.T) {
	tiles := list(forward("floor2", 0, 0), forward("wall", 1, 1), forward("floor7", 2, 2))
	for _, c := range []struct {
		name string
		file file
		want string // the last state's pictures
	}{
		{"one frame with a number in its title", file{names: stock("level 2"), tags: forward("a", 0, 0)}, "0@0"},
		{"split tags of one frame", file{names: stock("t #floor2", "t #wall", "t #floor7"), tags: tiles}, "2@0"},
		{"named after tags of one frame", file{names: []string{"floor2", "wall", "floor7"}, tags: tiles}, "2@0"},
		{"numbered in nested tags", file{names: []string{"all_0", "in_0", "in_1", "all_3", "_4"}, tags: list(forward("all", 0, 3), forward("in", 1, 2))}, "1@0 2@100"},
	} {
		t.Run(c.name, func(t *testing.T) {
			states := decode(t, c.file.String()).States
			if got := pictures(states[len(states)-1]); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
