package overlay

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// devices is all the input that the overlay reads. Tests replace it, since they have no window.
type devices struct {
	pressed func(ebiten.Key) bool // went down in this tick
	held    func(appendTo []ebiten.Key) []ebiten.Key
	typed   func(appendTo []rune) []rune
	press   func() (press, bool) // a click or touch that began in this tick
}

// press is a mouse button or a finger.
type press struct {
	x, y float64     // where it began, on the game's screen
	down func() bool // whether it still is
}

func realDevices() devices {
	return devices{
		pressed: inpututil.IsKeyJustPressed,
		held:    inpututil.AppendPressedKeys,
		typed:   ebiten.AppendInputChars,
		press:   newPress,
	}
}

func newPress() (press, bool) {
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		x, y := ebiten.CursorPositionF()
		return press{x, y, func() bool { return ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) }}, true
	}
	if touches := inpututil.AppendJustPressedTouchIDs(nil); len(touches) > 0 {
		x, y := ebiten.TouchPositionF(touches[0])
		return press{x, y, func() bool { return inpututil.TouchPressDuration(touches[0]) > 0 }}, true
	}
	return press{}, false
}
