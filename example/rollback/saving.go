package main

import (
	"errors"

	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/quicksave"
)

// doubleTap is how soon, in ticks, a second press is a slip and not an answer.
const doubleTap = int(duel.TPS) / 2

// announceSave tells of a save from an earlier run.
func (w *window) announceSave() {
	switch frame, err := w.savedFrame(); {
	case err == nil:
		w.tell("There is a quick-save of frame %d.", frame)
	case !errors.Is(err, quicksave.ErrEmpty):
		w.warn("The quick-save cannot be read: %v.", err)
	}
}

// save asks before it replaces a save that it cannot read, which a newer game might.
func (w *window) save() {
	confirmed := w.asking && w.noticeAge > doubleTap
	if _, err := w.savedFrame(); err != nil && !errors.Is(err, quicksave.ErrEmpty) && !confirmed {
		w.warn("Not saved. Save again to replace the old quick-save, which cannot be read: %v.", err)
		w.asking = true
		return
	}
	data, err := w.match.Save()
	if err == nil {
		err = w.slot.Write(data)
	}
	if err != nil {
		w.warn("Not saved: %v.", err)
		return
	}
	w.tell("Saved frame %d.", w.match.Sides[0].Peer.Frame())
}

func (w *window) load() {
	data, err := w.slot.Read()
	if err == nil {
		err = w.match.Load(data)
	}
	if err != nil {
		w.warn("The quick-save was not loaded: %v.", err)
		return
	}
	w.tell("Loaded frame %d.", w.match.Checked)
}

// savedFrame tries the save in a world of its own.
func (w *window) savedFrame() (int, error) {
	data, err := w.slot.Read()
	if err != nil {
		return 0, err
	}
	game, err := duel.Load(data)
	if err != nil {
		return 0, err
	}
	frame := game.Frame()
	return frame, game.Shutdown()
}
