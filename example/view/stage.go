package view

import "github.com/toki/toki/example/arena"

// drawStage draws the opening's darkness, bars and words.
func (v *View) drawStage(a *arena.Arena) {
	const bar = 30
	width, height := v.screen.Width, v.screen.Height
	s := a.Stage
	if s.Dark > 0 {
		v.rect(0, 0, width, height, fade(ink, s.Dark))
	}
	v.rect(0, bar*(s.Bars-1), width, bar, ink)
	v.rect(0, height-bar*s.Bars, width, bar, ink)
	if s.Fighting {
		return
	}
	v.text(Title, width/2, 104-8*s.Title, centre, 4, fade(gold, s.Title))
	v.text(s.Caption[:s.Typed], (width-v.width(s.Caption))/2, height-19, left, 1, white)
	skip := "Enter to skip"
	if v.screen.Touch {
		skip = "Tap to skip"
	}
	v.text(skip, width-8, 11, right, 1, steel)
}
