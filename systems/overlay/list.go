package overlay

import (
	"cmp"
	"fmt"
	"image"
)

// list is a title and rows under it. In a wide panel the rows run down one column after another.
type list struct {
	title string
	rows  int // that row can write
	total int // before any were cut
	row   func(l *line, i int)

	// These may be left out.
	width      int         // the least that a row needs
	keepInView int         // a row to show even if the first ones must go
	pick       func(i int) // makes each row a button, and the list one that does not fold
}

// lists returns every list, in the order shown. A new one needs only a place here, between the
// first and the last: a wide window puts those two below the game.
func (in *inspector) lists() []list {
	s := &in.snapshot
	lists := []list{clockList(s, in.lateJump()), timerList(s, in.tag)}
	if in.watch != nil {
		lists = append(lists, watchedList(&in.watched))
	}
	return append(lists,
		coroutineList(s),
		stateList(s),
		listenerList(s),
		eventList(&in.recent, in.tag),
	)
}

// placement is the room that a list is given below its title.
type placement struct {
	list
	folded     bool
	columns    int
	lines      int
	lineHeight int
}

func (pl *placement) shown() int { return min(pl.lines*pl.columns, pl.rows) }

// layOutLists shares an area among lists, a line at a time, so that a long list leaves room for the
// short ones.
func (in *inspector) layOutLists(p *page, area image.Rectangle, lists []list) {
	places := make([]placement, len(lists))
	for i, l := range lists {
		places[i] = placement{
			list:       l,
			folded:     in.folded[l.title],
			columns:    max(area.Dx()/cmp.Or(l.width, sideColumns), 1),
			lineHeight: 1,
		}
		if l.pick != nil {
			places[i].lineHeight = p.grid.buttonRows()
		}
	}
	free := area.Dy() - len(lists)*p.grid.buttonRows()
	for grew := true; grew; {
		grew = false
		for i := range places {
			pl := &places[i]
			if !pl.folded && pl.shown() < pl.rows && free >= pl.lineHeight {
				pl.lines++
				free -= pl.lineHeight
				grew = true
			}
		}
	}
	for i := range places {
		in.layOutTitle(p.takeLine(&area, p.grid.buttonRows()), &places[i])
		p.layOutRows(area, &places[i])
		area.Min.Y += places[i].lines * places[i].lineHeight
	}
}

func (in *inspector) layOutTitle(l *line, pl *placement) {
	if pl.pick == nil {
		title := pl.title
		l.target(l.room(), func() { in.folded[title] = !in.folded[title] })
		arrow := "▼"
		if pl.folded {
			arrow = "►"
		}
		l.left(arrow, dim)
	}
	l.left(pl.title, blue)
	if !pl.folded && pl.shown() < pl.total {
		l.left(fmt.Sprintf("%d of", pl.shown()), dim)
	}
	l.left(thousands(pl.total), dim)
	l.rule()
}

func (p *page) layOutRows(area image.Rectangle, pl *placement) {
	first := max(pl.keepInView-pl.shown()+1, 0)
	width := area.Dx() / pl.columns
	for n := range pl.shown() {
		corner := area.Min.Add(image.Pt(n/pl.lines*width, n%pl.lines*pl.lineHeight))
		place := image.Rectangle{corner, corner.Add(image.Pt(width, pl.lineHeight))}
		l := p.takeLine(&place, pl.lineHeight)
		if pl.pick != nil {
			l.button(l.room(), func() { pl.pick(first + n) })
		}
		pl.row(l, first+n)
	}
}
