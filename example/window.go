package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/view"
)

// window is the ebiten.Game. It joins the devices, the rules and the drawing.
type window struct {
	session *session
	view    *view.View
	screen  view.Screen

	mouse   mouse
	fingers fingers
	focused bool // in the last frame
}

func newWindow(s *session) *window {
	w := &window{session: s, screen: view.Screen{Touch: hasTouchScreen()}}
	w.screen.Fit(view.LongSide, view.ShortSide)
	return w
}

func runWindow(game ebiten.Game) error {
	ebiten.SetWindowSize(2*view.LongSide, 2*view.ShortSide)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(game)
}

func (w *window) Update() error {
	in := w.readInput()
	hidden, focused := pageWasHidden(), ebiten.IsFocused()
	in.Away = hidden || w.focused && !focused
	if hidden || focused && !w.focused {
		w.session.comeBack()
	}
	w.focused = focused
	if !w.session.update(in) {
		return ebiten.Termination
	}
	return nil
}

// readInput turns all the devices into one Input. The screen shows the controls that were used last.
func (w *window) readInput() arena.Input {
	in := readKeys()
	if in != (arena.Input{}) {
		w.screen.Touch = false
	}
	if len(ebiten.AppendTouchIDs(nil)) > 0 {
		w.screen.Touch = true
	}
	menu := &w.session.arena.Menu
	w.mouse.read(&in, w.screen, menu)
	w.fingers.read(&in, w.screen, menu)
	return in
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.view == nil {
		w.view = view.New()
	}
	w.view.Draw(screen, w.screen, w.session.arena, w.session.notice())
}

func (w *window) Layout(width, height int) (int, int) {
	w.screen.Fit(width, height)
	return int(w.screen.Width), int(w.screen.Height)
}
