// Package overlay draws what is live in a world over an Ebitengine game: clocks, timers, states,
// coroutines, listeners and recent events. [Wrap] is all the set-up.
//
//	F1      show or hide
//	F2      freeze the game, or let it go on
//	F3      run one frame
//	F4      slow game time to 1/2, 1/4 or 1/10, or back
//	F6, F7  show only the previous or next tag
//
// Hiding it ends the freeze and the slow-down.
package overlay

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"
)

// Wrap returns game with the inspector over it, to pass to ebiten.RunGame. It draws at the window's
// resolution, so the game's own screen can be any size. The game's LayoutF and DrawFinalScreen are
// used if it has them.
//
// While the inspector is showing, world is called around each Update for the world to inspect. It may
// return another one at any time, or nil. While it is hidden, the inspector only checks for F1.
//
// Wrap panics if an argument is nil.
func Wrap(game ebiten.Game, world func() donburi.World) ebiten.Game {
	if game == nil || world == nil {
		panic("toki: overlay.Wrap was given nil; pass the game, and a function that returns its world")
	}
	return &overlay{game: game, world: world, pressed: inpututil.IsKeyJustPressed}
}

type overlay struct {
	game    ebiten.Game
	world   func() donburi.World
	pressed func(ebiten.Key) bool

	inspector    *inspector // nil while hidden
	painter      *painter
	outsideWidth float64
}

func (o *overlay) Update() error {
	if o.pressed(ebiten.KeyF1) {
		o.toggle()
	}
	if o.inspector == nil {
		return o.game.Update()
	}
	return o.inspector.update(o.game, o.world, o.pressed)
}

func (o *overlay) toggle() {
	if o.inspector == nil {
		o.inspector, o.painter = newInspector(), new(painter)
		return
	}
	o.inspector.close()
	o.inspector, o.painter = nil, nil
}

func (o *overlay) Draw(screen *ebiten.Image) {
	o.game.Draw(screen)
	if o.painter != nil {
		o.painter.touch(screen)
	}
}

func (o *overlay) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	if drawer, ok := o.game.(ebiten.FinalScreenDrawer); ok {
		drawer.DrawFinalScreen(screen, offscreen, geoM)
	} else {
		ebiten.DefaultDrawFinalScreen(screen, offscreen, geoM)
	}
	if o.painter != nil {
		o.painter.paint(screen, o.outsideWidth, o.inspector)
	}
}

func (o *overlay) Layout(width, height int) (int, int) { return o.game.Layout(width, height) }

// LayoutF is the one that Ebitengine calls, so it does for a game without one what Ebitengine would.
func (o *overlay) LayoutF(width, height float64) (float64, float64) {
	o.outsideWidth = width
	if game, ok := o.game.(ebiten.LayoutFer); ok {
		return game.LayoutF(width, height)
	}
	w, h := o.game.Layout(max(int(width), 1), max(int(height), 1))
	return float64(w), float64(h)
}
