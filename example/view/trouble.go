package view

import "image/color"

// drawTrouble draws a message clear of the controls. The log has the whole of one that is too long.
func (v *View) drawTrouble(message string, menuOpen bool) {
	margin, bottom := 0.0, v.screen.Height-keyRow-4
	switch {
	case v.screen.Touch && menuOpen:
		bottom = v.screen.Height
	case v.screen.Touch && v.screen.upright():
		bottom = v.screen.Height - 136 // above the thumbs
	case v.screen.Touch:
		margin = 130 // between them
	case v.screen.upright():
		bottom -= keyRow
	}
	width := v.screen.Width - 2*margin
	lines := v.wrap(message, width-16)
	lines = lines[:min(len(lines), 5)]
	tall := float64(len(lines)*lineHeight + 6)
	top := bottom - tall
	v.rect(margin, top, width, tall, color.NRGBA{0x92, 0x26, 0x48, 0xff})
	for i, line := range lines {
		v.text(line, margin+8, top+3+float64(i*lineHeight), left, 1, white)
	}
}
