package aseprite

import (
	"fmt"
	"slices"
	"strings"
	"unique"
)

// cue is an event or a window on a picture.
type cue struct {
	name   unique.Handle[string] // so that laying out a state never has to compare or hash a long name
	window bool
}

// cues lists those of each picture: in layer order and line order, and then the slices. One may repeat.
type cues [][]cue

// addUserData adds a cue for each line of each cel's user data. A split layer has only its own.
func (all cues) addUserData(layers []layer, runs []run) error {
	split := map[string][]frame{}
	for _, r := range runs {
		split[r.layer] = r.frames
	}
	for _, l := range layers {
		frames := runs[0].frames
		if len(runs) > 1 {
			frames = split[l.Name]
		}
		for _, cel := range l.Cels {
			for line := range strings.Lines(lineEnds.Replace(cel.Data)) {
				line = strings.TrimSpace(line)
				c, ok := parseCue(line)
				switch {
				case line == "":
					continue
				case cel.Frame == nil:
					return fmt.Errorf(`layer %.80q: the cel with user data %.80q has no "frame"; export the sheet again`, l.Name, line)
				case *cel.Frame < 0 || int(*cel.Frame) >= len(frames):
					return fmt.Errorf("layer %.80q, frame %d: it has user data, but is not in the sheet; %s", l.Name, *cel.Frame, wholeSprite)
				case !ok:
					return fmt.Errorf("layer %.80q, frame %d: the user data %.80q is neither an event, as in step, nor a window, as in [hit]; "+
						"change it in Cel Properties, and put a second one on another line or another layer", l.Name, *cel.Frame, line)
				}
				i := frames[*cel.Frame].index
				all[i] = append(all[i], c)
			}
		}
	}
	return nil
}

// parseCue refuses "[hit" and "step [hit]": read as events, they would leave a window shut in silence.
func parseCue(line string) (cue, bool) {
	inner, opens := strings.CutPrefix(line, "[")
	inner, closes := strings.CutSuffix(inner, "]")
	name := strings.TrimSpace(inner)
	return cue{unique.Make(name), opens}, opens == closes && name != "" && (!opens || !strings.ContainsAny(name, "[]"))
}

// addSlices adds a window for each slice that comes and goes.
func (all cues) addSlices(in []slice, s *Sheet) {
	for _, slice := range in {
		on, window := s.slices[slice.Name], cue{unique.Make(slice.Name), true}
		if slice.Name == "" || !slices.Contains(on, nil) {
			continue
		}
		for i := range on {
			if on[i] != nil {
				all[i] = append(all[i], window)
			}
		}
	}
}
