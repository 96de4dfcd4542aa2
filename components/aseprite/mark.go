package aseprite

import (
	"fmt"
	"strings"
)

// maxMarks bounds the lines of user data, each of which takes far more room in memory than in the file.
const maxMarks = 500_000

// cue is what a line of a cel's user data asks for.
type cue struct {
	name   string
	window bool
}

// mark is a cue on one frame of one layer.
type mark struct {
	cue
	layer string
	frame int
}

type celJSON struct {
	Frame *int   `json:"frame"`
	Data  string `json:"data"`
}

// readMarks reads "layers". The list is flat: a layer inside a group only names that group.
func readMarks(w *walker) ([]mark, error) {
	var (
		marks []mark
		layer string
		cels  []celJSON
	)
	readCel := func(string) error {
		var c celJSON
		err := read(w, "cels", &c)
		c.Data = strings.TrimSpace(c.Data)
		if c.Data != "" {
			cels = append(cels, c)
		}
		return err
	}
	readers := map[string]func() error{
		"name": func() error { return read(w, "name", &layer) },
		"cels": func() error { return w.each("cels", "[", readCel) },
	}
	err := w.each("layers", "[", func(string) error {
		layer = ""
		cels = cels[:0]
		if err := w.fields("layers", readers); err != nil {
			return err
		}
		for _, c := range cels {
			var err error
			marks, err = c.appendMarks(marks, layer)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return marks, err
}

// appendMarks adds a mark for each line of the cel's user data that is not blank.
func (c celJSON) appendMarks(marks []mark, layer string) ([]mark, error) {
	if c.Frame == nil {
		return nil, fmt.Errorf(`layer %.80q: the cel with user data %.80q has no "frame"; export the sheet again`, layer, c.Data)
	}
	for line := range strings.FieldsFuncSeq(c.Data, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		cue, ok := parseCue(line)
		if !ok {
			return nil, fmt.Errorf("layer %.80q, frame %d: the user data %.80q is neither an event, as in step, nor a window, as in [hit]; "+
				"change it in Cel Properties, and put a second one on another line or another layer", layer, *c.Frame, line)
		}
		if len(marks) == maxMarks {
			return nil, fmt.Errorf("layer %.80q, frame %d: the user data of the cels passes the limit of %d lines; "+
				"split the sprite into several sheets", layer, *c.Frame, maxMarks)
		}
		marks = append(marks, mark{cue: cue, layer: layer, frame: *c.Frame})
	}
	return marks, nil
}

// parseCue refuses "[hit" and "step [hit]": read as events, they would leave a window shut in silence.
func parseCue(data string) (cue, bool) {
	inner, opens := strings.CutPrefix(data, "[")
	inner, closes := strings.CutSuffix(inner, "]")
	if !opens && !closes {
		return cue{name: data}, true
	}
	name := strings.TrimSpace(inner)
	return cue{name: name, window: true}, opens && closes && name != "" && !strings.ContainsAny(name, "[]")
}

// cuesByFrame lists each frame's cues in layer order, each once however many layers carry it. Equal
// cues share a pointer, so that laying out a state never has to compare or hash a long name.
func (e *export) cuesByFrame() [][]*cue {
	type placed struct {
		cue   *cue
		frame int
	}
	byFrame := make([][]*cue, len(e.frames))
	shared := map[cue]*cue{}
	seen := map[placed]bool{}
	for _, m := range e.marks {
		c := shared[m.cue]
		if c == nil {
			c = &cue{name: m.name, window: m.window}
			shared[m.cue] = c
		}
		if p := (placed{c, m.frame}); !seen[p] {
			seen[p] = true
			byFrame[m.frame] = append(byFrame[m.frame], c)
		}
	}
	return byFrame
}
