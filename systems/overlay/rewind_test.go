package overlay_test

import (
	"fmt"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/colorm"
	game "github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

// It is here so that the tests of package rewind need no Ebitengine.
func TestEbitenginesPlainDataGoesBackInACheckpoint(t *testing.T) {
	type spriteData struct {
		Image   *ebiten.Image
		Options *ebiten.DrawImageOptions
		Place   *ebiten.GeoM
		Fade    *ebiten.ColorScale
		Tint    *colorm.ColorM
		Corner  *ebiten.Vertex
	}
	g := game.New(t)
	_, s := game.Put(g, donburi.NewComponentType[spriteData](), spriteData{
		ebiten.NewImage(4, 4), new(ebiten.DrawImageOptions), new(ebiten.GeoM), new(ebiten.ColorScale), new(colorm.ColorM), new(ebiten.Vertex),
	})
	game.Must(t, rewind.Check(g.W, 3, func(int) {
		s.Options.GeoM.Translate(1, 0)
		s.Place.Translate(1, 0)
		s.Fade.SetA(s.Fade.A() + 1)
		s.Tint.Translate(1, 0, 0, 0)
		s.Corner.DstX++
	}))
	game.Equal(t, "what three frames did", fmt.Sprint(s.Options.GeoM.Element(0, 2), s.Place.Element(0, 2), s.Fade.A(), s.Tint.Element(0, 4), s.Corner.DstX), "3 3 4 3 3")
}
