package aseprite

import (
	"fmt"
	"image"
	"io"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/text"
)

// maxBytes leaves room for some 30,000 frames as Aseprite writes them.
const maxBytes = 8 << 20

// Sheet is a decoded sprite sheet. Any number of entities can share one.
type Sheet struct {
	Image  string             // the image's file name as the JSON gives it, unchecked; may be empty
	Cels   []Cel              // one for each exported frame; components.Cel.Index points here
	States []components.State // one for each tag, in the file's order; none for an atlas of several sprites
}

// Cel is one picture of a sheet.
type Cel struct {
	Bounds image.Rectangle // in the image
	Offset image.Point     // where a trimmed cel sits in the full sprite
}

// Decode reads the JSON that Aseprite's Export Sprite Sheet writes, in its hash or its array form.
//
// Each tag becomes a state, which loops unless the tag has a repeat count. A file without tags is
// one looping state named "default", unless it is an atlas of several sprites, which has no states.
// Reverse and ping-pong tags, and the tags inside a tag, are laid out in the order that they play,
// so every state runs from position 0 to 1.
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
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the file: %w", err)
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("the file is above the limit of %d MiB; split the sprite into several sheets", maxBytes>>20)
	}
	data, err = text.UTF8(data)
	if err != nil {
		return nil, fmt.Errorf("cannot read the file as a sheet's JSON: %w", err)
	}
	e, err := readExport(escapeNewlines(data))
	if err != nil {
		return nil, err
	}
	atlas, err := e.match()
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{Image: e.image}
	sheet.Cels, err = e.cels()
	if err != nil {
		return nil, err
	}
	if atlas {
		return sheet, nil
	}
	sheet.States, err = e.states()
	if err != nil {
		return nil, err
	}
	return sheet, nil
}
