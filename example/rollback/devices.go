package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/rollback/view"
)

var keys = map[ebiten.Key]view.Controls{
	ebiten.KeyA: view.Left, ebiten.KeyArrowLeft: view.Left,
	ebiten.KeyD: view.Right, ebiten.KeyArrowRight: view.Right,
	ebiten.KeyW: view.Up, ebiten.KeyArrowUp: view.Up,
	ebiten.KeyS: view.Down, ebiten.KeyArrowDown: view.Down,
	ebiten.KeySpace: view.Dash,
	ebiten.KeyR:     view.Rewind,
	ebiten.KeyK:     view.Save, ebiten.KeyL: view.Load,
	ebiten.KeyX: view.Drop,
	ebiten.Key1: view.LessLag, ebiten.Key2: view.MoreLag,
	ebiten.Key3: view.LessJitter, ebiten.Key4: view.MoreJitter,
}

// readDevices returns the controls that a key, the mouse or a finger holds down.
func readDevices(layout view.Layout) (held view.Controls) {
	for key, control := range keys {
		if ebiten.IsKeyPressed(key) {
			held |= control
		}
	}
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		held |= layout.ControlsAt(image.Pt(ebiten.CursorPosition()))
	}
	for _, finger := range ebiten.AppendTouchIDs(nil) {
		held |= layout.ControlsAt(image.Pt(ebiten.TouchPosition(finger)))
	}
	return held
}
