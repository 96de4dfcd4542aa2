package overlay

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"
	"time"

	"github.com/toki/toki/systems"
)

// note is a row that says more about the one above it.
type note struct {
	words  string
	colour color.NRGBA
	left   time.Duration // shown unless it is 0
	indent int           // of the row above
}

func (n note) write(l *line) {
	if n.left > 0 {
		l.right(duration(n.left), 7, n.colour)
	}
	l.from += n.indent + 2
	l.left(n.words, n.colour)
}

func clockNotes(c systems.ClockInfo) []note {
	if c.Scalings == 0 {
		return nil
	}
	words := "ScaleFor " + factor(c.ScaledBy)
	if c.Scalings > 1 {
		words = fmt.Sprint(c.Scalings, " ", words)
	}
	return []note{{words: words, colour: amber, left: c.ScaledFor, indent: 2 * min(c.Depth, maxDepth)}}
}

func timerNotes(t systems.TimerInfo) []note {
	if t.NextDate.IsZero() {
		return nil
	}
	return []note{{words: t.NextDate.Format("next Mon 2 Jan 2006 15:04 MST"), colour: dim}}
}

func stateNotes(st systems.StateInfo) (notes []note) {
	if st.Via != nil {
		notes = append(notes, note{words: transition(st.Via), colour: dim})
	}
	for _, r := range st.Requests {
		notes = append(notes, note{words: "request " + r.Name + " waits", colour: green, left: r.Remaining})
	}
	return notes
}

// transition gives a transition's index, the state that it left, and its conditions.
func transition(t *systems.TransitionInfo) string {
	words := []string{fmt.Sprintf("[%d] from %s", t.Index, cmp.Or(t.From, unnamed))}
	if t.Request != "" {
		words = append(words, "on "+t.Request)
	}
	if t.During != "" {
		words = append(words, "during "+t.During)
	}
	if t.AtEnd {
		words = append(words, "at end")
	}
	if t.When {
		words = append(words, "by When")
	}
	return strings.Join(words, " ")
}
