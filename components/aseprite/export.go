package aseprite

import (
	"errors"
	"fmt"
)

// export is what a file says, each part valid by itself but not yet checked against the others.
type export struct {
	frames []frame
	tags   []tag
	marks  []mark
	image  string
	size   *size // of the image, if the file gives it
}

func readExport(data []byte) (*export, error) {
	w, err := newWalker(data)
	if err != nil {
		return nil, err
	}
	e := new(export)
	meta := map[string]func() error{
		"image": func() error { return read(w, "image", &e.image) },
		"size": func() error {
			if err := read(w, "size", &e.size); err != nil {
				return err
			}
			return refuseNullSides(walk(w.last), "size")
		},
		"frametags": func() (err error) {
			e.tags, err = readTags(w)
			return err
		},
		"layers": func() (err error) {
			e.marks, err = readMarks(w)
			return err
		},
	}
	err = w.fields("", map[string]func() error{
		"frames": func() (err error) {
			e.frames, err = readFrames(w)
			return err
		},
		"meta": func() error { return w.fields("meta", meta) },
	})
	if err != nil {
		return nil, err
	}
	if len(e.frames) == 0 {
		return nil, errors.New(`the file has no "frames"; use the JSON Data file from File > Export Sprite Sheet`)
	}
	return e, nil
}

// label names the i-th thing of a kind in a message. Names come from the file, so they are cut short.
func label(kind string, i int, name string) string {
	if name == "" {
		return fmt.Sprintf("%s %d", kind, i)
	}
	return fmt.Sprintf("%s %d (%.80q)", kind, i, name)
}
