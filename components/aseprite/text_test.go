package aseprite_test

import (
	"strings"
	"testing"
)

func TestEachLineOfUserDataCounts(t *testing.T) {
	for _, c := range []struct{ name, layers, want string }{
		{"three lines", layer("l", "", "step\n[hit]\ndust"), "step@10 hit@10-30 dust@10"},
		{"Windows", layer("l", "step\r\n[hit]\r\n", "[hit]"), "step@0 hit@0-30"},
		{"carriage returns", layer("l", "a\rb"), "a@0 b@0"},
		{"two windows", layer("l", "[a]\n[b]", "[b]"), "a@0-10 b@0-30"},
		{"blanks and repeats", layer("l", "\n\ta \n \n\na\nb"), "a@0 b@0"},
		{"quotes and backslashes", layer("l", "say \"hi\",\nc:\\\nc:\\new"), `say "hi",@0 c:\@0 c:\new@0`},
		{"a layer's note", list(`{"name": "n", "data": "one\n\ttwo"}`, layer("l", "step")), "step@0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, layers := range []string{c.layers, rawText(c.layers)} {
				if got := cues(decode(t, file{ms: uneven, layers: layers}.String()).States[0]); got != c.want {
					t.Errorf("got %q from %s, want %q", got, layers, c.want)
				}
			}
		})
	}
	wantError(t, file{ms: uneven, layers: layer("l", "step\n[hit\ndust")}.String(), `"[hit"`, "another line")
}

func TestRawNewlinesLeaveErrorsOnTheirLines(t *testing.T) {
	const note = "{\"note\": \"one\ntwo\nthree\",\n"
	wantError(t, note+`"frames": ?}`, "not valid JSON at line 4")
	wantError(t, note+`"frames": "one`, "cut short at line 4")
	wantError(t, note+"\"a\": \"no end,\n\n\n\"frames\": []}", "not valid JSON at line 4", "in string")
}

func TestNullIsNotZero(t *testing.T) {
	good := file{ms: uneven}.String()
	for field, object := range map[string]string{
		"frame":            `{"x": 8, "y": 0, "w": 8, "h": 8}`,
		"spriteSourceSize": `{"x": 0, "y": 0, "w": 8, "h": 8}`,
		"sourceSize":       `{"w": 8, "h": 8}`,
		"size":             `{"w": 32, "h": 8}`,
	} {
		for member := range strings.SplitSeq(strings.Trim(object, "{}"), ", ") {
			key, _, _ := strings.Cut(member, ":")
			name := `"` + field + `"`
			bad := strings.Replace(object, member, key+": null", 1)
			wantError(t, strings.Replace(good, name+": "+object, name+": "+bad, 1), "wrong kind of value (null)")
		}
	}
	// What is optional or not ours may be null.
	decode(t, `{"frames": [{"filename": "null", "frame": {"x": 0, "y": 0, "w": 1, "h": 1, "z": null}, "pivot": {"x": null},
		"sourceSize": null, "duration": 1}], "meta": {"size": null}}`)
}

func TestAPropertyMayBeABareInf(t *testing.T) {
	const cel = `{"frame": 1, "data": "inf", "properties": {"a": inf, "b": [-inf, nan, -nan]}}`
	if got := cues(decode(t, file{ms: uneven, layers: `{"name": "l", "cels": [` + cel + `]}`}.String()).States[0]); got != "inf@10" {
		t.Errorf("got %q", got)
	}
}

func TestANoteIsTheSameWithAnyLineEnds(t *testing.T) {
	json := file{ms: uneven, tags: "{\"name\": \"a\", \"from\": 0, \"to\": 1, \"data\": \"one\n\ttwo\"\n}"}.String()
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if got := decode(t, strings.ReplaceAll(json, "\n", end)).Notes["a"]; got != "one\n\ttwo" {
			t.Errorf("got %q with %q", got, end)
		}
	}
}
