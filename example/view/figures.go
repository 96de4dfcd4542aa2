package view

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/arena"
	"github.com/yohamta/donburi"
)

type figure struct {
	entry *donburi.Entry
	pos   arena.Vec
}

// drawFigures draws every body from the back to the front, at the cel that its state table is on.
func (v *View) drawFigures(a *arena.Arena) {
	v.figures = v.figures[:0]
	for e := range arena.Body.Iter(a.World) {
		v.figures = append(v.figures, figure{e, arena.Body.Get(e).Drawn().Sub(v.camera)})
	}
	slices.SortStableFunc(v.figures, func(a, b figure) int { return cmp.Compare(a.pos.Y, b.pos.Y) })

	for _, f := range v.figures {
		body := arena.Body.Get(f.entry)
		var tint color.Color = color.White
		if blinking(a, f.entry) {
			tint = fade(white, 0.35)
		}
		v.cel(body.Sprite, components.StateEvents.Get(f.entry).Cel(), f.pos, body.FacesLeft, tint)
		if f.entry.HasComponent(arena.Monster) {
			if m := arena.Monster.Get(f.entry); m.Poised && m.Health > 0 {
				v.text("!", f.pos.X, f.pos.Y-30, centre, 1, red)
			}
		}
	}
	v.drawChestLabel(a.Chest)
}

func blinking(a *arena.Arena, e *donburi.Entry) bool {
	var left time.Duration
	switch {
	case e.HasComponent(arena.Coin):
		left = components.Timer.Get(e).Remaining()
	case arena.Body.Get(e) == a.Hero.Body && a.Hero.Alive():
		left = a.Hero.Grace.Remaining(a.Action)
	}
	return left < 2*time.Second && left/(90*time.Millisecond)%2 == 1
}

// countdownTop is on the wall above the chest, higher in the room than the hero can reach.
const countdownTop = 33

func (v *View) drawChestLabel(c *arena.Chest) {
	if left := c.Remaining(); left > 0 {
		at := arena.Vec{X: c.Body.Pos.X, Y: countdownTop}.Sub(v.camera)
		v.text(minutes(left), at.X, at.Y, centre, 1, white)
	}
}

// minutes rounds up, so that a countdown never reads 0:00 while it runs.
func minutes(d time.Duration) string {
	s := int((d + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}
