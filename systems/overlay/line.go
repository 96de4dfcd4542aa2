package overlay

import (
	"image"
	"image/color"
)

// line is the free part of a row of text. Things are taken off its two ends, so they cannot overlap.
type line struct {
	page        *page
	top, height int
	from, to    int
}

// takeLine takes a line of so many rows off the top of an area. If the area is too low, the line has
// no room, and whatever is written to it is left out.
func (p *page) takeLine(area *image.Rectangle, height int) *line {
	if area.Dy() < height {
		return &line{page: p}
	}
	l := &line{page: p, top: area.Min.Y, height: height, from: area.Min.X + 1, to: area.Max.X - 1}
	area.Min.Y += height
	return l
}

func (l *line) room() int { return max(l.to-l.from, 0) }

func (l *line) middle() float64 { return float64(l.top) + float64(l.height-1)/2 }

func (l *line) write(column int, letters []rune, c color.NRGBA) {
	if len(letters) > 0 {
		l.page.texts = append(l.page.texts, text{column, l.middle(), letters, c})
	}
}

// left writes s at the left end, and leaves a space after it.
func (l *line) left(s string, c color.NRGBA) { l.leftWithin(s, l.room(), c) }

// leftWithin is left, with s cut to a width.
func (l *line) leftWithin(s string, width int, c color.NRGBA) {
	letters := l.page.alphabet.fit(s, min(width, l.room()))
	l.write(l.from, letters, c)
	if len(letters) > 0 {
		l.from += len(letters) + 1
	}
}

// right writes s at the right end, in a field that is at least so wide.
func (l *line) right(s string, field int, c color.NRGBA) {
	end := l.to
	l.rightWithin(s, l.room(), c)
	l.to = min(l.to, end-field-1)
}

// rightWithin writes s at the right end, cut to a width.
func (l *line) rightWithin(s string, width int, c color.NRGBA) {
	letters := l.page.alphabet.fit(s, min(width, l.room()))
	l.write(l.to-len(letters), letters, c)
	l.to -= len(letters) + 1
}

// bar puts an empty bar at the right end, and returns a function that fills parts of it, from 0 to 1.
func (l *line) bar(width int) (fill func(from, to, height float64, c color.NRGBA)) {
	width = min(width, l.room())
	start := float64(l.to - width)
	l.to -= width + 1
	fill = func(from, to, height float64, c color.NRGBA) {
		if width > 0 {
			l.page.boxes = append(l.page.boxes, box{l.middle(), start + from*float64(width), start + to*float64(width), height, c})
		}
	}
	fill(0, 1, 0.4, track)
	return fill
}

// rule draws a thin stroke through what is left.
func (l *line) rule() {
	if l.room() > 0 {
		l.page.boxes = append(l.page.boxes, box{l.middle(), float64(l.from), float64(l.to), 0, track})
	}
}

// button makes so many columns at the left end, and the margin around them, a button. It takes no room.
func (l *line) button(width int, do func()) { l.addButton(width, true, do) }

// rightButton puts a button at the right end, if there is room.
func (l *line) rightButton(label string, do func()) {
	if l.room() >= len(label) {
		end := *l
		end.from = l.to - len(label)
		end.button(len(label), do)
		end.left(label, plain)
		l.to -= len(label) + 2
	}
}

// target is a button that is not drawn as one.
func (l *line) target(width int, do func()) { l.addButton(width, false, do) }

func (l *line) addButton(width int, raised bool, do func()) {
	if l.room() > 0 {
		area := image.Rect(l.from-1, l.top, l.from+min(width, l.room())+1, l.top+l.height)
		l.page.buttons = append(l.page.buttons, button{area, raised, do})
	}
}
