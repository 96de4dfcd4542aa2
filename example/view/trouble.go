package view

import "image/color"

// drawTrouble draws a message above the keys. The log has the whole of one that is too long.
func (v *View) drawTrouble(message string) {
	lines := v.wrap(message, width-16)
	lines = lines[:min(len(lines), 4)]
	tall := float64(len(lines)*lineHeight + 6)
	top := height - keyBar - 4 - tall
	v.rect(0, top, width, tall, color.NRGBA{0x92, 0x26, 0x48, 0xff})
	for i, line := range lines {
		v.text(line, 8, top+3+float64(i*lineHeight), left, 1, white)
	}
}
