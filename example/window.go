package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/view"
)

// window is the ebiten.Game. It joins the keys, the rules and the drawing.
type window struct {
	session *session
	view    *view.View
}

func runWindow(game ebiten.Game) error {
	ebiten.SetWindowTitle(view.Title)
	ebiten.SetWindowSize(2*arena.ViewWidth, 2*arena.ViewHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(game)
}

func (w *window) Update() error {
	if !w.session.update(readKeys()) {
		return ebiten.Termination
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.view == nil {
		w.view = view.New()
	}
	w.view.Draw(screen, w.session.arena, w.session.notice())
}

func (*window) Layout(int, int) (int, int) { return arena.ViewWidth, arena.ViewHeight }
