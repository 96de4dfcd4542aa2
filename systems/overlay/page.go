package overlay

import (
	"image"
	"image/color"
)

// page is what the overlay shows, on a grid of letters. The painter turns it into pixels.
type page struct {
	size   image.Point
	panels []image.Rectangle
	sheer  bool // the panels cover most of the game, so it has to show through
	boxes  []box
	texts  []text
}

// box is a part of a bar. Its ends are in columns, and may fall within one.
type box struct {
	row      int
	from, to float64
	height   float64 // as a share of the row's
	colour   color.NRGBA
}

type text struct {
	at      image.Point
	letters []rune
	colour  color.NRGBA
}

var (
	ground = color.NRGBA{0x0c, 0x0e, 0x16, 0xfa}
	track  = color.NRGBA{0x33, 0x3a, 0x50, 0xff}
	dim    = color.NRGBA{0x9a, 0xa4, 0xbe, 0xff}
	plain  = color.NRGBA{0xf0, 0xf2, 0xf8, 0xff}
	blue   = color.NRGBA{0x6c, 0xc4, 0xff, 0xff}
	green  = color.NRGBA{0x74, 0xdc, 0x8c, 0xff}
	amber  = color.NRGBA{0xff, 0xc8, 0x5c, 0xff}
	pink   = color.NRGBA{0xff, 0x7c, 0x9c, 0xff}
)

// line is the free part of a row. Things are taken off its two ends, so they cannot overlap.
type line struct {
	page          *page
	row, from, to int
}

func (l *line) room() int { return max(l.to-l.from, 0) }

// left writes s at the left end, and leaves a space after it.
func (l *line) left(s string, c color.NRGBA) {
	if letters := fit(s, l.room()); len(letters) > 0 {
		l.page.texts = append(l.page.texts, text{image.Pt(l.from, l.row), letters, c})
		l.from += len(letters) + 1
	}
}

// right writes s at the right end, in a field that is at least width wide.
func (l *line) right(s string, width int, c color.NRGBA) {
	letters := fit(s, l.room())
	if len(letters) > 0 {
		l.page.texts = append(l.page.texts, text{image.Pt(l.to-len(letters), l.row), letters, c})
	}
	l.to -= max(width, len(letters)) + 1
}

// bar puts an empty bar at the right end, and returns a function that fills parts of it, from 0 to 1.
func (l *line) bar(width int) (fill func(from, to, height float64, c color.NRGBA)) {
	width = min(width, l.room())
	start := float64(l.to - width)
	l.to -= width + 1
	fill = func(from, to, height float64, c color.NRGBA) {
		if width > 0 {
			l.page.boxes = append(l.page.boxes, box{l.row, start + from*float64(width), start + to*float64(width), height, c})
		}
	}
	fill(0, 1, 0.4, track)
	return fill
}
