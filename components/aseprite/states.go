package aseprite

import (
	"fmt"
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
	cues := e.cuesByFrame()
	if err := checkEntries(tags, cues); err != nil {
		return nil, err
	}
	states := make([]components.State, len(tags))
	for i, t := range tags {
		states[i] = e.state(t, cues)
	}
	return states, nil
}

func checkEntries(tags []tag, cues [][]*cue) error {
	entries := 0
	for _, t := range tags {
		for step := range t.steps() {
			if entries += 1 + len(cues[t.frameAt(int(step))]); entries > maxEntries {
				return fmt.Errorf("%v: it takes the sheet past the limit of %d pictures and events in all its states; "+
					"lower the Repeat of ping-pong tags, or split the sprite into several sheets", t, maxEntries)
			}
		}
	}
	return nil
}

func (e *export) state(t tag, cues [][]*cue) components.State {
	s := components.State{Name: t.name, Mode: components.PlayLoop, Laps: t.repeat}
	if t.repeat == 1 || t.repeat > 1 && t.turns() {
		s.Mode, s.Laps = components.PlayOnce, 0
	}

	s.Cels = make([]components.Cel, t.steps())
	var total int64
	for step := range s.Cels {
		s.Cels[step].Index = t.frameAt(step)
		total += int64(*e.frames[t.frameAt(step)].Duration)
	}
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
			if !c.window {
				s.Frames = append(s.Frames, components.Frame{Name: c.name, At: cel.At})
			} else if i, ok := latest[c]; ok && s.Frames[i].Until == cel.At {
				s.Frames[i].Until = end
			} else {
				latest[c] = len(s.Frames)
				s.Frames = append(s.Frames, components.Frame{Name: c.name, At: cel.At, Until: end})
			}
		}
	}
	return s
}
