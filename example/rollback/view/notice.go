package view

import (
	"image"
	"strings"

	"github.com/toki/toki/example/rollback/duel"
)

// The most that a notice can show, in letters.
const noticeColumns, noticeRows = duel.Width/letterWidth - 1, duel.Height / lineHeight

// Notice is a message for the player. One with no text is not drawn.
type Notice struct {
	Text    string
	Trouble bool
}

// drawNotice draws over the foot of a field.
func drawNotice(b brush, n Notice) {
	lines := wrap(n.Text)
	if len(lines) == 0 {
		return
	}
	face := teal
	if n.Trouble {
		face = wine
	}
	top := duel.Height - len(lines)*lineHeight - 6
	b.rect(image.Rect(0, top, duel.Width, duel.Height), face)
	for i, line := range lines {
		b.text(line, duel.Width/2, top+3+i*lineHeight, centre, white)
	}
}

// wrap breaks text into the lines of a notice, in the letters that the font has.
func wrap(text string) (lines []string) {
	text = strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, strings.Join(strings.Fields(text), " "))
	for text != "" && len(lines) < noticeRows {
		end := len(text)
		if end > noticeColumns {
			if end = strings.LastIndexByte(text[:noticeColumns+1], ' '); end < 0 {
				end = noticeColumns // a long path
			}
		}
		lines = append(lines, text[:end])
		text = strings.TrimSpace(text[end:])
	}
	return lines
}
