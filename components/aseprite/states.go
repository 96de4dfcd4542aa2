package aseprite

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/components"
)

// maxEntries bounds the pictures and cues of all states together. The file's size does not: repeat
// counts and overlapping tags multiply.
const maxEntries = 250_000

func tooManyEntries(t tag) error {
	return fmt.Errorf("%v: it takes the sheet past the limit of %d pictures and events in all its states; "+
		"lower the Repeat of ping-pong tags and of tags inside others, or split the sprite into several sheets", t, maxEntries)
}

// addStates adds a state for each tag of each run.
func (s *Sheet) addStates(tags []tag, runs []run, cues cues) error {
	entries, taken := 0, map[string]bool{}
	for _, r := range runs {
		tags, prefix := tags, ""
		if len(tags) == 0 {
			tags = []tag{{Name: cmp.Or(r.layer, "default"), to: len(r.frames) - 1}}
		} else if r.layer != "" {
			prefix = r.layer + "/"
		}
		for _, c := range nest(tags, len(r.frames)) {
			// The count stops at the limit, since the repeats of nested tags can multiply beyond any number.
			for i := range c.lap {
				if entries += 1 + len(cues[r.frames[i].index]); entries > maxEntries {
					return tooManyEntries(c.tag)
				}
			}
			name := prefix + c.Name
			if taken[name] {
				return fmt.Errorf("%v: an earlier tag has the same name; rename one in Tag Properties, and export one sprite to a sheet", c.tag)
			}
			taken[name] = true
			s.States = append(s.States, c.state(name, r.frames, cues))
			if c.Data != "" {
				s.Notes[name] = c.Data
			}
		}
	}
	return nil
}

func (c *clip) state(name string, frames []frame, cues cues) components.State {
	s := components.State{Name: name, Mode: components.PlayLoop, Laps: c.repeat}
	if c.repeat == 1 || c.repeat > 1 && c.turns() {
		s.Mode, s.Laps = components.PlayOnce, 0
	}
	var total, elapsed float64 // whole milliseconds, so no rounding builds up and the last position is exactly 1
	for i := range c.lap {
		total += float64(frames[i].Duration)
	}
	s.Length = time.Duration(total) * time.Millisecond

	latest := map[cue]int{} // each cue's last place in s.Frames
	for i := range c.lap {
		at := elapsed / total
		elapsed += float64(frames[i].Duration)
		s.Cels = append(s.Cels, components.Cel{Index: frames[i].index, At: at})
		for _, cue := range cues[frames[i].index] {
			// A cue that is on this picture already counts once, and a window that is open stays so.
			if last, seen := latest[cue]; !seen || max(s.Frames[last].At, s.Frames[last].Until) < at {
				latest[cue] = len(s.Frames)
				s.Frames = append(s.Frames, components.Frame{Name: cue.name.Value(), At: at})
			}
			if cue.window {
				s.Frames[latest[cue]].Until = elapsed / total
			}
		}
	}
	s.Cels, s.Frames = slices.Clip(s.Cels), slices.Clip(s.Frames) // entities share them, so an append must copy
	return s
}
