package overlay_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	"github.com/toki/toki/systems/overlay"
	"golang.org/x/image/font/opentype"
)

func TestTheGamesFontSuppliesTheMissingLetters(t *testing.T) {
	font, err := opentype.Parse(fonts.MPlus1pRegular_ttf)
	if err != nil {
		t.Fatal(err)
	}
	r := newRigWith(t, overlay.Options{Font: font})
	for _, tag := range []string{"敵の出現", "бомба", "💣", strings.Repeat("味方", 40), "x" + strings.Repeat("味方", 40)} {
		r.every(tag, tick)
	}
	r.press(ebiten.KeyF1)
	// A Japanese letter takes two cells, so the first name is three wider than the second.
	r.shows(`敵の出現 {16}[=_]`, `бомба {19}[=_]`, "‹1F4A3›", ` [味方]+…`, ` x[味方]+…`)
	for width := 100; width < 1000; width += 7 {
		overlay.Screen(t, r.wrapped, width, 540)
	}
	r.find("出")
	r.shows("tag: 敵の出現", "Timers 1 ")
}
