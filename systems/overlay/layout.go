package overlay

import (
	"fmt"
	"image"

	"github.com/toki/toki/systems"
)

// In columns.
const (
	minPanel, maxPanel = 34, 42
	minMiddle          = 40
	eventWidth         = 34
)

// layOut puts the keys along the top, the events along the bottom, and the lists down the sides, so
// that the middle of the game stays in view. A narrow window gets one list.
func (in *inspector) layOut(size image.Point) *page {
	p := &page{size: size}
	top := in.layOutKeys(p)
	bottom := size.Y - in.layOutEvents(p, min(4, (size.Y-top)/7))

	s := &in.snapshot
	clocks, timers, coroutines := clockSection(s), timerSection(s, in.tag), coroutineSection(s)
	states, listeners := stateSection(s), listenerSection(s)
	if size.X < 2*minPanel+minMiddle {
		p.sheer = size.X < minPanel+minMiddle
		p.panel(image.Rect(0, top, min(size.X, minPanel), bottom), clocks, timers, coroutines, states, listeners)
		return p
	}
	width := min((size.X-minMiddle)/2, maxPanel)
	p.panel(image.Rect(0, top, width, bottom), clocks, timers, coroutines)
	p.panel(image.Rect(size.X-width, top, size.X, bottom), states, listeners)
	return p
}

// layOutKeys returns how many rows it took.
func (in *inspector) layOutKeys(p *page) int {
	type hint struct {
		key, does string
		on        bool
	}
	freeze, slow, tag := hint{"F2", "freeze", false}, hint{"F4", "slow", false}, hint{"F6/F7", "tag: all", false}
	if in.pace.frozen {
		freeze.does, freeze.on = "frozen", true
	}
	if in.pace.slow > 0 {
		slow.does, slow.on = fmt.Sprint("slow 1/", divisors[in.pace.slow]), true
	}
	if in.tag != systems.All {
		tag.does, tag.on = "tag: "+string(fit(in.tag, 28)), true
	}

	l := line{p, 0, 1, p.size.X - 1}
	for _, h := range []hint{{"F1", "hide", false}, freeze, {"F3", "step", false}, slow, tag} {
		if l.from > 1 && l.room() < len(h.key)+1+len([]rune(h.does)) {
			l.row, l.from = l.row+1, 1
		}
		if l.row >= p.size.Y {
			break
		}
		colour := dim
		if h.on {
			colour = amber
		}
		l.left(h.key, plain)
		l.left(h.does, colour)
		l.from++
	}
	if note := fmt.Sprintf("read every %d ticks", in.between+1); in.between > 0 && l.row < p.size.Y && l.room() >= len(note) {
		l.right(note, 0, dim)
	}
	rows := min(l.row+1, p.size.Y)
	p.panels = append(p.panels, image.Rect(0, 0, p.size.X, rows))
	return rows
}

// layOutEvents writes the latest events down one column after another, and returns the rows it took.
func (in *inspector) layOutEvents(p *page, rows int) int {
	if rows == 0 {
		return 0
	}
	top := p.size.Y - rows - 1
	p.panels = append(p.panels, image.Rect(0, top, p.size.X, p.size.Y))
	title := line{p, top, 1, p.size.X - 1}
	title.left("Events", blue)
	title.left("repeats add up in place", dim)

	columns := min(max(p.size.X/eventWidth, 1), maxRecent/rows)
	width := min(p.size.X/columns, maxPanel)
	list := in.recent.list
	for i, h := range list[max(len(list)-rows*columns, 0):] {
		x := i / rows * width
		eventRow(&line{p, top + 1 + i%rows, x + 1, x + width - 1}, h, in.recent.tick)
	}
	return rows + 1
}

// section is a titled list.
type section struct {
	title       string
	rows, total int
	row         func(l *line, i int)
}

// panel shares the rows of an area among sections, one at a time, so that a long list leaves room
// for the short ones.
func (p *page) panel(area image.Rectangle, sections ...section) {
	sections = sections[:min(len(sections), area.Dy())]
	shown, free := make([]int, len(sections)), area.Dy()-len(sections)
	for before := -1; free != before; {
		before = free
		for i, s := range sections {
			if free > 0 && shown[i] < s.rows {
				shown[i]++
				free--
			}
		}
	}

	y := area.Min.Y
	next := func() *line {
		y++
		return &line{p, y - 1, area.Min.X + 1, area.Max.X - 1}
	}
	for i, s := range sections {
		title := next()
		title.left(s.title, blue)
		if shown[i] < s.total {
			title.left(fmt.Sprintf("%d of", shown[i]), dim)
		}
		title.left(thousands(s.total), dim)
		if room := title.room(); room > 0 {
			p.boxes = append(p.boxes, box{title.row, float64(title.from), float64(title.to), 0, track})
		}
		for row := range shown[i] {
			s.row(next(), row)
		}
	}
	area.Max.Y = y
	p.panels = append(p.panels, area)
}
