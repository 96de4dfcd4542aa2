package overlay

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/toki/toki/systems"
)

// control is a button of the bar.
type control struct {
	key, does string
	on        bool
	do        func()
}

func (in *inspector) controls() []control {
	freeze := control{"F2", "freeze", in.pace.frozen, in.toggleFreeze}
	if freeze.on {
		freeze.does = "frozen"
	}
	slow := control{"F4", "slow", in.pace.slow > 0, in.slowDown}
	if slow.on {
		slow.does = fmt.Sprint("slow 1/", divisors[in.pace.slow])
	}
	fold := control{"F9", "fold", in.barOnly, in.togglePanels}
	if fold.on {
		fold.does = "unfold"
	}
	controls := []control{
		{"F1", "hide", false, in.hide},
		freeze,
		{"F3", "step", false, in.step},
		slow,
		{"F6/F7", "tag: " + tagLabel(in.tag), in.tag != systems.All, in.nextTag},
		{"F8", "find", in.finder != nil, in.toggleFinder},
		fold,
	}
	if in.grid.phone { // short of room, and a tap on a title does as well
		return controls
	}
	return append(controls, control{"F10", "one list", false, in.nextListAlone})
}

// layOutBar writes the buttons and the notes along the top of an area, and returns the rest of it.
func (in *inspector) layOutBar(p *page, area image.Rectangle) image.Rectangle {
	area = in.layOutButtons(p, area)
	if in.finder != nil {
		l := p.takeLine(&area, 1)
		l.left("Find", blue)
		l.leftWithin(string(in.finder.query)+"█", l.room(), amber)
		l.left("↑↓ choose, Enter keeps, Esc cancels", dim)
		return area
	}
	area = p.paragraph(area, in.wallNote(), amber)
	if in.between > 0 {
		area = p.paragraph(area, fmt.Sprintf("A large world: read every %d ticks.", in.between+1), dim)
	}
	return area
}

// layOutButtons returns the part of the area that it leaves.
func (in *inspector) layOutButtons(p *page, area image.Rectangle) image.Rectangle {
	const maxLabel = 30
	l := p.takeLine(&area, p.grid.buttonRows())
	for i, c := range in.controls() {
		width := len(c.key) + 1 + len(p.alphabet.fit(c.does, maxLabel))
		if i > 0 && l.room() < width {
			l = p.takeLine(&area, p.grid.buttonRows())
		}
		colour := dim
		if c.on {
			colour = amber
		}
		l.button(width, c.do)
		l.left(c.key, plain)
		l.leftWithin(c.does, maxLabel, colour)
		l.from++
	}
	return area
}

// noteRows returns how many rows the note about the Wall clock can take.
func noteRows(columns int) int {
	const longestNote = 62
	return 1 + (longestNote+1)/max(columns, 1)
}

// paragraph writes words along the top of an area, and returns the rest of it.
func (p *page) paragraph(area image.Rectangle, words string, c color.NRGBA) image.Rectangle {
	var l *line
	for word := range strings.FieldsSeq(words) {
		if l == nil || l.room() < len(word) {
			l = p.takeLine(&area, 1)
		}
		l.left(word, c)
	}
	return area
}
