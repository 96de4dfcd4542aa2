package main

import (
	"image"
	"maps"
	"strings"
)

// picture holds palette letters. Its origin is the sprite's anchor, so a figure stands on y = 0
// with its middle between x = -1 and x = 0. Every method returns a new picture.
type picture map[image.Point]byte

// grid reads rows of palette letters, with dots for nothing, and puts the top left at x, y.
func grid(x, y int, rows string) picture {
	p := picture{}
	for j, row := range strings.Fields(rows) {
		for i := range len(row) {
			if row[i] != '.' {
				p[image.Pt(x+i, y+j)] = row[i]
			}
		}
	}
	return p
}

// stack draws each picture over the ones before it.
func stack(layers ...picture) picture {
	p := picture{}
	for _, layer := range layers {
		maps.Copy(p, layer)
	}
	return p
}

// oval fills the ellipse that fits a box.
func oval(x, y, w, h int, c byte) picture {
	p := picture{}
	for j := range h {
		for i := range w {
			if dx, dy := (2*i+1-w)*h, (2*j+1-h)*w; dx*dx+dy*dy <= w*w*h*h {
				p[image.Pt(x+i, y+j)] = c
			}
		}
	}
	return p
}

func shadow(width int) picture { return oval(-width/2, -2, width, 4, shade) }

// scatter puts a copy of p at each x, y pair.
func (p picture) scatter(xy ...int) picture {
	out := picture{}
	for i := 0; i < len(xy); i += 2 {
		maps.Copy(out, p.at(xy[i], xy[i+1]))
	}
	return out
}

func (p picture) moved(to func(x, y int) (int, int)) picture {
	out := picture{}
	for pt, c := range p {
		out[image.Pt(to(pt.X, pt.Y))] = c
	}
	return out
}

func (p picture) at(dx, dy int) picture {
	return p.moved(func(x, y int) (int, int) { return x + dx, y + dy })
}

func (p picture) mirrored() picture {
	return p.moved(func(x, y int) (int, int) { return -1 - x, y })
}

// paired adds the mirror image.
func (p picture) paired() picture { return stack(p, p.mirrored()) }

// turned turns p anticlockwise by quarters, about the pixel at the origin.
func (p picture) turned(quarters int) picture {
	for range quarters {
		p = p.moved(func(x, y int) (int, int) { return y, -x })
	}
	return p
}

func (p picture) where(keep func(x, y int) bool) picture {
	out := maps.Clone(p)
	maps.DeleteFunc(out, func(pt image.Point, _ byte) bool { return !keep(pt.X, pt.Y) })
	return out
}

func (p picture) without(q picture) picture {
	return p.where(func(x, y int) bool { return q[image.Pt(x, y)] == 0 })
}

// dithered keeps every other pixel, which reads as fading.
func (p picture) dithered() picture {
	return p.where(func(x, y int) bool { return (x+y)%2 == 0 })
}

// recoloured swaps each letter of from for the one at the same place in to.
func (p picture) recoloured(from, to string) picture {
	out := maps.Clone(p)
	for pt, c := range p {
		if i := strings.IndexByte(from, c); i >= 0 {
			out[pt] = to[i]
		}
	}
	return out
}

// filled paints all but the outline in one colour.
func (p picture) filled(with byte) picture {
	out := maps.Clone(p)
	for pt, c := range p {
		if c != ink {
			out[pt] = with
		}
	}
	return out
}

// outlined leaves the diagonals open, which rounds the corners.
func (p picture) outlined() picture {
	edge := picture{}
	for pt := range p {
		edge[pt] = ink
	}
	return stack(edge.scatter(-1, 0, 1, 0, 0, -1, 0, 1), p)
}

func (p picture) bounds() image.Rectangle {
	var r image.Rectangle
	for pt := range p {
		r = r.Union(image.Rect(pt.X, pt.Y, pt.X+1, pt.Y+1))
	}
	return r
}
