package aseprite

import "fmt"

type tag struct {
	Name      string  `json:"name"`
	From      *number `json:"from"`
	To        *number `json:"to"`
	Direction string  `json:"direction"`
	Repeat    *number `json:"repeat"`
	Data      string  `json:"data"`

	from, to          int // inclusive
	reverse, pingPong bool
	repeat            int // 0 is endless
}

func (t tag) String() string { return fmt.Sprintf("tag %.80q (frames %d to %d)", t.Name, t.from, t.to) }

// readTags checks the tags, and fills in their unexported fields.
func (e *export) readTags() error {
	frames := 0
	for i := range e.Tags {
		t := &e.Tags[i]
		if t.From == nil || t.To == nil {
			return fmt.Errorf(`tag %.80q: it needs both "from" and "to"; export the sheet again`, t.Name)
		}
		t.from, t.to = int(*t.From), int(*t.To)
		t.reverse = t.Direction == "reverse" || t.Direction == "pingpong_reverse"
		t.pingPong = t.Direction == "pingpong" || t.Direction == "pingpong_reverse"
		if t.Repeat != nil {
			t.repeat = int(*t.Repeat)
		}
		frames += t.to - t.from + 1
		switch {
		case t.Name == "":
			return fmt.Errorf("%v: it has no name; give it one in Tag Properties", t)
		case t.from < 0 || t.to < t.from:
			return fmt.Errorf("%v: those are no frames; export again from a current Aseprite, with Ignore Empty off", t)
		case !t.reverse && !t.pingPong && t.Direction != "forward" && t.Direction != "":
			return fmt.Errorf(`%v: its "direction" is %.40q; use forward, reverse, pingpong or pingpong_reverse`, t, t.Direction)
		case t.repeat < 0 || t.repeat > maxWord:
			return fmt.Errorf(`%v: its "repeat" is %d; use a whole number up to %d, or none to loop`, t, t.repeat, maxWord)
		case frames > maxEntries: // checked early, so that later steps can afford to visit every frame of every tag
			return tooManyEntries(*t)
		}
	}
	return nil
}

// turns is false for a ping-pong of one picture, which repeats like any other tag.
func (t tag) turns() bool { return t.pingPong && t.to > t.from }

// altersPlay reports whether a tag around this one plays differently for it.
func (t tag) altersPlay() bool {
	return t.repeat > 1 || t.reverse && t.to > t.from || t.pingPong && t.repeat == 0
}
