// Package view draws an arena. It only reads: no rule of the game is here.
package view

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/art"
)

// Title is the game's name.
const Title = "Cellar Watch"

// View holds the pictures, which outlive any one arena.
type View struct {
	sheets map[*art.Sprite]*ebiten.Image
	font   map[rune]*ebiten.Image
	discs  map[float64]*ebiten.Image // by radius

	pixel, room, glow, vignette *ebiten.Image

	target  *ebiten.Image
	screen  Screen
	camera  arena.Vec
	figures []figure
}

// New makes the pictures.
func New() *View {
	v := &View{sheets: map[*art.Sprite]*ebiten.Image{}, font: newFont(), pixel: ebiten.NewImage(1, 1)}
	v.discs = map[float64]*ebiten.Image{}
	v.pixel.Fill(color.White)
	v.glow = radial(120, 120, func(r float64) float64 { return (1 - r) * (1 - r) })
	v.vignette = radial(LongSide, ShortSide, func(r float64) float64 { return r * r * r })
	v.room = v.paintRoom()
	return v
}

// Draw draws a frame, and over it a message for the player if there is one.
func (v *View) Draw(target *ebiten.Image, screen Screen, a *arena.Arena, trouble string) {
	v.target = target
	v.screen = screen
	corner := a.Camera.Corner(screen.Width, screen.Height)
	v.camera = arena.Vec{X: math.Round(corner.X), Y: math.Round(corner.Y)}

	v.drawRoom(a)
	v.drawFigures(a)
	v.drawEffects(a)
	v.drawMood(a)
	if a.Stage.Fighting {
		v.drawHUD(a)
		v.drawControls(a)
	}
	v.drawStage(a)
	if a.Menu.Open() {
		v.drawMenu(a)
	} else if a.Waiting {
		v.drawHelp()
	}
	if trouble != "" {
		v.drawTrouble(trouble, a.Menu.Open())
	}
}

func (v *View) drawControls(a *arena.Arena) {
	switch {
	case !v.screen.Touch:
		v.drawKeys(a)
	case !a.Menu.Open():
		v.drawPad(a)
	}
}
