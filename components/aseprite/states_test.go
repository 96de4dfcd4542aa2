package aseprite_test

import (
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
)

func TestDirectionsAndRepeats(t *testing.T) {
	const once, loop = components.PlayOnce, components.PlayLoop
	for _, c := range []struct {
		name, tag, want string
		ms              time.Duration
		mode            components.PlayMode
		laps            int
	}{
		{"forward", tag("a", 1, 3, "forward", 0), "1@0 2@20 3@60", 140, loop, 0},
		{"forward once", tag("a", 1, 3, "forward", 1), "1@0 2@20 3@60", 140, once, 0},
		{"forward many times", tag("a", 1, 3, "forward", 65535), "1@0 2@20 3@60", 140, loop, 65535},
		{"reverse", tag("a", 1, 3, "reverse", 0), "3@0 2@80 1@120", 140, loop, 0},
		{"reverse twice", tag("a", 1, 3, "reverse", 2), "3@0 2@80 1@120", 140, loop, 2},
		{"ping-pong", tag("a", 0, 3, "pingpong", 0), "0@0 1@10 2@30 3@70 2@150 1@190", 210, loop, 0},
		{"ping-pong once", tag("a", 1, 3, "pingpong", 1), "1@0 2@20 3@60", 140, once, 0},
		{"ping-pong twice", tag("a", 1, 3, "pingpong", 2), "1@0 2@20 3@60 2@140 1@180", 200, once, 0},
		{"ping-pong thrice", tag("a", 1, 3, "pingpong", 3), "1@0 2@20 3@60 2@140 1@180 2@200 3@240", 320, once, 0},
		{"reverse ping-pong", tag("a", 1, 3, "pingpong_reverse", 0), "3@0 2@80 1@120 2@140", 180, loop, 0},
		{"reverse ping-pong twice", tag("a", 1, 3, "pingpong_reverse", 2), "3@0 2@80 1@120 2@140 3@180", 260, once, 0},
		{"ping-pong of two", tag("a", 0, 1, "pingpong", 0), "0@0 1@10", 30, loop, 0},
		{"ping-pong of two, thrice", tag("a", 0, 1, "pingpong", 3), "0@0 1@10 0@30 1@40", 60, once, 0},
		{"ping-pong of one", tag("a", 2, 2, "pingpong", 0), "2@0", 40, loop, 0},
		{"ping-pong of one, thrice", tag("a", 2, 2, "pingpong_reverse", 3), "2@0", 40, loop, 3},
		{"no direction", `{"name": "a", "from": 0, "to": 1}`, "0@0 1@10", 30, loop, 0},
		{"unquoted repeat", `{"name": "a", "from": 0, "to": 1, "repeat": 4}`, "0@0 1@10", 30, loop, 4},
		{"repeat of 0", `{"name": "a", "from": 0, "to": 1, "repeat": "0"}`, "0@0 1@10", 30, loop, 0},
		{"null repeat", `{"name": "a", "from": 0, "to": 1, "repeat": null}`, "0@0 1@10", 30, loop, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := decode(t, file{ms: uneven, tags: c.tag}.String()).States[0]
			if got := pictures(s); got != c.want {
				t.Errorf("pictures %s, want %s", got, c.want)
			}
			if s.Length != c.ms*time.Millisecond || s.Mode != c.mode || s.Laps != c.laps {
				t.Errorf("length %v, mode %d, laps %d; want %d ms, %d, %d", s.Length, s.Mode, s.Laps, c.ms, c.mode, c.laps)
			}
		})
	}
}

func TestOverlappingTagsKeepTheirOrder(t *testing.T) {
	sheet := decode(t, file{ms: uneven, tags: list(forward("whole", 0, 3), forward("tail", 2, 3), forward("middle", 1, 2))}.String())
	var got []string
	for _, s := range sheet.States {
		got = append(got, s.Name+" "+pictures(s))
	}
	const want = "whole 0@0 1@10 2@30 3@70, tail 2@0 3@40, middle 1@0 2@20"
	if got := strings.Join(got, ", "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWithoutTagsThereIsOneLoop(t *testing.T) {
	states := decode(t, file{ms: uneven, layers: layer("fx", "", "step")}.String()).States
	s := states[0]
	if len(states) != 1 || s.Name != "default" || s.Mode != components.PlayLoop || s.Laps != 0 ||
		pictures(s) != "0@0 1@10 2@30 3@70" || cues(s) != "step@10" {
		t.Errorf("got %+v", states)
	}
}

func TestCelUserData(t *testing.T) {
	all := forward("a", 0, 3)
	for _, c := range []struct{ name, tag, layers, want string }{
		{"events", all, layer("l", "step", "", "step", "land"), "step@0 step@30 land@70"},
		{"events on neighbours stay apart", all, layer("l", "step", "step"), "step@0 step@10"},
		{"a window", all, layer("l", "", "[hit]", "[hit]"), "hit@10-70"},
		{"a window over everything", all, layer("l", "[hit]", "[hit]", "[hit]", "[hit]"), "hit@0-150"},
		{"two runs of one name", all, layer("l", "[hit]", "", "[hit]", "[hit]"), "hit@0-10 hit@30-150"},
		{"touching windows", all, layer("l", "[guard]", "[hit]"), "guard@0-10 hit@10-30"},
		{"spaces", all, layer("l", " left foot\n", " [ hit ] ", "[hit]", "  "), "left foot@0 hit@10-70"},
		{"an event and a window of one name", all, layer("l", "hit", "[hit]", "hit"), "hit@0 hit@10-30 hit@30"},
		{"layers fire in their order", all, list(layer("l", "", "z"), layer("m", "m", "[hit]"), layer("n", "", "a")), "m@0 z@10 hit@10-30 a@10"},
		{"one event on two layers", all, list(layer("l", "step"), layer("m", "step")), "step@0"},
		{"one window across layers", all, list(layer("l", "[hit]", "[hit]"), layer("m", "", "[hit]", "[hit]")), "hit@0-70"},
		{"layers in groups", all, `{"name": "arm", "data": "not a cel"}, {"cels": [{"frame": 1, "data": "step"}], "name": "hand", "group": "arm"}`, "step@10"},
		{"cels out of order", all, `{"name": "l", "cels": [{"frame": 2, "data": "[hit]"}, {"frame": 1, "data": "[hit]"}]}`, "hit@10-70"},
		{"cels without text", all, `{"name": "l", "cels": [{"frame": 9, "color": "#ff0000ff", "zIndex": 1, "properties": {"a": 1}}]}`, ""},
		{"clipped by the tag", forward("a", 1, 2), list(layer("l", "[hit]", "[hit]", "[hit]", "[hit]"), layer("m", "step", "", "", "step")), "hit@0-60"},
		{"reverse", tag("a", 0, 3, "reverse", 0), layer("l", "step", "[hit]", "[hit]"), "hit@80-140 step@140"},
		{"ping-pong passes twice", tag("a", 0, 3, "pingpong", 0), layer("l", "start", "step", "[hit]", "turn"), "start@0 step@10 hit@30-70 turn@70 hit@150-190 step@190"},
		{"a window stays open round the turn", tag("a", 0, 3, "pingpong", 0), layer("l", "", "", "[hit]", "[hit]"), "hit@30-190"},
		{"and round the second turn", tag("a", 0, 2, "pingpong", 3), layer("l", "[hit]", "[hit]"), "hit@0-30 hit@70-120"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := cues(decode(t, file{ms: uneven, tags: c.tag, layers: c.layers}.String()).States[0]); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
