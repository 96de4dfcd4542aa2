package aseprite

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

// Slice is a box that was drawn with Aseprite's Slice tool, as it is on one picture. Bounds and Pivot
// are both measured from the top left corner of the untrimmed sprite.
type Slice struct {
	Bounds image.Rectangle
	Pivot  image.Point // Bounds.Min if the slice has none
	Data   string      // its user data
}

// Slice returns the slice of that name on a picture, such as a state table's Cel(). It reports false
// if the slice is hidden there, or if there is no such slice or picture.
//
// A slice that is hidden on some pictures of the sheet is also a window of its name, open on the others.
func (s *Sheet) Slice(name string, cel int) (Slice, bool) {
	if on := s.slices[name]; cel >= 0 && cel < len(on) && on[cel] != nil {
		return *on[cel], true
	}
	return Slice{}, false
}

type slice struct {
	Name string     `json:"name"`
	Data string     `json:"data"`
	Keys []sliceKey `json:"keys"`
}

// sliceKey holds until the next. One with empty bounds hides the slice.
type sliceKey struct {
	Frame  number `json:"frame"`
	Bounds rect   `json:"bounds"`
	Pivot  rect   `json:"pivot"` // from the corner of Bounds
}

// addSlices puts the slices on the pictures. Several may share a name, if they take turns.
func (s *Sheet) addSlices(all []slice, runs []run) error {
	if len(all) > maxEntries/len(s.Cels) {
		return fmt.Errorf("%d slices on %d frames pass the limit of %d; split the sprite into several sheets", len(all), len(s.Cels), maxEntries)
	}
	for _, in := range all {
		if s.slices[in.Name] == nil {
			s.slices[in.Name] = make([]*Slice, len(s.Cels))
		}
		on := s.slices[in.Name]
		slices.SortStableFunc(in.Keys, func(a, b sliceKey) int { return cmp.Compare(a.Frame, b.Frame) })
		for _, r := range runs {
			for i, f := range r.frames {
				next, _ := slices.BinarySearchFunc(in.Keys, number(i+1), func(k sliceKey, n number) int { return cmp.Compare(k.Frame, n) })
				if next == 0 || in.Keys[next-1].Bounds.bounds().Empty() {
					continue
				}
				if on[f.index] != nil {
					return fmt.Errorf("%v has two slices named %.80q; rename one in Slice Properties", f, in.Name)
				}
				key := in.Keys[next-1]
				on[f.index] = &Slice{Bounds: key.Bounds.bounds(), Pivot: key.Bounds.corner().Add(key.Pivot.corner()), Data: in.Data}
			}
		}
	}
	return nil
}
