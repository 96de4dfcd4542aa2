package main

import (
	"fmt"
	"image"
	"slices"
)

type export struct {
	Frames []frameJSON `json:"frames"`
	Meta   struct {
		App    string      `json:"app"`
		Image  string      `json:"image"`
		Format string      `json:"format"`
		Size   sizeJSON    `json:"size"`
		Scale  string      `json:"scale"`
		Tags   []tagJSON   `json:"frameTags"`
		Layers []layerJSON `json:"layers"`
		Slices []sliceJSON `json:"slices,omitempty"`
	} `json:"meta"`
}

type sizeJSON struct {
	W int `json:"w"`
	H int `json:"h"`
}

type rectJSON struct {
	X int `json:"x"`
	Y int `json:"y"`
	sizeJSON
}

type frameJSON struct {
	Filename string   `json:"filename"`
	InImage  rectJSON `json:"frame"`
	Rotated  bool     `json:"rotated"`
	Trimmed  bool     `json:"trimmed"`
	InSprite rectJSON `json:"spriteSourceSize"`
	Sprite   sizeJSON `json:"sourceSize"`
	Duration int      `json:"duration"`
}

type tagJSON struct {
	Name      string `json:"name"`
	From      int    `json:"from"`
	To        int    `json:"to"`
	Direction string `json:"direction"`
	Repeat    string `json:"repeat,omitempty"`
}

type layerJSON struct {
	Name      string    `json:"name"`
	Opacity   int       `json:"opacity"`
	BlendMode string    `json:"blendMode"`
	Cels      []celJSON `json:"cels,omitempty"`
}

type celJSON struct {
	Frame int    `json:"frame"`
	Data  string `json:"data"`
}

type sliceJSON struct {
	Name string    `json:"name"`
	Keys []keyJSON `json:"keys"`
}

type keyJSON struct {
	Frame  int      `json:"frame"`
	Bounds rectJSON `json:"bounds"`
}

func rectOf(r image.Rectangle) rectJSON { return rectJSON{r.Min.X, r.Min.Y, sizeJSON{r.Dx(), r.Dy()}} }

func (s sprite) export(size image.Point, places []image.Rectangle) export {
	var e export
	layer := layerJSON{Name: s.name, Opacity: 255, BlendMode: "normal"}
	for _, clip := range s.clips {
		tag := tagJSON{Name: clip.name, From: len(e.Frames), To: len(e.Frames) + len(clip.cels) - 1, Direction: "forward"}
		if clip.direction != "" {
			tag.Direction = clip.direction
		}
		if clip.once {
			tag.Repeat = "1"
		}
		e.Meta.Tags = append(e.Meta.Tags, tag)
		for _, c := range clip.cels {
			i, trim := len(e.Frames), c.picture.bounds()
			if c.data != "" {
				layer.Cels = append(layer.Cels, celJSON{Frame: i, Data: c.data})
			}
			e.Frames = append(e.Frames, frameJSON{
				Filename: fmt.Sprintf("%s %d", s.name, i),
				InImage:  rectOf(places[i]),
				Trimmed:  trim != s.canvas,
				InSprite: rectOf(trim.Sub(s.canvas.Min)),
				Sprite:   sizeJSON{s.canvas.Dx(), s.canvas.Dy()},
				Duration: c.ms,
			})
		}
	}
	e.Meta.App = "github.com/toki/toki/example/art/gen"
	e.Meta.Image = s.name + ".png"
	e.Meta.Format = "RGBA8888"
	e.Meta.Size = sizeJSON{size.X, size.Y}
	e.Meta.Scale = "1"
	e.Meta.Layers = []layerJSON{layer}
	e.Meta.Slices = slices.Concat(
		s.slice("body", func(cel) image.Rectangle { return s.body }),
		s.slice("hit", func(c cel) image.Rectangle { return c.hit }),
	)
	return e
}

// slice has a key wherever a box changes. It returns nothing if no cel has the box.
func (s sprite) slice(name string, box func(cel) image.Rectangle) []sliceJSON {
	var (
		keys  []keyJSON
		last  image.Rectangle
		frame int
	)
	for _, clip := range s.clips {
		for _, c := range clip.cels {
			if box(c) != last {
				last = box(c)
				keys = append(keys, keyJSON{frame, rectOf(last.Intersect(s.canvas).Sub(s.canvas.Min))})
			}
			frame++
		}
	}
	if keys == nil {
		return nil
	}
	return []sliceJSON{{name, keys}}
}
