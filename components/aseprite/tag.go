package aseprite

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxRepeat is all that Aseprite's own files can hold.
const maxRepeat = 65535

type tag struct {
	name              string
	from, to          int // inclusive
	reverse, pingPong bool
	repeat            int // 0 is endless
}

type tagJSON struct {
	Name      string          `json:"name"`
	From      *int            `json:"from"`
	To        *int            `json:"to"`
	Direction string          `json:"direction"`
	Repeat    json.RawMessage `json:"repeat"` // Aseprite quotes the number; other tools do not
}

func readTags(w *walker) ([]tag, error) {
	var tags []tag
	taken := map[string]bool{}
	err := w.each("frameTags", "[", func(string) error {
		var in tagJSON
		var t tag
		err := read(w, "frameTags", &in)
		if err == nil {
			t, err = in.tag()
		}
		switch {
		case err != nil && in.Name == "":
			return fmt.Errorf("tag %d: %w", len(tags), err)
		case err != nil:
			return fmt.Errorf("tag %.80q: %w", in.Name, err)
		case taken[t.name]:
			return fmt.Errorf("%v: an earlier tag has the same name; rename one in Tag Properties, and export one sprite to a sheet", t)
		}
		taken[t.name] = true
		tags = append(tags, t)
		return nil
	})
	return tags, err
}

func (in tagJSON) tag() (tag, error) {
	switch {
	case in.Name == "":
		return tag{}, errors.New("it has no name; give it one in Tag Properties")
	case in.From == nil || in.To == nil:
		return tag{}, errors.New(`it needs both "from" and "to"; export the sheet again`)
	case *in.From < 0 || *in.To < *in.From:
		return tag{}, fmt.Errorf("it runs from frame %d to %d; export again from a current Aseprite, with Ignore Empty off", *in.From, *in.To)
	}
	t := tag{name: in.Name, from: *in.From, to: *in.To}
	switch in.Direction {
	case "forward", "":
	case "reverse":
		t.reverse = true
	case "pingpong":
		t.pingPong = true
	case "pingpong_reverse":
		t.pingPong = true
		t.reverse = true
	default:
		return tag{}, fmt.Errorf(`its "direction" is %.40q; use forward, reverse, pingpong or pingpong_reverse`, in.Direction)
	}
	if repeat := strings.Trim(string(in.Repeat), `"`); repeat != "" && string(in.Repeat) != "null" {
		n, err := strconv.Atoi(repeat)
		if err != nil || n < 0 || n > maxRepeat {
			return tag{}, fmt.Errorf(`its "repeat" is %.40q; use a whole number up to %d, or none to loop`, repeat, maxRepeat)
		}
		t.repeat = n
	}
	return t, nil
}

func (t tag) String() string {
	return fmt.Sprintf("tag %.80q (frames %d to %d)", t.name, t.from, t.to)
}

// word is the name without the digits at its ends, which a frame's number could supply by chance.
func (t tag) word() string { return strings.Trim(t.name, digits+separators) }

// turns is false for a ping-pong of one picture, which repeats like any other tag.
func (t tag) turns() bool { return t.pingPong && t.to > t.from }

// altersPlay reports whether a tag around this one plays differently for it.
func (t tag) altersPlay() bool {
	return t.repeat > 1 || t.reverse && t.to > t.from || t.turns() && t.repeat == 0
}
