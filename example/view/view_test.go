package view

import (
	"strings"
	"testing"

	"github.com/toki/toki/example/arena"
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
	lines := v.wrap(message, arena.ViewWidth/2)
	for _, line := range lines {
		if v.width(line) > arena.ViewWidth/2 {
			t.Errorf("%q is too wide", line)
		}
	}
	if got := strings.Join(lines, ""); got != strings.ReplaceAll(message, "\n", "") {
		t.Errorf("the lines are %q", lines)
	}
}
