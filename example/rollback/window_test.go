package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/toki/toki/example/rollback/match"
	"github.com/toki/toki/example/rollback/quicksave"
	"github.com/toki/toki/example/rollback/view"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func slotAt(path string) quicksave.Slot {
	return func() (systems.Store, error) { return store.File(path), nil }
}

func newSlot(t *testing.T) quicksave.Slot { return slotAt(filepath.Join(t.TempDir(), "save")) }

// testWindow is a run of the game, worked by its controls.
type testWindow struct {
	*window
	t *testing.T
}

func open(t *testing.T, seed uint64, slot quicksave.Slot) testWindow {
	t.Helper()
	m, err := match.New(seed)
	must(t, err)
	t.Cleanup(func() { must(t, m.Shutdown()) })
	return testWindow{newWindow(m, slot), t}
}

func (w testWindow) hold(controls view.Controls, ticks int) {
	w.t.Helper()
	for range ticks {
		must(w.t, w.tick(controls))
	}
}

func (w testWindow) wantNotice(text string, trouble bool) {
	w.t.Helper()
	if n := w.view.Notice; !strings.Contains(n.Text, text) || n.Trouble != trouble {
		w.t.Errorf("the notice is %+v; want %q, with trouble %t", n, text, trouble)
	}
}

func TestTheDropKeyTellsOfTheRejoinForAWhile(t *testing.T) {
	w := open(t, 1, newSlot(t))
	w.hold(0, 10)
	w.hold(view.Drop, match.AwayTicks)
	w.wantNotice("Red rejoined at frame 100,", false)
	w.hold(0, newsTicks+1)
	if w.view.Notice != (view.Notice{}) || !w.match.Agree() {
		t.Errorf("%v, and the notice is %+v", w.match, w.view.Notice)
	}
}
