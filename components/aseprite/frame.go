package aseprite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
)

type frame struct {
	Filename string `json:"filename"`
	InImage  *rect  `json:"frame"`
	InSprite rect   `json:"spriteSourceSize"`
	Sprite   rect   `json:"sourceSize"`
	Rotated  bool   `json:"rotated"`
	Duration number `json:"duration"`

	index int // in the sheet
}

func (f frame) String() string { return fmt.Sprintf("frame %d (%.80q)", f.index, f.Filename) }

// readFrames reads an array or a hash. A map would lose the order of the keys, and those that repeat.
func (e *export) readFrames(list json.RawMessage) error {
	dec := json.NewDecoder(bytes.NewReader(list))
	open, _ := dec.Token() // the JSON is known to be valid, or absent
	for (open == json.Delim('{') || open == json.Delim('[')) && dec.More() {
		f := frame{index: len(e.frames)}
		if open == json.Delim('{') {
			key, _ := dec.Token()
			f.Filename, _ = key.(string)
		}
		err := explain(dec.Decode(&f))
		if err = cmp.Or(err, f.check(e.Size)); err != nil {
			return fmt.Errorf("%v: %w", f, err)
		}
		e.frames = append(e.frames, f)
	}
	if len(e.frames) == 0 {
		return errors.New(`the file has no "frames"; use the JSON Data file from File > Export Sprite Sheet`)
	}
	return nil
}

func (f frame) check(imageSize *rect) error {
	switch r := f.InImage; {
	case r == nil:
		return errors.New(`it has no "frame" rectangle; export the sheet again`)
	case min(r.X, r.Y, r.W, r.H) < 0 || r.W == 0 != (r.H == 0):
		return fmt.Errorf(`its "frame" %+v is no part of an image; export the sheet again`, *r)
	case imageSize != nil && (r.X+r.W > imageSize.W || r.Y+r.H > imageSize.H):
		return fmt.Errorf("it lies at %v, outside the %dx%d image; export the sheet again without a fixed size", r.bounds(), imageSize.W, imageSize.H)
	case f.Rotated:
		return errors.New("it is rotated in the image; pack the sheet without rotation")
	case f.Duration < 1 || f.Duration > maxWord:
		return fmt.Errorf(`it needs a "duration" between 1 and %d ms; export the sheet again from Aseprite`, maxWord)
	}
	return nil
}

// cel leaves out the export's Inner Padding, which is counted in "frame" but not in "spriteSourceSize".
// Left in, it would draw the picture that far down and to the right.
func (f frame) cel() Cel {
	c := Cel{Bounds: f.InImage.bounds(), Offset: f.InSprite.corner()}
	if extra := f.InImage.W - f.InSprite.W; f.InSprite.W > 0 && extra > 0 && extra%2 == 0 && extra == f.InImage.H-f.InSprite.H {
		c.Bounds = c.Bounds.Inset(int(extra / 2))
	}
	return c
}

// isGridCell recognises Split Grid, which writes each cell under its frame's name. It gives the cell's
// size as the sprite's, and yet places the cell where it was in the whole.
func (f frame) isGridCell(before frame) bool {
	whole := f.Sprite.bounds()
	moved := f.Filename != "" && f.Filename == before.Filename && f.InSprite != before.InSprite && before.InSprite.bounds().Size() == whole.Max
	return !whole.Empty() && f.InSprite.bounds().Size() == whole.Max && (moved || !f.InSprite.bounds().Overlaps(whole))
}
