package view

import (
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

const lineHeight = 9

// Where a text's x is along it.
const left, centre, right = 0, 0.5, 1

// newFont draws each letter in white with a dark outline, so that it reads on any ground.
func newFont() map[rune]*ebiten.Image {
	font := map[rune]*ebiten.Image{}
	for r, picture := range letters {
		rows := strings.Fields(picture)
		img := image.NewNRGBA(image.Rect(0, 0, len(rows[0])+2, lineHeight))
		for y, row := range rows {
			for x := range row {
				if row[x] != '#' {
					continue
				}
				for i := range 9 {
					if img.NRGBAAt(x+i%3, y+i/3).A == 0 {
						img.Set(x+i%3, y+i/3, ink)
					}
				}
				img.Set(x+1, y+1, color.White)
			}
		}
		font[r] = ebiten.NewImageFromImage(img)
	}
	return font
}

func (v *View) letter(r rune) *ebiten.Image {
	if img, ok := v.font[r]; ok {
		return img
	}
	return v.font['?']
}

// Neighbours share a column of outline.
func advance(letter *ebiten.Image) float64 { return float64(letter.Bounds().Dx() - 1) }

func (v *View) width(s string) (width float64) {
	for _, r := range strings.ToUpper(s) {
		width += advance(v.letter(r))
	}
	return width
}

// text draws s with its top at y, and returns the x of its end.
func (v *View) text(s string, x, y, align, size float64, c color.Color) float64 {
	x -= align * size * v.width(s)
	for _, r := range strings.ToUpper(s) {
		letter := v.letter(r)
		v.stretch(letter, x, y, size, size, c)
		x += size * advance(letter)
	}
	return x
}

// wrap breaks s into lines no wider than width: at spaces, or anywhere in a word that is too long.
func (v *View) wrap(s string, width float64) (lines []string) {
	for paragraph := range strings.SplitSeq(s, "\n") {
		line := ""
		for _, r := range paragraph {
			if v.width(line+string(r)) > width {
				end := strings.LastIndexByte(line, ' ') + 1
				if end == 0 {
					end = len(line)
				}
				lines, line = append(lines, line[:end]), line[end:]
			}
			line += string(r)
		}
		lines = append(lines, line)
	}
	return lines
}
