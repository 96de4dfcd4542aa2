package aseprite

import (
	"cmp"
	"slices"
	"strings"
)

// layer is an entry of "layers". The list is flat: a layer inside a group only names that group.
type layer struct {
	Name string    `json:"name"`
	Cels []celData `json:"cels"`
}

type celData struct {
	Frame *number `json:"frame"`
	Data  string  `json:"data"`
}

// run is the sprite's frames, from its first. A sheet is one run, or with Split Layers one for each layer.
type run struct {
	layer  string // "" unless the layers are split
	frames []frame
}

// splitLayers returns a run for each layer if the frames' names hold the names of several layers,
// one layer after another. Otherwise it returns the whole sheet.
func (e *export) splitLayers() []run {
	whole := []run{{frames: e.frames}}
	var runs []run
	seen, longest := map[string]bool{}, 0
	for i, name := range e.layerOfEachFrame() {
		if i == 0 || name != runs[len(runs)-1].layer {
			if seen[name] {
				return whole
			}
			seen[name] = true
			runs = append(runs, run{name, e.frames[i:i]})
		}
		last := &runs[len(runs)-1]
		last.frames = last.frames[:len(last.frames)+1]
		longest = max(longest, len(last.frames))
	}
	// If a tag lies beyond every run, the names hold tags that are called the same as layers.
	if len(runs) == 0 || slices.ContainsFunc(e.Tags, func(t tag) bool { return t.to >= longest }) {
		return whole
	}
	return runs
}

// layerOfEachFrame returns nil unless every name holds a layer's. One that is in the same place in
// all of them is passed over, since the sprite's title may be a layer's name too.
func (e *export) layerOfEachFrame() []string {
	var pairs []string
	for _, l := range slices.SortedFunc(slices.Values(e.Layers), func(a, b layer) int { return cmp.Compare(len(b.Name), len(a.Name)) }) {
		if l.Name != "" {
			pairs = append(pairs, l.Name, "\x00"+l.Name+"\x00")
		}
	}
	marker := strings.NewReplacer(pairs...) // it prefers the earlier pair, and so the longer name
	rest, found := make([]string, len(e.frames)), make([]string, len(e.frames))
	for i, f := range e.frames {
		rest[i] = marker.Replace(f.Filename)
	}
	for !slices.ContainsFunc(found, func(name string) bool { return name != found[0] }) {
		for i := range rest {
			pieces := strings.SplitN(rest[i], "\x00", 3)
			if len(pieces) < 3 {
				return nil
			}
			found[i], rest[i] = pieces[1], pieces[2]
		}
	}
	return found
}
