package aseprite_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// named exports seven frames under an Item Filename. The first three have one tag, the next three
// another, and the last none.
func named(format, title, first, second string) file {
	f := file{ms: []int{100, 100, 50, 2, 100, 75, 100}, tags: list(forward(first, 0, 2), forward(second, 3, 5))}
	for i, tag := range []string{first, first, first, second, second, second, ""} {
		inTag := i % 3
		if tag == "" {
			inTag = i
		}
		f.names = append(f.names, strings.NewReplacer(
			"{title}", title, "{tag}", tag, "{layer}", "Layer 1", "{duration}", fmt.Sprint(f.ms[i]),
			"{frame}", fmt.Sprint(i), "{frame001}", fmt.Sprintf("%03d", i+1), "{tagframe}", fmt.Sprint(inTag),
		).Replace(format))
	}
	return f
}

func TestTheFrameNumberIsFoundAnywhereInAName(t *testing.T) {
	for _, format := range []string{
		"{title} {frame}.", "{title} {frame}.aseprite", "{tag}{frame}", "{tag}_{tagframe}",
		"{frame}_{tag}", "{frame001}_{tag}.png", "{frame001}_{tag}.aseprite", "{tagframe}-{tag}", "{title} {frame} {tag}.aseprite",
		"{frame}_{duration}", "{title} {frame} {duration}.ase", "{tag}_{frame}_{duration}", "{frame}_{tag}_{duration}ms",
		"{frame}_{title}", "{frame} {layer}", "{tag}{frame}_{duration}",
	} {
		for _, words := range [][3]string{{"imp", "walk", "run"}, {"imp2", "attack2", "attack3"}, {"16x16", "idle", "hit 1"}, {"v1.2 imp", "walk", "run"}, {"attack", "attack 1", "attack 4"}} {
			t.Run(format+" "+words[1], func(t *testing.T) {
				f := named(format, words[0], words[1], words[2])
				want := decode(t, file{ms: f.ms, tags: f.tags}.String())
				if got := decode(t, f.String()); !reflect.DeepEqual(got, want) {
					t.Errorf("got %+v, want %+v", got, want)
				}
				if strings.Contains(format, "{tag}{frame}") && strings.ContainsAny(words[1], "12") {
					return // the tag's digit can stand in for that of a lost frame
				}
				// Ignore Empty drops a frame, and leaves the tags in range.
				f.names = slices.Delete(f.names, 1, 2)
				f.ms = slices.Delete(f.ms, 1, 2)
				wantError(t, f.String(), "cannot be matched", "Ignore Empty")
			})
		}
	}
}

func TestOtherNumbersInNamesAreHarmless(t *testing.T) {
	for _, format := range []string{"{duration}", "{tag}_{duration}", "{title} {duration}.aseprite", "{title} {tag}.aseprite", "{title}.", "{tag}.", "{tag}-{layer}.aseprite", "{frame}_{tag}", "{duration}ms"} {
		for _, words := range [][3]string{{"imp 2", "attack 2", "attack3"}, {"imp", "walk", "run"}} {
			t.Run(format+" "+words[1], func(t *testing.T) {
				f := named(format, words[0], words[1], words[2])
				f.names = f.names[:6]
				f.ms = f.ms[:6]
				if got := order(decode(t, f.String()).States[1]); got != "3 4 5" {
					t.Errorf("got %s", got)
				}
			})
		}
	}
}

func TestALateStartBeforeADurationIsRefused(t *testing.T) {
	wantError(t, file{names: []string{"2_100", "3_100"}, tags: forward("a", 0, 1)}.String(), "Ignore Empty")
}

func TestUnsavedSpritesAreCheckedLikeSavedOnes(t *testing.T) {
	wantError(t, file{names: []string{"Sprite-0001 1.", "Sprite-0001 2."}, tags: forward("a", 0, 1)}.String(), "Ignore Empty")
	wantError(t, file{names: []string{"Sprite-0001 (a) 0.", "Sprite-0001 (a) 1.", "Sprite-0001 (b) 0."}}.String(), "Split Layers")
	decode(t, file{names: []string{"a_1.", "a_2."}, tags: forward("a", 0, 1)}.String())
	decode(t, file{names: []string{"Sprite-0002."}, tags: forward("a", 0, 0)}.String())
}

// grid writes an export of 8x8 cells, two to a frame, the second at x.
func grid(names []string, x, spriteWidth int, tags string) string {
	var cells []string
	for i, name := range names {
		cells = append(cells, fmt.Sprintf(`{"filename": %q, "frame": {"x": %d, "y": 0, "w": 8, "h": 8}, "duration": 100, `+
			`"spriteSourceSize": {"x": %d, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": %d, "h": 8}}`, name, 8*i, i%2*x, spriteWidth))
	}
	return fmt.Sprintf(`{"frames": [%s], "meta": {"frameTags": [%s]}}`, list(cells...), tags)
}

