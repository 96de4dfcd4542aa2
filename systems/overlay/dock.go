package overlay

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

type extent struct{ width, height float64 }

func (e extent) empty() bool { return e.width <= 0 || e.height <= 0 }

// dock shrinks the game's picture into the window's top left corner, so that the panels cover none of it.
//
// Scaling the picture as it is drawn would not do: Ebitengine works out the cursor's position from
// Layout, and the game's clicks would miss. So dock asks for a screen that goes on past the game's
// own, to the right and below, and hands the game the corner of it. The origin stays where it was,
// and so every position that the game reads is right.
type dock struct {
	share extent // of the window, from 0 to 1, that is left for the game; empty for all of it

	window extent // in device-independent pixels
	game   extent // what the game's Layout asked for
	screen extent // what Ebitengine was asked for

	drawn *ebiten.Image // what the game last drew on
	kept  *ebiten.Image // a copy of that, on its way to a new screen
}

// layOut returns the size of screen to ask Ebitengine for.
func (d *dock) layOut(window, game extent) extent {
	screen := game
	if !d.share.empty() && !window.empty() && !game.empty() {
		scale := min(d.share.width*window.width/game.width, d.share.height*window.height/game.height)
		screen = extent{max(fitsCard(window.width/scale), game.width), max(fitsCard(window.height/scale), game.height)}
	}
	if screen != d.screen && game == d.game {
		d.keepPicture()
	}
	d.drawn = nil // Ebitengine may now free it
	d.window = window
	d.game = game
	d.screen = screen
	return screen
}

// fitsCard cuts a length to the most that the graphics card allows an image.
func fitsCard(length float64) float64 {
	if limit := ebiten.MaxImageSize(); limit > 0 {
		return min(length, float64(limit))
	}
	return length
}

// keepPicture saves the picture of a game that draws only what changes. Ebitengine is about to
// replace the screen, and the game cannot tell, since its own size stays the same.
func (d *dock) keepPicture() {
	if ebiten.IsScreenClearedEveryFrame() || d.drawn == nil {
		return
	}
	d.kept = ebiten.NewImage(d.drawn.Bounds().Dx(), d.drawn.Bounds().Dy())
	d.kept.DrawImage(d.drawn, nil)
}

// beginDraw returns the image for the game to draw on.
func (d *dock) beginDraw(screen *ebiten.Image) *ebiten.Image {
	d.drawn = d.gamesPart(screen)
	if d.kept != nil {
		d.drawn.DrawImage(d.kept, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		d.kept = nil
	}
	return d.drawn
}

func (d *dock) gamesPart(screen *ebiten.Image) *ebiten.Image {
	if d.screen == d.game {
		return screen
	}
	part := image.Rect(0, 0, int(math.Ceil(d.game.width)), int(math.Ceil(d.game.height)))
	return screen.SubImage(part).(*ebiten.Image)
}
