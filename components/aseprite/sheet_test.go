package aseprite_test

import (
	"errors"
	"image"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/toki/toki/components/aseprite"
)

func TestEveryFormReadsTheSame(t *testing.T) {
	base := file{ms: uneven, tags: list(forward("idle", 0, 1), forward("walk", 2, 3)), layers: layer("l", "", "step")}
	want := decode(t, base.String())
	if want.Image != "imp.png" || len(want.Cels) != 4 || want.Cels[3].Bounds != image.Rect(24, 0, 32, 8) {
		t.Fatalf("got %+v", want)
	}
	named := func(names ...string) string {
		f := base
		f.names = names
		return f.String()
	}
	array := base
	array.array = true
	utf16 := "\xff\xfe"
	for _, r := range base.String() {
		utf16 += string(r) + "\x00"
	}
	for name, json := range map[string]string{
		"array":                  array.String(),
		"keys out of order":      named("d", "b", "c", "a"),
		"empty keys":             named("", "", "", ""),
		"repeated keys":          named("imp.aseprite", "imp.aseprite", "imp.aseprite", "imp.aseprite"),
		"keys that are tags":     named("idle1", "idle1", "walk2", "walk2"),
		"bare numbers":           named("0", "1", "2", "3"),
		"numbers from one":       named("imp_001.png", "imp_002.png", "imp_003.png", "imp_004.png"),
		"numbers in each tag":    named("idle.0", "idle.1", "walk.0", "walk.1"),
		"split tags that fit":    named("imp #idle 0.ase", "imp #idle 1.ase", "imp #walk 0.ase", "imp #walk 1.ase"),
		"digits in the title":    named("8x8 v1.2 0.aseprite", "8x8 v1.2 1.aseprite", "8x8 v1.2 2.aseprite", "8x8 v1.2 3.aseprite"),
		"byte order mark":        "\xef\xbb\xbf" + base.String(),
		"UTF-16":                 utf16,
		"CRLF":                   strings.ReplaceAll(base.String(), "\n", "\r\n"),
		"keys in another case":   strings.NewReplacer(`"meta"`, `"Meta"`, `"frameTags"`, `"FrameTags"`).Replace(base.String()),
		"fields of another tool": strings.Replace(base.String(), `"scale"`, `"extra": [{"frames": 1e999}], "scale"`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			if got := decode(t, json); !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestCelGeometry(t *testing.T) {
	for _, c := range []struct {
		name, frame string
		want        aseprite.Cel
	}{
		{"trimmed", `"frame": {"x": 3, "y": 4, "w": 5, "h": 6}, "trimmed": true, "spriteSourceSize": {"x": 7, "y": 9, "w": 5, "h": 6}`,
			aseprite.Cel{Bounds: image.Rect(3, 4, 8, 10), Offset: image.Pt(7, 9)}},
		{"inner padding", `"frame": {"x": 3, "y": 4, "w": 9, "h": 10}, "spriteSourceSize": {"x": 7, "y": 9, "w": 5, "h": 6}`,
			aseprite.Cel{Bounds: image.Rect(5, 6, 10, 12), Offset: image.Pt(7, 9)}},
		{"no source rectangle", `"frame": {"x": 0, "y": 0, "w": 8, "h": 8}`, aseprite.Cel{Bounds: image.Rect(0, 0, 8, 8)}},
		{"trimmed to nothing", `"frame": {"x": 0, "y": 0, "w": 0, "h": 0}`, aseprite.Cel{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := decode(t, `{"frames": [{"duration": 1, `+c.frame+`}]}`).Cels[0]; got != c.want {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	good := file{ms: uneven, tags: forward("walk", 0, 3), layers: layer("feet", "", "step")}.String()
	edit := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	const second = `frame 1 ("imp 1.aseprite")`
	for _, c := range []struct {
		name, json string
		want       []string
	}{
		{"empty", "", []string{"empty"}},
		{"cut short", good[:len(good)-9], []string{"cut short"}},
		{"text after the end", good + "{}", []string{"not valid JSON"}},
		{"the image", "\x89PNG\r\n", []string{"JSON", "not UTF-8"}},
		{"an array", "[]", []string{"not an object"}},
		{"null", "null", []string{`no "frames"`}},
		{"other JSON", `{"name": "x"}`, []string{`no "frames"`, "Export Sprite Sheet"}},
		{"frames as a count", "{\n\"frames\": 4}", []string{`no "frames"`}},
		{"a frame as text", `{"frames": ["a.png"]}`, []string{"frame 0", "string"}},
		{"tags as an object", `{"meta": {"frameTags": {}}}`, []string{"frameTags", "(object)"}},
		{"duration as text", edit(`"duration": 20`, `"duration": "20 ms"`), []string{second, `"20ms"`}},
		{"no duration", edit(`, "duration": 20`, ""), []string{second, `needs a "duration"`}},
		{"zero duration", edit(`"duration": 20`, `"duration": 0`), []string{second, "between 1 and 65535"}},
		{"huge duration", edit(`"duration": 20`, `"duration": 65536`), []string{second, "between 1 and 65535"}},
		{"no rectangle", edit(`"frame": {"x": 8`, `"rect": {"x": 8`), []string{second, `no "frame"`}},
		{"negative rectangle", edit(`"x": 8`, `"x": -8`), []string{second, "X:-8"}},
		{"no width", edit(`"x": 8, "y": 0, "w": 8`, `"x": 8, "y": 0`), []string{second, "W:0"}},
		{"outside the image", edit(`"x": 8`, `"x": 30`), []string{second, "32x8 image"}},
		{"far outside the sprite", edit(`"spriteSourceSize": {"x": 0`, `"spriteSourceSize": {"x": 99999999`), []string{"frame 0", "99999999"}},
		{"rotated", edit(`"rotated": false`, `"rotated": true`), []string{"frame 0", "without rotation"}},
		{"tag without a name", edit(`"walk"`, `""`), []string{"frames 0 to 3", "Tag Properties"}},
		{"tag without an end", edit(`"to": 3, `, ""), []string{`tag "walk"`, `"to"`}},
		{"tag from an old version", edit(`"to": 3`, `"to": -1`), []string{`tag "walk"`, "0 to -1", "Ignore Empty"}},
		{"tag before the start", edit(`"from": 0`, `"from": -1`), []string{`tag "walk"`, "-1 to 3"}},
		{"unknown direction", edit(`"forward"`, `"sideways"`), []string{`tag "walk"`, `"sideways"`, "pingpong_reverse"}},
		{"repeat in words", edit(`"to": 3`, `"to": 3, "repeat": "twice"`), []string{`"twice"`}},
		{"negative repeat", edit(`"to": 3`, `"to": 3, "repeat": -1`), []string{`tag "walk"`, "is -1"}},
		{"huge repeat", edit(`"to": 3`, `"to": 3, "repeat": "65536"`), []string{`tag "walk"`, "up to 65535"}},
		{"two tags of one name", edit(`"frameTags": [`, `"frameTags": [`+forward("walk", 0, 0)+","), []string{`tag "walk" (frames 0 to 3)`, "rename"}},
		{"cel without a frame", edit(`"frame": 1, `, ""), []string{`layer "feet"`, `no "frame"`}},
		{"open bracket", edit(`"step"`, `"[hit"`), []string{`layer "feet", frame 1`, "Cel Properties"}},
		{"empty brackets", edit(`"step"`, `"[ ]"`), []string{`layer "feet", frame 1`}},
		{"an event and a window on a cel", edit(`"step"`, `"step [hit]"`), []string{"another layer"}},
		{"two windows on a cel", edit(`"step"`, `"[hit] [guard]"`), []string{"another layer"}},
	} {
		t.Run(c.name, func(t *testing.T) { wantError(t, c.json, c.want...) })
	}
}

func TestReadErrorsAreWrapped(t *testing.T) {
	broken := errors.New("broken")
	if _, err := aseprite.Decode(iotest.ErrReader(broken)); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
