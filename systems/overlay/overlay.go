// Package overlay shows what is live in a world beside an Ebitengine game: clocks, timers, tweens,
// cooldowns, states, coroutines, listeners and recent events. [Wrap] is all the set-up. [WrapWith] adds
// other keys, cooldowns from outside the world, a font, and a way in for a phone.
//
//	F1      show or hide
//	F2      freeze the game, or let it go on
//	F3      run one frame
//	F4      slow the game to 1/2, 1/4 or 1/10, or back
//	F6, F7  show only the previous or next tag
//	F8      find a tag by typing
//	F9      fold all the panels away, or bring them back
//	F10     show the next list alone
//
// The keys that it shows are also buttons, and a click or tap on a list's title shows that list alone.
// Hiding it ends the freeze and the slow-down.
package overlay

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"golang.org/x/image/font/opentype"
)

// Options is what a game can add to the inspector. Each field may be left out.
type Options struct {
	// Keys replaces some of the inspector's keys with others, as in {ebiten.KeyF1: ebiten.KeyBackquote}.
	Keys map[ebiten.Key]ebiten.Key

	// Watch lists cooldowns and stopwatches that are not in a component. It is called between frames, each
	// time that the inspector reads the world, and never while it is hidden or the world is nil.
	Watch func(w donburi.World, list *WatchList)

	// Font supplies the letters that the built-in font lacks: all but Latin, Greek and Cyrillic.
	// Letters are set one by one from the left, and one that neither font has is shown by its code.
	Font *opentype.Font

	// Toggle is called once a tick, and true does what F1 does. It is for a device with no keyboard.
	Toggle func() bool

	_ struct{}
}

// Wrap returns game with the inspector, to pass to ebiten.RunGame. The inspector draws at the window's
// resolution, so the game's own screen can be any size, and shrinks the game's picture to make room.
// The game's LayoutF and DrawFinalScreen are used if it has them. ebiten.ScreenSize includes the
// panels, so use the Bounds of the image that Draw is given.
//
// While the inspector is showing, world is called around each Update for the world to inspect. It may
// return another one at any time, or nil. While it is hidden, the inspector only checks for F1.
//
// Wrap panics if an argument is nil.
func Wrap(game ebiten.Game, world func() donburi.World) ebiten.Game {
	return WrapWith(game, world, Options{})
}

// WrapWith is [Wrap] with options. It also panics if Keys replaces a key that the inspector does not
// use, or leaves one key with two jobs.
func WrapWith(game ebiten.Game, world func() donburi.World, options Options) ebiten.Game {
	if game == nil || world == nil {
		panic("toki: overlay.Wrap was given nil; pass the game, and a function that returns its world")
	}
	return &overlay{game: game, world: world, options: options, keys: newKeymap(options.Keys), devices: realDevices()}
}

type overlay struct {
	game    ebiten.Game
	world   func() donburi.World
	options Options
	keys    keymap
	devices devices
	dock    dock

	// Both are nil while it is hidden.
	inspector *inspector
	painter   *painter
}

func (o *overlay) Update() error {
	asked := o.options.Toggle != nil && o.options.Toggle()
	typing := o.inspector != nil && o.inspector.finder != nil
	if asked || o.keys.pressed(&o.devices, ebiten.KeyF1, typing) {
		o.toggle()
	}
	if o.inspector == nil {
		return o.game.Update()
	}
	err := o.inspector.update(o.game, o.world, &o.devices)
	if o.inspector.dismissed {
		o.toggle()
	}
	return err
}

func (o *overlay) toggle() {
	if o.inspector == nil {
		o.inspector = newInspector(o.options, o.keys)
		o.painter = new(painter)
		return
	}
	stopListening(o.inspector.world)
	o.inspector = nil
	o.painter = nil
	o.dock.share = extent{}
}

func (o *overlay) Draw(screen *ebiten.Image) {
	o.game.Draw(o.dock.beginDraw(screen))
	if o.painter != nil {
		o.painter.touch(screen)
	}
}

func (o *overlay) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	offscreen = o.dock.gamesPart(offscreen)
	if drawer, ok := o.game.(ebiten.FinalScreenDrawer); ok {
		drawer.DrawFinalScreen(screen, offscreen, geoM)
	} else {
		ebiten.DefaultDrawFinalScreen(screen, offscreen, geoM)
	}
	if o.inspector == nil || screen.Bounds().Empty() {
		return
	}
	in := o.inspector
	in.gameToWindow = geoM
	in.setGrid(newGrid(screen.Bounds().Size(), o.dock.window, o.dock.game))
	pg := in.currentPage()
	o.painter.paint(screen, pg)
	o.dock.share = pg.grid.shareOf(pg.stage)
}

func (o *overlay) Layout(width, height int) (int, int) { return o.game.Layout(width, height) }

// LayoutF is the one that Ebitengine calls, so it does for a game without one what Ebitengine would.
func (o *overlay) LayoutF(width, height float64) (float64, float64) {
	var game extent
	if layouter, ok := o.game.(ebiten.LayoutFer); ok {
		game.width, game.height = layouter.LayoutF(width, height)
	} else {
		w, h := o.game.Layout(max(int(width), 1), max(int(height), 1))
		game = extent{float64(w), float64(h)}
	}
	screen := o.dock.layOut(extent{width, height}, game)
	return screen.width, screen.height
}
