package main

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/view"
)

// deadZone is how far from the middle of the stick a thumb can rest without moving the hero.
const deadZone = 6

// fingers works the touch controls and the menus.
type fingers struct {
	steering bool
	thumb    ebiten.TouchID // it keeps the stick until it is lifted, however far it slides
}

func (f *fingers) read(in *arena.Input, screen view.Screen, menu *arena.Menu) {
	pad := screen.Pad()
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		at := place(ebiten.TouchPosition(id))
		switch {
		case pad.Pause.Covers(at) && !menu.Open():
			in.Pause = true
			continue
		case pad.Stick.Covers(at):
			f.steering = true
			f.thumb = id
		case pad.Sword.Covers(at):
			in.Strike = true
		case pad.Dash.Covers(at):
			in.Dash = true
		case pad.Slow.Covers(at):
			in.Slow = true
		}
		press(in, screen.ChoiceAt(menu, at), menu)
	}

	down := ebiten.AppendTouchIDs(nil)
	f.steering = f.steering && slices.Contains(down, f.thumb)
	for _, id := range down {
		at := place(ebiten.TouchPosition(id))
		switch {
		case f.steering && id == f.thumb:
			if at.Distance(pad.Stick.Centre) > deadZone {
				in.Move = at.Sub(pad.Stick.Centre).Normalized()
			}
		case pad.Sword.Covers(at):
			in.Swing = true
		}
	}
}

// tapped reports whether a finger has just come down on b.
func tapped(b view.Button) bool {
	return slices.ContainsFunc(inpututil.AppendJustPressedTouchIDs(nil), func(id ebiten.TouchID) bool {
		return b.Covers(place(ebiten.TouchPosition(id)))
	})
}
