package main

import (
	"errors"
	"image"
	"io"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/view"
)

func TestWithoutADisplayItSaysSoAndPlaysTheScript(t *testing.T) {
	var out strings.Builder
	if err := run(false, &out, newSlot(t), func(ebiten.Game) error { return errors.New("no screen here") }); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"(no screen here)", "rewinding", "The sums agreed"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("there is no %q in\n%s", want, &out)
		}
	}
}

func TestAnErrorAfterTheFirstFrameIsNotTakenForNoDisplay(t *testing.T) {
	lost := errors.New("the graphics card is gone")
	err := run(false, io.Discard, newSlot(t), func(g ebiten.Game) error { return errors.Join(g.Update(), lost) })
	if !errors.Is(err, lost) {
		t.Errorf("got %v", err)
	}
}

func TestTheControls(t *testing.T) {
	w := open(t, 1, newSlot(t))
	m, hold := w.match, w.hold
	blue := duel.Player.Get(m.Sides[0].Peer.Game.Players[0])
	start := blue.Pos

	hold(view.Up|view.Left, 10)
	if want := start.Sub(image.Pt(10, 10)); blue.Pos != want {
		t.Errorf("blue is at %v, want %v", blue.Pos, want)
	}
	hold(view.Rewind, 10)
	if blue.Pos != start {
		t.Errorf("blue was rewound to %v, want %v", blue.Pos, start)
	}
	for range 2 {
		hold(view.MoreLag|view.LessJitter, 5)
		hold(0, 1)
	}
	if m.Link.Lag != 12 || m.Link.Jitter != 0 {
		t.Errorf("two presses gave a lag of %d and a jitter of %d, want 12 and 0", m.Link.Lag, m.Link.Jitter)
	}
}
