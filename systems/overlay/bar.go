package overlay

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems"
)

const wallNote = "Wall is real time, and will jump ahead."

// control is a button of the bar.
type control struct {
	key, does string
	on        bool
	do        func()
}

func (in *inspector) controls() []control {
	key := func(usual ebiten.Key) string { return in.keys[usual].String() }
	freeze := control{key(ebiten.KeyF2), "freeze", in.pace.frozen, in.toggleFreeze}
	if freeze.on {
		freeze.does = "frozen"
	}
	slow := control{key(ebiten.KeyF4), "slow", in.pace.slow > 0, in.slowDown}
	if slow.on {
		slow.does = fmt.Sprint("slow 1/", divisors[in.pace.slow])
	}
	fold := control{key(ebiten.KeyF9), "fold", in.barOnly, in.togglePanels}
	if fold.on {
		fold.does = "unfold"
	}
	controls := []control{
		{key(ebiten.KeyF1), "hide", false, in.hide},
		freeze,
		{key(ebiten.KeyF3), "step", false, in.step},
		slow,
		{key(ebiten.KeyF6) + "/" + key(ebiten.KeyF7), "tag: " + tagLabel(in.tag), in.tag != systems.All, in.nextTag},
		{key(ebiten.KeyF8), "find", in.finder != nil, in.toggleFinder},
		fold,
	}
	if in.grid.phone { // short of room, and the tabs do as well
		return controls
	}
	return append(controls, control{key(ebiten.KeyF10), "one list", false, in.nextListAlone})
}

// tabs returns a button for each list while one is shown alone.
func (in *inspector) tabs() (tabs []control) {
	if in.shownAlone() == allLists || in.barOnly || in.finder != nil {
		return nil
	}
	for i, l := range in.lists() {
		tabs = append(tabs, control{does: l.title, on: i == in.shownAlone(), do: func() { in.toggleAlone(i) }})
	}
	return tabs
}

// layOutBar writes the buttons and the notes along the top of an area, and returns the rest of it.
func (in *inspector) layOutBar(p *page, area image.Rectangle) image.Rectangle {
	area = p.layOutButtons(area, in.controls())
	area = p.layOutButtons(area, in.tabs())
	if in.finder != nil {
		l := p.takeLine(&area, 1)
		l.left("Find", blue)
		l.leftWithin(string(in.finder.query)+"█", l.room(), amber)
		l.left("↑↓ choose, Enter keeps, Esc cancels", dim)
		return area
	}
	if in.pace.frozen {
		area = p.paragraph(area, wallNote, amber)
	}
	if in.between > 0 {
		area = p.paragraph(area, fmt.Sprintf("A large world: read every %d ticks.", in.between+1), dim)
	}
	return area
}

// layOutButtons returns the part of the area that it leaves.
func (p *page) layOutButtons(area image.Rectangle, controls []control) image.Rectangle {
	const maxLabel = 30
	var l *line
	for _, c := range controls {
		width := len(p.alphabet.fit(c.does, maxLabel))
		if c.key != "" {
			width += len(c.key) + 1
		}
		if l == nil || l.room() < width {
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