func TestGridCellsAreRefused(t *testing.T) {
	for _, tags := range []string{"", forward("walk", 0, 1)} {
		wantError(t, grid(stock("imp 0", "imp 0", "imp 1", "imp 1"), 8, 8, tags), "frame 1", "Split Grid")
		wantError(t, grid(stock("tiles", "tiles"), 8, 8, tags), "Split Grid")
		wantError(t, grid([]string{"", ""}, 8, 8, tags), "Split Grid")
		wantError(t, grid([]string{"walk", "walk"}, 5, 8, tags), "Split Grid")
		wantError(t, grid(stock("imp 0", "imp 0", "imp 1", "imp 1"), 8, 16, tags), "Split Grid")
		// Trimmed frames move about in their sprite, and may all be named after their tag.
		decode(t, grid([]string{"walk", "walk"}, 8, 16, tags))
	}
}

func TestAnAtlasHasPicturesAndNoState(t *testing.T) {
	twoSizes := func(names ...string) string {
		return strings.Replace(file{names: names}.String(), `"sourceSize": {"w": 8`, `"sourceSize": {"w": 9`, 1)
	}
	for name, json := range map[string]string{
		"two sizes":                twoSizes("tree.png", "rock.png", "bush.png"),
		"two sizes, default names": twoSizes(stock("imp 0", "orc 0", "orc 1")...),
		"stills of one size":       file{names: stock("tree", "rock", "bush")}.String(),
		"stills from images":       file{names: []string{"tree.png", "rock.png", "bush.png"}}.String(),
		"a still and an animation": file{names: stock("tree", "imp 0", "imp 1")}.String(),
	} {
		t.Run(name, func(t *testing.T) {
			sheet := decode(t, json)
			if len(sheet.States) != 0 || len(sheet.Cels) != 3 || sheet.Cels[2].Bounds != image.Rect(16, 0, 24, 8) {
				t.Errorf("got %+v", sheet)
			}
		})
	}
}

func TestOneSpriteWithoutTagsIsNoAtlas(t *testing.T) {
	for _, names := range [][]string{
		stock("tree"), stock("imp", "imp"), stock("imp 2", "imp 2"), stock("imp idle", "imp walk", "imp walk"),
		stock("imp 0 100", "imp 1 100"), {"tile10", "tile11"},
	} {
		states := decode(t, file{names: names}.String()).States
		if len(states) != 1 || len(states[0].Cels) != len(names) {
			t.Errorf("%q gave %+v", names, states)
		}
	}
}

func TestNumbersThatRunTogetherAreNotTakenForAGap(t *testing.T) {
	for _, format := range []string{"{frame}{tagframe}_{tag}", "{tagframe}{frame}_x", "{frame}{duration}ms", "{title}{frame}_x", "{tag}{frame}x", "{frame}{tag}_x"} {
		for _, words := range [][3]string{{"tile1", "walk", "run"}, {"imp", "1", "2"}} {
			if words[1] == "1" && strings.HasSuffix(format, "{tag}") {
				continue // nothing but digits
			}
			t.Run(format+" "+words[1], func(t *testing.T) {
				decode(t, named(format, words[0], words[1], words[2]).String())
			})
		}
	}
}

func TestNamesThatLookWrongByChanceAreRead(t *testing.T) {
	for name, f := range map[string]file{
		"a tag named like its frame":  {names: []string{"001.png", "002.png", "003.png"}, tags: forward("2", 1, 1)},
		"an unsaved sprite's tags":    {names: []string{"Sprite-0002 hit 2.", "Sprite-0002 hit 2.", "Sprite-0002 ."}, tags: forward("hit 2", 0, 1)},
		"a title that is also a tag":  {names: []string{"run_100", "run_100", "run_100"}, tags: list(forward("run", 0, 0), forward("die", 1, 2))},
		"a title that runs into it":   {names: []string{"tile10", "tile11", "tile12"}, tags: forward("a", 0, 2)},
		"from 1, before a layer":      {names: []string{"1 Layer 1", "2 Layer 1", "3 Layer 1"}, tags: forward("a", 0, 1)},
		"a tag renamed in the file":   {names: []string{"walk", "walk", "jump"}, tags: list(forward("walk", 0, 1), forward("leap", 2, 2))},
		"tags of one frame, duration": {names: []string{"run_100", "die_100"}, tags: list(forward("run", 0, 0), forward("die", 1, 1))},
	} {
		t.Run(name, func(t *testing.T) { decode(t, f.String()) })
	}
}

func TestALostFrameIsFoundByWhateverTheNamesHold(t *testing.T) {
	for name, f := range map[string]file{
		"tags alone":                {names: []string{"walk", "run", "run", ""}, tags: list(forward("walk", 0, 1), forward("run", 2, 3))},
		"tags and durations":        {names: []string{"walk_100", "_100", "_100"}, tags: forward("walk", 0, 1)},
		"a tag of one frame":        {names: []string{"1_100", "3_100", "4_100"}, tags: forward("hit 2", 1, 1)},
		"the next is named like it": {names: []string{"0", "2", "3"}, tags: forward("2", 1, 1)},
		"default names, and tag 1":  {names: stock("imp 1", "imp 2", "imp 3"), tags: forward("1", 0, 0)},
	} {
		t.Run(name, func(t *testing.T) { wantError(t, f.String(), "cannot be matched", "Ignore Empty") })
	}
}
