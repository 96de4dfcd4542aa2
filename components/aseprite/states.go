package aseprite

import (
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/components"
)

// maxEntries bounds the pictures and cues of all states together. The file's size does not: repeat
// counts and overlapping tags multiply.
const maxEntries = 250_000

func (e *export) states() ([]components.State, error) {
	tags := e.tags
	if len(tags) == 0 {
		tags = []tag{{name: "default", to: len(e.frames) - 1}}
	}
	clips := nest(tags, len(e.frames))
	cues := e.cuesByFrame()
	if err := checkEntries(clips, cues); err != nil {
		return nil, err
	}
	states := make([]components.State, len(clips))
	for i := range clips {
		states[i] = e.state(&clips[i], cues)
	}
	return states, nil
}

// checkSpans applies the limit early to the least that the tags can show, each of their frames once,
// so that later steps can afford to visit every frame of every tag.
func (e *export) checkSpans() error {
	entries := 0
	for _, t := range e.tags {
		entries += t.to - t.from + 1
		if entries > maxEntries {
			return tooManyEntries(t)
		}
	}
	return nil
}

// checkEntries stops at the limit, since the repeats of nested tags can multiply beyond any count.
func checkEntries(clips []clip, cues [][]*cue) error {
	entries := 0
	for i := range clips {
		for frame := range clips[i].lap {
			entries += 1 + len(cues[frame])
			if entries > maxEntries {
				return tooManyEntries(clips[i].tag)
			}
		}
	}
	return nil
}

func tooManyEntries(t tag) error {
	return fmt.Errorf("%v: it takes the sheet past the limit of %d pictures and events in all its states; "+
		"lower the Repeat of ping-pong tags and of tags inside others, or split the sprite into several sheets", t, maxEntries)
}

func (e *export) state(t *clip, cues [][]*cue) components.State {
	s := components.State{Name: t.name, Mode: components.PlayLoop, Laps: t.repeat}
	if t.repeat == 1 || t.repeat > 1 && t.turns() {
		s.Mode = components.PlayOnce
		s.Laps = 0
	}

	var total int64
	for frame := range t.lap {
		s.Cels = append(s.Cels, components.Cel{Index: frame})
		total += int64(*e.frames[frame].Duration)
	}
	s.Cels = slices.Clip(s.Cels) // entities share it, so an append must copy
	s.Length = time.Duration(total) * time.Millisecond

	// Positions are ratios of whole milliseconds, so no rounding builds up and the last is exactly 1.
	var elapsed int64
	latest := map[*cue]int{} // each window's last place in s.Frames
	for step := range s.Cels {
		cel := &s.Cels[step]
		cel.At = float64(elapsed) / float64(total)
		elapsed += int64(*e.frames[cel.Index].Duration)
		end := float64(elapsed) / float64(total)
		for _, c := range cues[cel.Index] {
			i, seen := latest[c]
			switch {
			case !c.window:
				s.Frames = append(s.Frames, components.Frame{Name: c.name, At: cel.At})
			case seen && s.Frames[i].Until == cel.At:
				s.Frames[i].Until = end
			default:
				latest[c] = len(s.Frames)
				s.Frames = append(s.Frames, components.Frame{Name: c.name, At: cel.At, Until: end})
			}
		}
	}
	return s
}
