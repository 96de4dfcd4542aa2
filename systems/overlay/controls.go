package overlay

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// grab is a click or touch that began on a panel, and has not ended.
type grab struct {
	down func() bool
	do   func() // nil if it missed every button
}

// readInput acts on the keys, the mouse and the touch screen, and reports whether they are the
// inspector's for this tick. Ebitengine shows all input to all who ask, so the only way to keep it from
// the game is not to run the game.
func (in *inspector) readInput(d *devices) (taken bool) {
	finder := in.finder
	in.readKeys(d)
	pointing := in.readPointer(d)
	if in.finder != nil && in.finder != finder { // the key that opened it may be a letter
		return true
	}
	return in.readTyping(d) || pointing
}

func (in *inspector) readKeys(d *devices) {
	for _, binding := range []struct {
		usual ebiten.Key
		do    func()
	}{
		{ebiten.KeyF2, in.toggleFreeze},
		{ebiten.KeyF3, in.step},
		{ebiten.KeyF4, in.slowDown},
		{ebiten.KeyF6, in.previousTag},
		{ebiten.KeyF7, in.nextTag},
		{ebiten.KeyF8, in.toggleFinder},
		{ebiten.KeyF9, in.togglePanels},
		{ebiten.KeyF10, in.nextListAlone},
	} {
		if in.keys.pressed(d, binding.usual, in.finder != nil) {
			binding.do()
			in.readSoon()
		}
	}
}

// readPointer works a button when the press on it ends, so that none of the press is left for the
// game when the button hides the inspector.
func (in *inspector) readPointer(d *devices) (taken bool) {
	if in.grab == nil {
		in.grab = in.newGrab(d)
	}
	if in.grab == nil {
		return false
	}
	if !in.grab.down() {
		if in.grab.do != nil {
			in.grab.do()
			in.readSoon()
		}
		in.grab = nil
	}
	return true
}

func (in *inspector) newGrab(d *devices) *grab {
	p, began := d.press()
	if !began {
		return nil
	}
	x, y := in.gameToWindow.Apply(p.x, p.y)
	do, onPanel := in.currentPage().hit(image.Pt(int(x), int(y)))
	if !onPanel {
		return nil
	}
	return &grab{p.down, do}
}

// readTyping keeps the keyboard until the keys that ended the typing are up again, or the game would
// take the Enter or Esc for its own.
func (in *inspector) readTyping(d *devices) (taken bool) {
	if in.finder == nil && len(in.typingKeys) == 0 {
		return false
	}
	held := d.held(nil)
	if in.finder == nil {
		in.typingKeys = slices.DeleteFunc(in.typingKeys, func(k ebiten.Key) bool { return !slices.Contains(held, k) })
		return true
	}
	in.typingKeys = held
	in.steerFinder(d)
	return true
}

func (in *inspector) hide() { in.dismissed = true }

func (in *inspector) toggleFreeze() { in.pace.frozen = !in.pace.frozen }

func (in *inspector) step() {
	in.pace.frozen = true
	in.pace.step = true
}

func (in *inspector) slowDown() {
	in.pace.slow = (in.pace.slow + 1) % len(divisors)
	in.pace.wait = 0
}

func (in *inspector) togglePanels() {
	in.barOnly = !in.barOnly
	in.finder = nil
}

// allLists is the index of no list.
const allLists = -1

// shownAlone returns the index of the one list that is shown, or allLists. A phone has room for only one.
func (in *inspector) shownAlone() int {
	if in.alone == allLists && in.grid.phone {
		return timersAt
	}
	return in.alone
}

// toggleAlone shows one list alone, or all of them if it is so already.
func (in *inspector) toggleAlone(index int) {
	if index == in.alone && !in.grid.phone {
		index = allLists
	}
	in.alone, in.turned = index, 0
	in.finder, in.barOnly = nil, false
}

// nextListAlone goes round the lists, and after the last shows them all.
func (in *inspector) nextListAlone() {
	next := (in.shownAlone() + 1) % len(in.lists())
	if next == 0 && in.alone != allLists && !in.grid.phone {
		next = allLists
	}
	in.toggleAlone(next)
}
