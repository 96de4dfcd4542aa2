package oracle_test

import (
	"testing"

	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

func TestABitmapFontIsShared(t *testing.T) {
	type labelData struct{ Face any }
	w := donburi.NewWorld()
	w.Create(donburi.NewComponentType[labelData](labelData{bitmapfont.Face}))
	if err := rewind.Check(w, 2, func(int) { bitmapfont.Face.GlyphAdvance('a') }); err != nil {
		t.Fatal(err)
	}
}
