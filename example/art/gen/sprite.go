package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

type sprite struct {
	name   string
	canvas image.Rectangle // round the anchor
	body   image.Rectangle // where it can be struck, if anywhere: the slice "body"
	clips  []clip
}

// clip becomes a tag.
type clip struct {
	name      string
	direction string // forward if empty
	once      bool
	cels      []cel
}

type cel struct {
	ms      int
	picture picture
	data    string          // the user data: an event, or a window in brackets
	hit     image.Rectangle // where it strikes, if anywhere: the slice "hit"
}

func (s sprite) write(dir string) error {
	sheet, places, err := s.pack()
	if err != nil {
		return err
	}
	var pixels bytes.Buffer
	if err := png.Encode(&pixels, sheet); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, s.name+".png"), pixels.Bytes(), 0o644); err != nil {
		return err
	}
	text, err := json.MarshalIndent(s.export(sheet.Rect.Size(), places), "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, s.name+".json"), append(text, '\n'), 0o644)
}

// pack trims the cels and lays them out a clip to a row. It returns each one's place in the image.
func (s sprite) pack() (*image.NRGBA, []image.Rectangle, error) {
	var (
		all    = picture{}
		places []image.Rectangle
		used   image.Rectangle
	)
	for _, clip := range s.clips {
		// The gap keeps neighbours from bleeding in when a sheet is drawn scaled.
		next := image.Pt(1, used.Max.Y+1)
		for i, c := range clip.cels {
			trim := c.picture.bounds()
			if trim.Empty() || !trim.In(s.canvas) {
				return nil, nil, fmt.Errorf("%s %s %d covers %v of the canvas %v", s.name, clip.name, i, trim, s.canvas)
			}
			shift := next.Sub(trim.Min)
			place := trim.Add(shift)
			all = stack(all, c.picture.at(shift.X, shift.Y))
			places = append(places, place)
			used = used.Union(place)
			next.X = place.Max.X + 1
		}
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, used.Max.X+1, used.Max.Y+1))
	for pt, letter := range all {
		c, ok := palette[letter]
		if !ok {
			return nil, nil, fmt.Errorf("%s uses %q, which is not in the palette", s.name, letter)
		}
		sheet.SetNRGBA(pt.X, pt.Y, c)
	}
	return sheet, places, nil
}
