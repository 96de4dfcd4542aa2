package aseprite

import (
	"fmt"
	"image"
	"io"

	"github.com/toki/toki/components"
)

// Sheet is a decoded sprite sheet. Any number of entities can share one.
type Sheet struct {
	Image  string             // the image's file name as the JSON gives it, unchecked; may be empty
	Cels   []Cel              // one for each exported frame; components.Cel.Index points here
	States []components.State // one for each tag, in the file's order
	Size   image.Point        // of the untrimmed sprite
	Notes  map[string]string  // the user data of each state's tag, by the state's name

	slices map[string][]*Slice // by name and cel; nil where it is hidden
}

// Cel is one picture of a sheet.
type Cel struct {
	Bounds image.Rectangle // in the image
	Offset image.Point     // where a trimmed cel sits in the full sprite
}

// Decode reads the JSON that Aseprite's Export Sprite Sheet writes, in its hash or its array form,
// as UTF-8, or as UTF-16 with a byte order mark.
//
// Each tag becomes a state, which loops unless the tag has a repeat count. A file without tags is
// one looping state named "default". With Split Layers, the states are named "layer/tag", or "layer"
// if there are no tags. Reverse and ping-pong tags, and the tags inside a tag, are laid out in the
// order that they play, so every state runs from position 0 to 1. An atlas of several sprites has
// only Image and Cels.
//
// A file whose tags do not fit its frames is an error that says what to change. So is one above
// 8 MiB, or one whose states would hold more than 250,000 pictures and events in all.
func Decode(r io.Reader) (*Sheet, error) {
	sheet, err := decode(r)
	if err != nil {
		return nil, fmt.Errorf("aseprite: %w", err)
	}
	return sheet, nil
}

func decode(r io.Reader) (*Sheet, error) {
	e, err := readExport(r)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Image: e.Image, Notes: map[string]string{}, slices: map[string][]*Slice{}}
	for _, f := range e.frames {
		s.Cels = append(s.Cels, f.cel())
	}
	runs := e.splitLayers()
	if len(runs) == 1 && e.isAtlas() {
		return s, nil
	}
	s.Size = image.Pt(int(e.frames[0].Sprite.W), int(e.frames[0].Sprite.H))
	if err := e.match(runs); err != nil {
		return nil, err
	}
	cues := make(cues, len(e.frames))
	if err := cues.addUserData(e.Layers, runs); err != nil {
		return nil, err
	}
	if err := s.addSlices(e.Slices, runs); err != nil {
		return nil, err
	}
	cues.addSlices(e.Slices, s)
	return s, s.addStates(e.Tags, runs, cues)
}
