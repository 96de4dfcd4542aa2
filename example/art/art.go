// Package art holds the example's sprite sheets. They are drawn by the program in gen, and are in
// the format that Aseprite exports, so a sheet of your own can take the place of any of them.
//
// Figures face right and carry their own shadows.
package art

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"image/png"

	"github.com/toki/toki/components/aseprite"
)

//go:generate go run ./gen

//go:embed sheets
var files embed.FS

// Sprite is a sheet with its image. Draw a cel at the entity's position + Offset - Anchor.
type Sprite struct {
	Sheet  *aseprite.Sheet
	Image  image.Image
	Anchor image.Point // the feet, in the untrimmed sprite; mirror about its X
}

var (
	// Hero has idle, walk (with two step events), swing (with a combo window), dash, hurt, die and
	// backswing. The slice "hit" is the blade's arc in both swings, and so also a window.
	Hero = load("hero", 32, 32)
	// Slime has spawn, walk, hurt and die. The slice "body" is where it can be struck.
	Slime = load("slime", 16, 24)
	// Bat has the same states and slice as Slime. Its anchor is its shadow, some 12 pixels below its body.
	Bat = load("bat", 16, 28)
	// Chest has closed, ready and open.
	Chest = load("chest", 16, 30)
	// Coin has spin.
	Coin = load("coin", 8, 14)
	// Torch has burn. It hangs on a wall, by the foot of its handle.
	Torch = load("torch", 8, 22)
	// Tiles has the 16x16 stills floor, floor-split, floor-cracked, floor-mossy, wall-face, wall-top,
	// heart-full and heart-empty. Its anchor is the top left corner.
	Tiles = load("tiles", 0, 0)
)

// Still returns the index in Sheet.Cels of a state's first picture. It panics if there is no such state.
func (s *Sprite) Still(state string) int {
	for _, st := range s.Sheet.States {
		if st.Name == state {
			return st.Cels[0].Index
		}
	}
	panic(fmt.Sprintf("art: %s has no tag %q", s.Sheet.Image, state))
}

func load(name string, anchorX, anchorY int) *Sprite {
	must := func(err error) {
		if err != nil {
			panic(fmt.Sprintf("art: %s: %v", name, err))
		}
	}
	open := func(file string) *bytes.Reader {
		data, err := files.ReadFile("sheets/" + file)
		must(err)
		return bytes.NewReader(data)
	}
	sheet, err := aseprite.Decode(open(name + ".json"))
	must(err)
	img, err := png.Decode(open(sheet.Image))
	must(err)
	return &Sprite{Sheet: sheet, Image: img, Anchor: image.Pt(anchorX, anchorY)}
}
