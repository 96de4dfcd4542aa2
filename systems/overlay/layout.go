package overlay

import "image"

// In cells.
const (
	sideColumns     = 42
	minStageColumns = 40
	minBarColumns   = 22 // enough for two buttons in a row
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
		in.layOutTall(p)
	default:
		p.sheer = true
		in.layOutStack(p, image.Rectangle{Max: size})
	}
	return p
}

func (in *inspector) layOutBarOnly(p *page) {
	size := p.grid.size
	// A trial finds the bar's height. It counts the note's room, or each freeze would resize the game.
	trial := &page{grid: p.grid, alphabet: p.alphabet}
	rest := trial.layOutButtons(image.Rectangle{Max: size}, in.controls())
	top := trial.paragraph(rest, wallNote, amber).Dy()

	p.stage = image.Rect(0, 0, size.X, top)
	bar := image.Rect(0, top, size.X, size.Y)
	p.panels = append(p.panels, bar)
	in.layOutBar(p, bar)
}

func (in *inspector) layOutStack(p *page, area image.Rectangle) {
	p.panels = append(p.panels, area)
	in.layOutLists(p, in.layOutBar(p, area), in.chosen(in.lists()))
}

// layOutTall puts the bar beside a narrow game, and otherwise under it.
func (in *inspector) layOutTall(p *page) {
	size := p.grid.size
	rows := min(p.grid.gameRows(size.X), size.Y*45/100)
	below := image.Rect(0, rows, size.X, size.Y)
	columns := p.grid.narrowed(size.X, 0, rows)
	if size.X-columns < minBarColumns {
		p.stage = image.Rect(0, 0, size.X, rows)
		in.layOutStack(p, below)
		return
	}
	p.stage = image.Rect(0, 0, columns, rows)
	p.panels = append(p.panels, image.Rect(columns, 0, size.X, rows), below)
	below.Min.Y = max(rows, in.layOutBar(p, image.Rect(columns, 0, size.X, size.Y)).Min.Y)
	in.layOutLists(p, below, in.chosen(in.lists()))
}

func (in *inspector) layOutWide(p *page) {
	size := p.grid.size
	columns := size.X - sideColumns
	leastBelow := 4 + 3*p.grid.buttonRows() // two lines of buttons, a title, the notes and a few rows
	rows := min(p.grid.gameRows(columns), size.Y*72/100, size.Y-leastBelow)
	columns = p.grid.narrowed(columns, barColumns, rows) // the side gets what the game cannot fill
	p.stage = image.Rect(0, 0, columns, rows)
	side := image.Rect(columns, 0, size.X, size.Y)
	below := image.Rect(0, p.stage.Max.Y, columns, size.Y)
	p.panels = append(p.panels, side, below)
	below = in.layOutBar(p, below)

	lists := in.lists()
	if in.shownAlone() != allLists { // the side has the most room for it
		in.layOutLists(p, side, in.chosen(lists))
		return
	}
	last := len(lists) - 1
	in.layOutLists(p, side, in.chosen(lists[1:last]))
	left, right := below, below
	left.Max.X = min(max(columns/3, 28), columns/2, sideColumns)
	right.Min.X = left.Max.X
	in.layOutLists(p, left, lists[:1])
	in.layOutLists(p, right, lists[last:])
}

// chosen returns those of the lists that are to be shown, with the finder's tags above them. On a phone
// the tags need all the room.
func (in *inspector) chosen(lists []list) []list {
	if i := in.shownAlone(); i != allLists {
		lists = lists[i : i+1]
	}
	switch {
	case in.finder == nil:
		return lists
	case in.grid.phone:
		return []list{in.tagList()}
	}
	return append([]list{in.tagList()}, lists...)
}
