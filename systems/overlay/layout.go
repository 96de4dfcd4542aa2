package overlay

import "image"

// In cells.
const (
	sideColumns     = 42
	minStageColumns = 40
	barColumns      = 96 // enough for the buttons in one row
	minWideRows     = 20
	minTallRows     = 30
)

// layOut shares the window between the game and the panels.
//
//	wide               tall       small
//	+-------+-----+    +-----+    +-----+
//	| game  |     |    |game |    | bar |
//	+-------+     |    +-----+    |lists|  over the game,
//	| bar   |lists|    | bar |    +-----+  which shows through
//	| lists |     |    |lists|
//	+-------+-----+    +-----+
func (in *inspector) layOut() *page {
	p := &page{grid: in.grid, alphabet: in.alphabet, world: in.world}
	size := in.grid.size
	switch {
	case in.barOnly:
		in.layOutBarOnly(p)
	case size.X >= sideColumns+minStageColumns && size.X >= 2*size.Y && size.Y >= minWideRows:
		in.layOutWide(p)
	case size.Y >= minTallRows:
		p.stage = image.Rect(0, 0, size.X, min(p.grid.gameRows(size.X), size.Y*45/100))
		in.layOutStack(p, image.Rect(0, p.stage.Max.Y, size.X, size.Y))
	default:
		p.sheer = true
		in.layOutStack(p, image.Rectangle{Max: size})
	}
	return p
}

func (in *inspector) layOutBarOnly(p *page) {
	size := p.grid.size
	// A trial finds the bar's height. It counts the notes' room, or each freeze would resize the game.
	trial := &page{grid: p.grid, alphabet: p.alphabet}
	rows := in.layOutButtons(trial, image.Rectangle{Max: size}).Min.Y + noteRows(size.X)
	top := max(size.Y-rows, 0)

	p.stage = image.Rect(0, 0, size.X, top)
	bar := image.Rect(0, top, size.X, size.Y)
	p.panels = append(p.panels, bar)
	in.layOutBar(p, bar)
}

func (in *inspector) layOutStack(p *page, area image.Rectangle) {
	p.panels = append(p.panels, area)
	in.layOutLists(p, in.layOutBar(p, area), in.withFinder(in.lists()))
}

func (in *inspector) layOutWide(p *page) {
	size := p.grid.size
	columns := size.X - sideColumns
	leastBelow := 4 + 3*p.grid.buttonRows() // two lines of buttons, a title, the notes and a few rows
	rows := min(p.grid.gameRows(columns), size.Y*72/100, size.Y-leastBelow)
	for columns > barColumns && p.grid.gameRows(columns-1) > rows { // the side gets what the game cannot fill
		columns--
	}
	p.stage = image.Rect(0, 0, columns, rows)
	side := image.Rect(columns, 0, size.X, size.Y)
	below := image.Rect(0, p.stage.Max.Y, columns, size.Y)
	p.panels = append(p.panels, side, below)
	below = in.layOutBar(p, below)

	lists := in.lists()
	if in.onlyOpen(lists) >= 0 { // the side has the most room for it
		in.layOutLists(p, side, in.withFinder(lists))
		return
	}
	last := len(lists) - 1
	in.layOutLists(p, side, in.withFinder(lists[1:last]))
	left, right := below, below
	left.Max.X = min(max(columns/3, 28), columns/2, sideColumns)
	right.Min.X = left.Max.X
	in.layOutLists(p, left, lists[:1])
	in.layOutLists(p, right, lists[last:])
}

// withFinder puts the finder's tags above the lists. On a phone they need all the room.
func (in *inspector) withFinder(lists []list) []list {
	switch {
	case in.finder == nil:
		return lists
	case in.grid.phone:
		return []list{in.tagList()}
	}
	return append([]list{in.tagList()}, lists...)
}
