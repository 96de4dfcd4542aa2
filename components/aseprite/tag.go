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
		t.pingPong, t.reverse = true, true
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

// steps is how many pictures one lap of the tag's state shows.
//
// A ping-pong is written out in full because components.PlayPingPong mirrors time, which would show
// the picture at each turn for twice its duration. With a repeat count the whole of it is one lap:
// it ends on a turn picture, so it is not a whole number of round trips.
func (t tag) steps() int64 {
	span := int64(t.to - t.from)
	switch {
	case !t.turns():
		return span + 1
	case t.repeat == 0:
		return 2 * span
	}
	return int64(t.repeat)*span + 1
}

// turns is false for a ping-pong of one picture, which repeats like any other tag.
func (t tag) turns() bool { return t.pingPong && t.to > t.from }

// frameAt is the frame shown at a step of the lap.
func (t tag) frameAt(step int) int {
	if span := t.to - t.from; t.turns() {
		step %= 2 * span
		step = min(step, 2*span-step)
	}
	if t.reverse {
		return t.to - step
	}
	return t.from + step
}
