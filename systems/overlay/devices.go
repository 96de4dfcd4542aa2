package overlay

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// devices is all the input that the overlay reads. Tests replace it, since they have no window.
type devices struct {
	pressed func(ebiten.Key) bool // went down in this tick
	held    func(appendTo []ebiten.Key) []ebiten.Key
	typed   func(appendTo []rune) []rune
	press   func() (press, bool) // a click or touch that began in this tick
	changed func() bool          // any key, button or finger went down or up in this tick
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
		changed: inputChanged,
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

func inputChanged() bool {
	for b := range ebiten.MouseButtonMax + 1 {
		if inpututil.IsMouseButtonJustPressed(b) || inpututil.IsMouseButtonJustReleased(b) {
			return true
		}
	}
	wheelX, wheelY := ebiten.Wheel()
	keys := inpututil.AppendJustReleasedKeys(inpututil.AppendJustPressedKeys(nil))
	touches := inpututil.AppendJustReleasedTouchIDs(inpututil.AppendJustPressedTouchIDs(nil))
	return len(keys) > 0 || len(touches) > 0 || len(ebiten.AppendInputChars(nil)) > 0 ||
		wheelX != 0 || wheelY != 0 || slices.ContainsFunc(ebiten.AppendGamepadIDs(nil), gamepadChanged)
}

func gamepadChanged(id ebiten.GamepadID) bool {
	buttons := inpututil.AppendJustPressedGamepadButtons(id, nil)
	standard := inpututil.AppendJustPressedStandardGamepadButtons(id, nil)
	return len(inpututil.AppendJustReleasedGamepadButtons(id, buttons)) > 0 ||
		len(inpututil.AppendJustReleasedStandardGamepadButtons(id, standard)) > 0
}
