package aseprite

import (
	"errors"
	"fmt"
	"image"
)

const (
	maxDuration = 65535   // in milliseconds: all that Aseprite's own files can hold
	maxPixels   = 1 << 24 // beyond any texture, and small enough to add up in a 32-bit int
)

type size struct {
	W int `json:"w"`
	H int `json:"h"`
}

type rect struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

type frame struct {
	Filename string `json:"filename"`
	InImage  *rect  `json:"frame"`
	InSprite rect   `json:"spriteSourceSize"`
	Sprite   size   `json:"sourceSize"`
	Rotated  bool   `json:"rotated"`
	Duration *int   `json:"duration"`
}

func readFrames(w *walker) ([]frame, error) {
	var frames []frame
	err := w.each("frames", "{[", func(key string) error {
		f := frame{Filename: key}
		err := read(w, "frames", &f)
		if err == nil {
			err = refuseNulls(w.last, "frame", "spriteSourceSize", "sourceSize")
		}
		if err == nil {
			err = f.check()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", label("frame", len(frames), f.Filename), err)
		}
		frames = append(frames, f)
		return nil
	})
	return frames, err
}

func (f frame) check() error {
	switch {
	case f.InImage == nil:
		return errors.New(`it has no "frame" rectangle; export the sheet again`)
	case !f.InImage.within(0, maxPixels) || f.InImage.W == 0 != (f.InImage.H == 0):
		return fmt.Errorf(`its "frame" %+v is no part of an image; export the sheet again`, *f.InImage)
	case !f.InSprite.within(-maxPixels, maxPixels):
		return fmt.Errorf(`its "spriteSourceSize" %+v is no part of a sprite; export the sheet again`, f.InSprite)
	case f.Rotated:
		return errors.New("it is rotated in the image; pack the sheet without rotation")
	case f.Duration == nil:
		return errors.New(`it has no "duration"; export from Aseprite, or add one in milliseconds`)
	case *f.Duration < 1 || *f.Duration > maxDuration:
		return fmt.Errorf(`its "duration" is %d; set it to between 1 and %d ms`, *f.Duration, maxDuration)
	}
	return nil
}

func (r rect) within(least, most int) bool {
	return min(r.X, r.Y) >= least && min(r.W, r.H) >= 0 && max(r.X, r.Y, r.W, r.H) <= most
}

func (r rect) bounds() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.W, r.Y+r.H) }

func (e *export) cels() ([]Cel, error) {
	cels := make([]Cel, len(e.frames))
	for i, f := range e.frames {
		bounds := f.InImage.bounds()
		if e.size != nil && (bounds.Max.X > e.size.W || bounds.Max.Y > e.size.H) {
			return nil, fmt.Errorf("%s: it lies at %v, outside the %dx%d image; export the sheet again without a fixed size",
				label("frame", i, f.Filename), bounds, e.size.W, e.size.H)
		}
		cels[i] = Cel{Bounds: bounds.Inset(f.padding()), Offset: image.Pt(f.InSprite.X, f.InSprite.Y)}
	}
	return cels, nil
}

// padding is the export's Inner Padding, which is counted in "frame" but not in "spriteSourceSize".
// Left in, it would draw the picture that far down and to the right.
func (f frame) padding() int {
	extra := f.InImage.W - f.InSprite.W
	if f.InSprite.W == 0 || extra < 0 || extra%2 != 0 || extra != f.InImage.H-f.InSprite.H {
		return 0
	}
	return extra / 2
}
