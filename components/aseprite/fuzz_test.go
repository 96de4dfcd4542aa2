package aseprite_test

import (
	"strings"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/aseprite"
)

func FuzzDecode(f *testing.F) {
	marks := list(layer("a", "step", "[hit]", "[hit]"), layer("b", "[hit]", "", "step"))
	for i, direction := range []string{"forward", "reverse", "pingpong", "pingpong_reverse"} {
		f.Add(file{ms: uneven[:3], array: i%2 == 0, tags: list(tag("a", 0, 2, direction, i), forward("b", 1, 1)), layers: marks}.String())
	}
	f.Add(`{"frames":{"":{"frame":{"w":3,"h":3},"spriteSourceSize":{"w":1,"h":1},"duration":1},"a 1.ase":{"frame":{},"duration":7}},` +
		`"meta":{"frameTags":[{"name":"a","from":0,"to":1,"direction":"pingpong","repeat":9}],"layers":[{"cels":[{"frame":1,"data":"[a]"}]}]}}`)
	f.Add(file{ms: []int{1, 2, 3, 4, 5, 6}, tags: onion(3, "pingpong", 2), layers: rawText(layer("a", "step\n[hit]"))}.String())
	f.Add(file{names: []string{"0_a2_100", "1_a2_100"}, tags: forward("a2", 0, 1)}.String())
	f.Add(file{names: []string{"a 0", "a 1", "b 0", "b 1"}, layers: list(layer("a", "step"), layer("b")), slices: slice("hit", "1: 0 0 2 2")}.String())
	f.Fuzz(func(t *testing.T, json string) {
		sheet, err := aseprite.Decode(strings.NewReader(json))
		if err != nil {
			checkError(t, err)
			return
		}
		checkInvariants(t, sheet)
	})
}

func checkError(t *testing.T, err error) {
	t.Helper()
	if text := err.Error(); !strings.HasPrefix(text, "aseprite: ") || len(text) > 4000 || strings.Contains(text, "\n") {
		t.Errorf("not one prefixed line: %.500q", text)
	}
}

// checkInvariants checks what playing and drawing a sheet rely on.
func checkInvariants(t *testing.T, sheet *aseprite.Sheet) {
	t.Helper()
	if len(sheet.Cels) == 0 || len(sheet.States) == 0 && len(sheet.Cels) == 1 { // only an atlas has no states
		t.Fatalf("%d cels and %d states", len(sheet.Cels), len(sheet.States))
	}
	for i, c := range sheet.Cels {
		if c.Bounds != c.Bounds.Canon() || c.Bounds.Min.X < 0 || c.Bounds.Min.Y < 0 {
			t.Fatalf("cel %d lies at %v", i, c.Bounds)
		}
	}
	names := map[string]bool{}
	entries := 0
	for _, s := range sheet.States {
		if s.Name == "" || names[s.Name] {
			t.Fatalf("the state name %q is empty or taken", s.Name)
		}
		names[s.Name] = true
		entries += len(s.Cels) + len(s.Frames)
		checkState(t, s, len(sheet.Cels), len(sheet.States) > 1)
	}
	if entries > 250_000 {
		t.Fatalf("%d entries", entries)
	}
}

// checkState allows a jump between pictures only if other tags may be playing inside this one.
func checkState(t *testing.T, s components.State, pictures int, mayJump bool) {
	t.Helper()
	if s.Length <= 0 || s.Laps < 0 || s.Mode == components.PlayPingPong || len(s.Cels) == 0 || s.Cels[0].At != 0 {
		t.Fatalf("state %+v", s)
	}
	starts := map[float64]bool{}
	for i, c := range s.Cels {
		if c.Index < 0 || c.Index >= pictures || c.At >= 1 {
			t.Fatalf("%s: cel %+v", s.Name, c)
		}
		if i > 0 {
			before := s.Cels[i-1]
			if step := c.Index - before.Index; c.At <= before.At || step*step != 1 && !mayJump {
				t.Fatalf("%s: cel %+v follows %+v", s.Name, c, before)
			}
		}
		starts[c.At] = true
	}
	closes := map[string]float64{}
	for i, f := range s.Frames {
		if f.Name == "" || !starts[f.At] || i > 0 && f.At < s.Frames[i-1].At {
			t.Fatalf("%s: frame %+v is unnamed, off its picture or out of order", s.Name, f)
		}
		if f.Until == 0 {
			continue
		}
		if last, ok := closes[f.Name]; f.Until <= f.At || f.Until != 1 && !starts[f.Until] || ok && last >= f.At {
			t.Fatalf("%s: window %+v is empty, off its pictures or touches the one before", s.Name, f)
		}
		closes[f.Name] = f.Until
	}
}
