package view

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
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
		v.cel(body.Sprite, body.Anim.Cel(), f.pos, body.FacesLeft, tint(a, body))
		if f.entry.HasComponent(arena.Monster) {
			if m := arena.Monster.Get(f.entry); m.Poised && m.Health > 0 {
				v.text("!", f.pos.X, f.pos.Y-30, centre, 1, red)
			}
		}
	}
	v.drawChestLabel(a.Chest, "")
	v.drawChestLabel(a.Gift, "Daily gift")
}

func tint(a *arena.Arena, body *arena.BodyData) (t ebiten.ColorScale) {
	if body == a.Gift.Body && a.Gift.Remaining() == 0 {
		t.Scale(0.9, 0.75, 2.2, 1) // violet, to tell it from the other chest
	}
	bright := float32(1 + 3*body.Flash)
	t.Scale(bright, bright, bright, 1)
	t.ScaleAlpha(float32(1 - body.Faded))
	return t
}

// countdownTop is on the wall above the chests, higher in the room than the hero can reach.
const countdownTop = 33

func (v *View) drawChestLabel(c *arena.Chest, whenFull string) {
	at := arena.Vec{X: c.Body.Pos.X, Y: countdownTop}.Sub(v.camera)
	if left := c.Remaining(); left > 0 {
		v.text(clockFace(left), at.X, at.Y, centre, 1, white)
	} else {
		v.text(whenFull, at.X, at.Y, centre, 1, violet)
	}
}

// clockFace rounds up, so that a countdown never reads 0:00 while it runs.
func clockFace(d time.Duration) string {
	s := int((d + time.Second - 1) / time.Second)
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}
