package overlay

import (
	"fmt"
	"math"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Go Mono has Latin, Greek and Cyrillic letters, and needs no module that Ebitengine does not.
var builtInFont = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gomono.TTF)
	if err != nil {
		panic("toki: the overlay's font cannot be read: " + err.Error())
	}
	return f
})

// The size of a font, in cell widths to the em.
const (
	builtInEm = 1 / 0.6 // Go Mono's letters are 0.6 em wide
	extraEm   = 1.85    // a square letter, as of Chinese, all but fills two cells
)

// continued stands in each cell of a wide letter but the first.
const continued rune = -1

// alphabet knows which font has a letter, and how wide it is.
type alphabet struct {
	extra  *opentype.Font // the game's, or nil
	shapes map[rune]shape
}

// shape is zero for a letter that cannot be drawn.
type shape struct {
	font  *opentype.Font
	em    float64
	cells int
}

func newAlphabet(extra *opentype.Font) *alphabet {
	return &alphabet{extra: extra, shapes: map[rune]shape{}}
}

func (a *alphabet) shapeOf(r rune) shape {
	if r >= ' ' && r <= '~' {
		return shape{builtInFont(), builtInEm, 1}
	}
	s, known := a.shapes[r]
	if known {
		return s
	}
	s = measure(builtInFont(), builtInEm, r)
	if s.cells == 0 && a.extra != nil {
		s = measure(a.extra, extraEm, r)
	}
	a.shapes[r] = s
	return s
}

func measure(f *opentype.Font, em float64, r rune) shape {
	index, err := f.GlyphIndex(nil, r)
	if err != nil || index == 0 || !unicode.IsGraphic(r) {
		return shape{}
	}
	const pixelsPerEm = 100
	advance, err := f.GlyphAdvance(nil, index, fixed.I(pixelsPerEm), font.HintingNone)
	if err != nil || advance <= 0 {
		return shape{}
	}
	const overhang = 0.1 // of a cell, that is not worth another
	cells := math.Ceil(float64(advance.Round())/pixelsPerEm*em - overhang)
	return shape{f, em, max(int(cells), 1)}
}

// fit returns s as at most width cells. A letter that no font has is written as its code, so that
// two names in its script can still be told apart.
func (a *alphabet) fit(s string, width int) []rune {
	if width <= 0 {
		return nil
	}
	cells := make([]rune, 0, min(len(s), width))
	for _, r := range s {
		cells = a.appendLetter(cells, r)
		if len(cells) > width {
			end := width - 1
			for cells[end] == continued {
				end--
			}
			return append(cells[:end], '…')
		}
	}
	return cells
}

func (a *alphabet) appendLetter(cells []rune, r rune) []rune {
	width := a.shapeOf(r).cells
	if width == 0 {
		return append(cells, []rune(fmt.Sprintf("‹%X›", r))...)
	}
	cells = append(cells, r)
	for range width - 1 {
		cells = append(cells, continued)
	}
	return cells
}
