package main

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/toki/toki/example/arena"
)

func readKeys() arena.Input {
	pressed := func(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, inpututil.IsKeyJustPressed) }
	held := func(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, ebiten.IsKeyPressed) }
	push := func(keys ...ebiten.Key) float64 {
		if held(keys...) {
			return 1
		}
		return 0
	}
	return arena.Input{
		Move: arena.Vec{
			X: push(ebiten.KeyD, ebiten.KeyArrowRight) - push(ebiten.KeyA, ebiten.KeyArrowLeft),
			Y: push(ebiten.KeyS, ebiten.KeyArrowDown) - push(ebiten.KeyW, ebiten.KeyArrowUp),
		},
		Swing:   held(ebiten.KeyJ, ebiten.KeyZ, ebiten.KeySpace),
		Strike:  pressed(ebiten.KeyJ, ebiten.KeyZ, ebiten.KeySpace),
		Dash:    pressed(ebiten.KeyK, ebiten.KeyX),
		Slow:    pressed(ebiten.KeyL, ebiten.KeyC),
		Pause:   pressed(ebiten.KeyEscape, ebiten.KeyP),
		Up:      pressed(ebiten.KeyW, ebiten.KeyArrowUp),
		Down:    pressed(ebiten.KeyS, ebiten.KeyArrowDown),
		Confirm: pressed(ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeyJ, ebiten.KeyZ, ebiten.KeySpace),
	}
}
