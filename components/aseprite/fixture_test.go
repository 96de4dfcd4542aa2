package aseprite_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/aseprite"
)

// file writes an export of 8x8 frames in a row.
type file struct {
	ms     []int    // each frame's duration; 100 for each name if nil
	names  []string // Aseprite's default names if nil
	array  bool
	tags   string
	layers string
	slices string
}

func (f file) String() string {
	var frames []string
	for i := range max(len(f.ms), len(f.names)) {
		name, ms := fmt.Sprintf("imp %d.aseprite", i), 100
		if f.names != nil {
			name = f.names[i]
		}
		if f.ms != nil {
			ms = f.ms[i]
		}
		body := fmt.Sprintf(`"frame": {"x": %d, "y": 0, "w": 8, "h": 8}, "rotated": false, "trimmed": false, `+
			`"spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8}, "duration": %d`, 8*i, ms)
		if f.array {
			frames = append(frames, fmt.Sprintf(`{"filename": %q, %s}`, name, body))
		} else {
			frames = append(frames, fmt.Sprintf(`%q: {%s}`, name, body))
		}
	}
	list := "{\n" + strings.Join(frames, ",\n") + "\n}"
	if f.array {
		list = "[\n" + strings.Join(frames, ",\n") + "\n]"
	}
	return fmt.Sprintf(`{"frames": %s,
"meta": {"image": "imp.png", "size": {"w": %d, "h": 8}, "scale": "1",
"frameTags": [%s],
"layers": [%s], "slices": [%s]}}`, list, 8*len(frames), f.tags, f.layers, f.slices)
}

// uneven gives every frame its own duration, so that a time shows which frames came before it.
var uneven = []int{10, 20, 40, 80}

func tag(name string, from, to int, direction string, repeat int) string {
	s := fmt.Sprintf(`{"name": %q, "from": %d, "to": %d, "direction": %q`, name, from, to, direction)
	if repeat != 0 {
		s += fmt.Sprintf(`, "repeat": "%d"`, repeat)
	}
	return s + "}"
}

func forward(name string, from, to int) string { return tag(name, from, to, "forward", 0) }

// layer takes the user data of each frame in turn, "" for none.
func layer(name string, data ...string) string {
	var cels []string
	for i, d := range data {
		if d != "" {
			cels = append(cels, fmt.Sprintf(`{"frame": %d, "data": %q}`, i, d))
		}
	}
	return fmt.Sprintf(`{"name": %q, "opacity": 255, "cels": [%s]}`, name, list(cels...))
}

// slice takes keys in the form "frame: x y w h".
func slice(name string, keys ...string) string {
	var out []string
	for _, key := range keys {
		n := strings.Fields(strings.Replace(key, ":", "", 1))
		out = append(out, fmt.Sprintf(`{"frame": %s, "bounds": {"x": %s, "y": %s, "w": %s, "h": %s}}`, n[0], n[1], n[2], n[3], n[4]))
	}
	return fmt.Sprintf(`{"name": %q, "color": "#0000ffff", "keys": [%s]}`, name, list(out...))
}

// onion writes tags that each lie one frame inside the one before, over 2*depth frames.
func onion(depth int, direction string, repeat int) string {
	tags := make([]string, depth)
	for i := range tags {
		tags[i] = tag(fmt.Sprint("t", i), i, 2*depth-1-i, direction, repeat)
	}
	return list(tags...)
}

// rawText leaves line breaks and tabs unescaped, as some versions of Aseprite do.
var rawText = strings.NewReplacer(`\\`, `\\`, `\n`, "\n", `\r`, "\r", `\t`, "\t").Replace

func list(items ...string) string { return strings.Join(items, ",") }

func decode(t *testing.T, json string) *aseprite.Sheet {
	t.Helper()
	sheet, err := aseprite.Decode(strings.NewReader(json))
	if err != nil {
		t.Fatal(err)
	}
	checkInvariants(t, sheet)
	return sheet
}

func wantError(t *testing.T, json string, parts ...string) {
	t.Helper()
	sheet, err := aseprite.Decode(strings.NewReader(json))
	if err == nil || sheet != nil {
		t.Fatalf("got a sheet (error %v), want only an error with %q", err, parts)
	}
	checkError(t, err)
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q is not in: %v", part, err)
		}
	}
}

func millis(s components.State, at float64) int {
	return int(math.Round(at * float64(s.Length.Milliseconds())))
}

// pictures writes a state's cels as "index@ms".
func pictures(s components.State) string {
	var out []string
	for _, c := range s.Cels {
		out = append(out, fmt.Sprintf("%d@%d", c.Index, millis(s, c.At)))
	}
	return strings.Join(out, " ")
}

// cues writes a state's frames as "name@ms", and its windows as "name@ms-ms".
func cues(s components.State) string {
	var out []string
	for _, f := range s.Frames {
		text := fmt.Sprintf("%s@%d", f.Name, millis(s, f.At))
		if f.Until > f.At {
			text += fmt.Sprintf("-%d", millis(s, f.Until))
		}
		out = append(out, text)
	}
	return strings.Join(out, " ")
}
