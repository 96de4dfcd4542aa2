package aseprite_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
)

var sixFrames = slices.Repeat([]int{100}, 6)

// order writes the pictures of a state's lap.
func order(s components.State) string {
	var out []string
	for _, c := range s.Cels {
		out = append(out, fmt.Sprint(c.Index))
	}
	return strings.Join(out, " ")
}

func TestInnerTagsPlayInsideTheOuter(t *testing.T) {
	outer := forward("a", 0, 4)
	twice := tag("b", 1, 2, "forward", 2)
	for _, c := range []struct {
		name, outer, inner, want string
	}{
		{"a repeat", forward("a", 0, 3), tag("b", 1, 2, "forward", 3), "0 1 2 1 2 1 2 3"},
		{"a held picture", outer, tag("b", 2, 2, "forward", 3), "0 1 2 2 2 3 4"},
		{"at both ends", outer, list(tag("b", 0, 1, "forward", 2), tag("c", 3, 4, "reverse", 2)), "0 1 0 1 2 4 3 4 3"},
		{"reverse", outer, tag("b", 1, 3, "reverse", 0), "0 3 2 1 4"},
		{"ping-pong", outer, tag("b", 1, 3, "pingpong", 0), "0 1 2 3 2 1 4"},
		{"a ping-pong of one picture", outer, tag("b", 2, 2, "pingpong", 0), "0 1 2 2 3 4"},
		{"ping-pong thrice", outer, tag("b", 1, 3, "pingpong_reverse", 3), "0 3 2 1 2 3 2 1 4"},
		{"in a reverse", tag("a", 0, 3, "reverse", 0), twice, "3 2 1 2 1 0"},
		{"reverse in a reverse", tag("a", 0, 3, "reverse", 0), tag("b", 1, 2, "reverse", 1), "3 1 2 0"},
		{"in a ping-pong", tag("a", 0, 3, "pingpong", 0), twice, "0 1 2 1 2 3 2 1 2 1"},
		{"reverse in a ping-pong", tag("a", 0, 4, "pingpong", 2), tag("b", 1, 3, "reverse", 0), "0 3 2 1 4 1 2 3 0"},
		{"a held turn", tag("a", 0, 2, "pingpong", 0), tag("b", 2, 2, "forward", 2), "0 1 2 2 1"},
		{"a ping-pong that never turns", tag("a", 0, 2, "pingpong", 1), twice, "0 1 2 1 2"},
		{"three deep", outer, list(tag("c", 2, 2, "forward", 2), tag("b", 1, 3, "reverse", 2)), "0 3 2 2 1 3 2 2 1 4"},
		{"three from one frame", outer, list(tag("b", 0, 2, "forward", 2), tag("c", 0, 1, "reverse", 0)), "1 0 2 1 0 2 3 4"},
		{"through a plain tag", outer, list(forward("c", 1, 3), twice), "0 1 2 1 2 3 4"},

		{"plain tags", tag("a", 0, 3, "pingpong", 0), list(forward("b", 0, 1), tag("c", 1, 3, "forward", 1)), "0 1 2 3 2 1"},
		{"the same frames", outer, list(tag("b", 0, 4, "reverse", 0), tag("c", 0, 4, "forward", 2)), "0 1 2 3 4"},
		{"partly outside", forward("a", 2, 4), list(twice, tag("c", 4, 5, "reverse", 2)), "2 3 4"},
		{"a loop at a turn", tag("a", 0, 3, "pingpong", 0), tag("b", 1, 3, "reverse", 0), "0 1 2 3 2 1"},
		{"inside a loop at a turn", tag("a", 0, 3, "pingpong", 0), list(tag("c", 1, 3, "reverse", 0), tag("d", 2, 2, "forward", 2)), "0 1 2 2 3 2 2 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			first := decode(t, file{ms: sixFrames, tags: list(c.outer, c.inner)}.String()).States[0]
			states := decode(t, file{ms: sixFrames, tags: list(c.inner, c.outer)}.String()).States
			for _, s := range []components.State{first, states[len(states)-1]} {
				length := time.Duration(len(strings.Fields(c.want))) * 100 * time.Millisecond
				if order(s) != c.want || s.Length != length {
					t.Errorf("got %s in %v, want %s in %v", order(s), s.Length, c.want, length)
				}
			}
		})
	}
}

func TestAnInnerTagRepeatsItsEventsAndIsStillAState(t *testing.T) {
	states := decode(t, file{
		ms:     uneven,
		tags:   list(tag("attack", 0, 3, "forward", 2), tag("spin", 1, 2, "forward", 3)),
		layers: layer("l", "", "whoosh\n[hit]", "[hit]"),
	}.String()).States
	if got := cues(states[0]); got != "whoosh@10 hit@10-190 whoosh@70 whoosh@130" || states[0].Laps != 2 {
		t.Errorf("attack has %s, and %d laps", got, states[0].Laps)
	}
	if got := order(states[1]); got != "1 2" || states[1].Laps != 3 {
		t.Errorf("spin has %s, and %d laps", got, states[1].Laps)
	}
}

func TestInnerTagsWithNoClearOrderLeaveTheOuterAsItIs(t *testing.T) {
	b := tag("b", 1, 3, "forward", 2)
	for name, c := range map[string]struct{ tags, want string }{
		"inner tags that cross":     {list(forward("a", 0, 5), b, tag("c", 3, 4, "reverse", 0)), "0 1 2 3 4 5"},
		"inner tags on one range":   {list(forward("a", 0, 5), b, tag("c", 1, 3, "reverse", 0)), "0 1 2 3 4 5"},
		"a repeat at the far turn":  {list(tag("a", 0, 3, "pingpong", 0), b), "0 1 2 3 2 1"},
		"a repeat at the near turn": {list(tag("a", 1, 5, "pingpong", 2), b), "1 2 3 4 5 4 3 2 1"},
	} {
		t.Run(name, func(t *testing.T) {
			states := decode(t, file{ms: sixFrames, tags: c.tags}.String()).States
			if got := order(states[0]); got != c.want {
				t.Errorf("a has %s, want %s", got, c.want)
			}
			if got := order(states[1]); got != "1 2 3" || states[1].Laps != 2 {
				t.Errorf("b has %s, and %d laps", got, states[1].Laps)
			}
		})
	}
}
