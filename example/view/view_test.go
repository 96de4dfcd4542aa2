package view

import (
	"strings"
	"testing"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/example/art"
)

func TestEveryLetterIsARectangleThatFitsALine(t *testing.T) {
	for r, picture := range letters {
		rows := strings.Fields(picture)
		if len(rows)+2 > lineHeight || len(strings.Join(rows, "")) != len(rows)*len(rows[0]) {
			t.Errorf("%q is %q", r, picture)
		}
	}
}

func TestWrapKeepsEveryLetterWithinTheWidth(t *testing.T) {
	v := &View{font: newFont()}
	message := "The save cannot be read.\nopen /" + strings.Repeat("длинный", 30) + ": permission denied"
	lines := v.wrap(message, LongSide/2)
	for _, line := range lines {
		if v.width(line) > LongSide/2 {
			t.Errorf("%q is too wide", line)
		}
	}
	if got := strings.Join(lines, ""); got != strings.ReplaceAll(message, "\n", "") {
		t.Errorf("the lines are %q", lines)
	}
}

func TestTheChestsCountdownIsAboveTheHeroAnywhere(t *testing.T) {
	for _, state := range art.Hero.Sheet.States {
		for _, cel := range state.Cels {
			top := arena.Floor.Min.Y + art.Hero.Sheet.Cels[cel.Index].Offset.Y - art.Hero.Anchor.Y
			if top < countdownTop+lineHeight {
				t.Errorf("in %s the hero reaches up to %d", state.Name, top)
			}
		}
	}
}

var phones = [][2]int{{390, 844}, {844, 390}, {360, 640}, {640, 360}}

func TestOnAPhoneLettersAndTargetsAreLargeEnough(t *testing.T) {
	for _, size := range phones {
		s := Screen{Touch: true}
		s.Fit(size[0], size[1])
		scale := min(float64(size[0])/s.Width, float64(size[1])/s.Height)
		if capital := 6 * scale; capital < 8 {
			t.Errorf("at %v a capital is %.1f points tall", size, capital)
		}
		if row := float64(s.rowHeight()) * scale; row < 40 {
			t.Errorf("at %v a menu's line is %.1f points tall", size, row)
		}
	}
}

func TestNoTwoTouchControlsShareAPlace(t *testing.T) {
	for _, size := range phones {
		var s Screen
		s.Fit(size[0], size[1])
		pad := s.Pad()
		for i := range int(s.Width * s.Height) {
			p := arena.Vec{X: float64(i % int(s.Width)), Y: float64(i / int(s.Width))}
			covering := 0
			for _, b := range []Button{pad.Stick, pad.Sword, pad.Dash, pad.Slow, pad.Pause} {
				if b.Covers(p) {
					covering++
				}
			}
			if covering > 1 {
				t.Fatalf("at %v, %v is on %d controls", size, p, covering)
			}
		}
	}
}
