package view

import (
	"slices"
	"strings"
	"testing"
)

func TestANoticeFitsItsField(t *testing.T) {
	full := strings.Repeat("x", noticeColumns)
	for text, want := range map[string][]string{
		"":                        nil,
		"two\nerrors in café":     {"two errors in caf?"},
		full + " y":               {full, "y"},
		"open " + full + "yz":     {"open", full, "yz"},
		strings.Repeat(full, 100): slices.Repeat([]string{full}, noticeRows),
	} {
		if got := wrap(text); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
