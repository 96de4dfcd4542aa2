package main

import (
	"fmt"

	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/view"
)

// How long a notice stays, in ticks. They are counted outside the worlds, which go back and are replaced.
const newsTicks, troubleTicks = 4 * int(duel.TPS), 10 * int(duel.TPS)

func (w *window) tell(format string, args ...any) {
	w.show(view.Notice{Text: fmt.Sprintf(format, args...)})
}

func (w *window) warn(format string, args ...any) {
	w.show(view.Notice{Text: fmt.Sprintf(format, args...), Trouble: true})
}

func (w *window) show(n view.Notice) { w.view.Notice, w.noticeAge, w.asking = n, 0, false }

func (w *window) ageNotice() {
	w.noticeAge++
	if w.noticeAge > troubleTicks || w.noticeAge > newsTicks && !w.view.Notice.Trouble {
		w.show(view.Notice{})
	}
}
