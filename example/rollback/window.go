package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/match"
	"github.com/toki/toki/example/rollback/quicksave"
	"github.com/toki/toki/example/rollback/view"
)

// delayStep is what one press adds to the lag or the jitter, in ticks.
const delayStep = 3

// window is the ebiten.Game. It joins the devices, the match and the drawing.
type window struct {
	match  *match.Match
	slot   quicksave.Slot
	view   view.View
	played bool

	noticeAge int  // in ticks
	asking    bool // the notice asks whether to replace a save
}

func newWindow(m *match.Match, slot quicksave.Slot) *window {
	w := &window{match: m, slot: slot}
	w.announceSave()
	return w
}

func runWindow(game ebiten.Game) error {
	size := view.Fit(16, 9).Size.Mul(2)
	ebiten.SetWindowTitle("Rollback")
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(int(duel.TPS))
	return ebiten.RunGame(game)
}

func (w *window) Update() error {
	w.played = true
	return w.tick(readDevices(w.view.Layout))
}

// tick acts on the controls that are down.
func (w *window) tick(held view.Controls) error {
	pressed := held &^ w.view.Held
	w.view.Held = held
	w.match.Adjust(delayStep*pressed.Axis(view.LessLag, view.MoreLag), delayStep*pressed.Axis(view.LessJitter, view.MoreJitter))
	w.ageNotice()
	switch {
	case pressed.Has(view.Save):
		w.save()
	case pressed.Has(view.Load):
		w.load()
		return nil // so that the saved frame is drawn
	case pressed.Has(view.Drop):
		if err := w.match.Drop(); err != nil {
			return err
		}
	}

	away := w.match.Away > 0
	if err := w.play(held); err != nil {
		return err
	}
	if away && w.match.Away == 0 {
		w.tell("Red rejoined at frame %d, from %d bytes of blue's.", w.match.Checked, w.match.Received)
	}
	return nil
}

// play runs one tick of the match. A bot plays for the player until they use a control of their own.
func (w *window) play(held view.Controls) error {
	if held.Has(view.Rewind) {
		return w.match.Rewind()
	}

	player := duel.Input{
		Move: image.Pt(held.Axis(view.Left, view.Right), held.Axis(view.Up, view.Down)),
		Dash: held.Has(view.Dash),
	}
	w.view.Joined = w.view.Joined || player != duel.Input{}
	inputs := w.match.Bots()
	if w.view.Joined {
		inputs[0] = player
	}
	return w.match.Play(inputs)
}

func (w *window) Draw(screen *ebiten.Image) { w.view.Draw(screen, w.match) }

func (w *window) Layout(width, height int) (int, int) {
	w.view.Layout = view.Fit(width, height)
	return w.view.Layout.Size.X, w.view.Layout.Size.Y
}
