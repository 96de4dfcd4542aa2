package overlay

import (
	"cmp"
	"fmt"
	"image"
	"slices"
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
	pick       func(i int) // makes each row a button

	index  int   // among all the lists
	noteAt []int // the rows, in order, that only say more about the one above
}

// withNotes puts the notes about each row on rows of their own, under it.
func (ls list) withNotes(notesOf func(i int) []note) list {
	var rows []func(*line)
	plainRow := ls.row
	for i := range ls.rows {
		rows = append(rows, func(l *line) { plainRow(l, i) })
		for _, n := range notesOf(i) {
			ls.noteAt = append(ls.noteAt, len(rows))
			rows = append(rows, n.write)
		}
	}
	ls.rows = len(rows)
	ls.row = func(l *line, i int) { rows[i](l) }
	return ls
}

// timersAt is the index of the list that a phone shows first.
const timersAt = 1

// lists returns every list, in the order shown. A new one needs only a place here, between the
// first and the last: a wide window puts those two below the game.
func (in *inspector) lists() []list {
	s := &in.snapshot
	lists := []list{
		clockList(s),
		timerList(s, in.tag),
		tweenList(s),
		cooldownList(s, &in.watched),
		coroutineList(s),
		stateList(s),
		listenerList(s),
		eventList(&in.recent, in.tag),
	}
	for i := range lists {
		lists[i].index = i
	}
	return lists
}

// placement is the room that a list is given below its title.
type placement struct {
	list
	paged      bool // has buttons that reach the rows which do not fit
	columns    int
	lines      int
	lineHeight int
}

func (pl *placement) shown() int { return min(pl.lines*pl.columns, pl.rows) }

// counted is shown without the notes.
func (pl *placement) counted() int {
	notes, _ := slices.BinarySearch(pl.noteAt, pl.shown())
	return pl.shown() - notes
}

// layOutLists shares an area among lists, a line at a time, so that a long list leaves room for the
// short ones.
func (in *inspector) layOutLists(p *page, area image.Rectangle, lists []list) {
	places := make([]placement, len(lists))
	for i, l := range lists {
		places[i] = placement{
			list:       l,
			paged:      l.pick != nil || in.finder == nil && in.shownAlone() != allLists,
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
			if pl.shown() < pl.rows && free >= pl.lineHeight {
				pl.lines++
				free -= pl.lineHeight
				grew = true
			}
		}
	}
	for i := range places {
		in.layOutTitle(p.takeLine(&area, p.grid.buttonRows()), &places[i])
		p.layOutRows(area, &places[i], in.turned)
		area.Min.Y += places[i].lines * places[i].lineHeight
	}
}

func (in *inspector) layOutTitle(l *line, pl *placement) {
	start := *l
	l.left(pl.title, blue)
	if pl.counted() < pl.total {
		l.left(fmt.Sprintf("%d of", pl.counted()), dim)
	}
	l.left(thousands(pl.total), dim)
	if pl.paged && pl.shown() < pl.rows {
		l.rightButton("more", func() { in.turned++ })
		l.rightButton("back", func() { in.turned-- })
	} else if pl.pick == nil {
		start.target(start.room(), func() { in.toggleAlone(pl.index) })
	}
	l.rule()
}

// firstRow returns the row to begin with, so many pages on from the one that keepInView is on.
func (pl *placement) firstRow(turned int) int {
	shown := max(pl.shown(), 1)
	page := pl.keepInView / shown
	if pl.paged {
		page = goRound(page, turned, (pl.rows+shown-1)/shown)
	}
	return min(page*shown, pl.rows-shown)
}

func (p *page) layOutRows(area image.Rectangle, pl *placement, turned int) {
	first := pl.firstRow(turned)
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
