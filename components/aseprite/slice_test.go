package aseprite_test

import (
	"image"
	"strings"
	"testing"

	"github.com/toki/toki/components/aseprite"
	"github.com/toki/toki/internal/rig"
)

// boxes writes where a slice is on each picture, and one beyond each end.
func boxes(s *aseprite.Sheet, name string) string {
	var out []string
	for cel := -1; cel <= len(s.Cels); cel++ {
		text := "-"
		if slice, ok := s.Slice(name, cel); ok {
			text = slice.Bounds.String()
		}
		out = append(out, text)
	}
	return strings.Join(out, " ")
}

func TestASliceKeyHoldsUntilTheNext(t *testing.T) {
	const a, b, hide = "(1,2)-(4,6)", "(-2,0)-(3,1)", ": 0 0 0 0"
	for _, c := range []struct{ name, slices, boxes, cues string }{
		{"on all", slice("hit", "0: 1 2 3 4"), "- a a a a -", ""},
		{"moving on all", slice("hit", "0: 1 2 3 4", "3: -2 0 5 1"), "- a a a b -", ""},
		{"from its first key", slice("hit", "2: 1 2 3 4"), "- - - a a -", "hit@30-150"},
		{"hidden", slice("hit", "1: 1 2 3 4", "2: -2 0 5 1", "3"+hide), "- - a b - -", "hit@10-70"},
		{"shown again", slice("hit", "0: 1 2 3 4", "1: 5 5 0 9", "2: 1 2 3 4"), "- a - a a -", "hit@0-10 hit@30-150"},
		{"keys out of order", slice("hit", "2"+hide, "1: 1 2 3 4"), "- - a - - -", "hit@10-30"},
		{"a key of a deleted frame", slice("hit", "0: 1 2 3 4", "9"+hide), "- a a a a -", ""},
		{"no keys", slice("hit"), "- - - - - -", ""},
		{"another name", slice("body", "0: 1 2 3 4"), "- - - - - -", ""},
		{"two that take turns", list(slice("hit", "0: 1 2 3 4", "1"+hide), slice("hit", "3: -2 0 5 1")), "- a - - b -", "hit@0-10 hit@70-150"},
	} {
		t.Run(c.name, func(t *testing.T) {
			sheet := decode(t, file{ms: uneven, slices: c.slices}.String())
			rig.Equal(t, "boxes", boxes(sheet, "hit"), strings.NewReplacer("a", a, "b", b).Replace(c.boxes))
			rig.Equal(t, "windows", cues(sheet.States[0]), c.cues)
		})
	}
}

func TestASliceWindowFollowsThePictures(t *testing.T) {
	states := decode(t, file{
		ms: uneven, slices: slice("hit", "1: 0 0 1 1", "2: 0 0 0 0"), layers: layer("l", "", "step", "", "[hit]"),
		tags: list(tag("sway", 0, 2, "pingpong", 0), forward("jab", 1, 1), forward("rest", 2, 3)),
	}.String()).States
	rig.Equal(t, "there and back", cues(states[0]), "step@10 hit@10-30 step@70 hit@70-90")
	rig.Equal(t, "on all of a tag", cues(states[1]), "step@0 hit@0-20")
	rig.Equal(t, "from user data", cues(states[2]), "hit@40-120")
}

func TestAPivotIsInTheSprite(t *testing.T) {
	const key = `{"frame": 0, "bounds": {"x": 2, "y": 3, "w": 4, "h": 5}, "pivot": {"x": 1, "y": 5}}`
	sheet := decode(t, file{ms: uneven, slices: list(`{"name": "body", "data": "soft", "keys": [`+key+`]}`, slice("head", "0: 6 7 1 1"))}.String())
	body, _ := sheet.Slice("body", 3)
	rig.Equal(t, "with a pivot", body, aseprite.Slice{Bounds: image.Rect(2, 3, 6, 8), Pivot: image.Pt(3, 8), Data: "soft"})
	head, _ := sheet.Slice("head", 3)
	rig.Equal(t, "without", head.Pivot, image.Pt(6, 7))
}

func TestTwoSlicesOfOneNameOnAPictureAreRefused(t *testing.T) {
	wantError(t, file{ms: uneven, slices: list(slice("hit", "0: 0 0 1 1"), slice("hit", "2: 4 4 1 1"))}.String(), "frame 2", `"hit"`, "rename")
}

func TestSizeIsOfTheUntrimmedSprite(t *testing.T) {
	json := strings.ReplaceAll(file{ms: uneven}.String(), `"sourceSize": {"w": 8, "h": 8}`, `"sourceSize": {"w": 20, "h": 30}`)
	rig.Equal(t, "Size", decode(t, json).Size, image.Pt(20, 30))
}
