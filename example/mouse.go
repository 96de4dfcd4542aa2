package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/view"
)

// mouse works the menus.
type mouse struct{ last arena.Vec }

func (m *mouse) read(in *arena.Input, screen view.Screen, menu *arena.Menu) {
	at := place(ebiten.CursorPosition())
	if at != m.last { // a mouse at rest leaves the menu to the keys
		in.Point = screen.ChoiceAt(menu, at)
	}
	m.last = at
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		press(in, screen.ChoiceAt(menu, at), menu)
	}
}

// press is a click or a tap. Beside a menu's lines it does nothing, so that the click which brings
// the window back does not end the pause. With no menu it goes on, as Enter does.
func press(in *arena.Input, choice arena.Choice, menu *arena.Menu) {
	if choice != "" || !menu.Open() {
		in.Point = choice
		in.Confirm = true
	}
}

func place(x, y int) arena.Vec { return arena.Vec{X: float64(x), Y: float64(y)} }
