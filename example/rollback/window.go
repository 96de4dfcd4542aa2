package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/match"
	"github.com/toki/toki/example/rollback/view"
)

// delayStep is what one press adds to the lag or the jitter, in ticks.
const delayStep = 3

// window is the ebiten.Game. It joins the devices, the match and the drawing.
type window struct {
	match  *match.Match
	view   view.View
	played bool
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

// tick acts on the controls that are down. A bot plays for the player until they use one of their own.
func (w *window) tick(held view.Controls) error {
	pressed := held &^ w.view.Held
	w.view.Held = held
	w.match.Adjust(delayStep*pressed.Axis(view.LessLag, view.MoreLag), delayStep*pressed.Axis(view.LessJitter, view.MoreJitter))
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
