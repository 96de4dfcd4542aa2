package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/toki/toki/example/rollback/duel"
	"github.com/toki/toki/example/rollback/view"
	"github.com/toki/toki/systems"
)

func TestAQuickSaveOutlastsARestart(t *testing.T) {
	slot := newSlot(t)
	first := open(t, 1, slot)
	first.hold(view.Load, 1)
	first.wantNotice("there is none yet", true)
	first.hold(0, 150)
	want := first.match.Sides[0].Peer.Sum(150)
	first.hold(view.Save, 1)
	first.wantNotice("Saved frame 150.", false)

	second := open(t, 2, slot)
	second.wantNotice("quick-save of frame 150.", false)
	second.hold(0, 20)
	second.hold(view.Load, 1)
	second.wantNotice("Loaded frame 150.", false)
	if m := second.match; m.Sides[0].Sum != want || m.Sides[1].Sum != want {
		t.Errorf("%v; want the sum %016x", m, want)
	}
	second.hold(0, 100)
	if m := second.match; !m.Agree() || m.Checked < 230 {
		t.Errorf("after playing on: %v", m)
	}
}

func TestASaveOfVersion1Opens(t *testing.T) {
	w := open(t, 1, slotAt(filepath.Join("testdata", "version1.save")))
	w.hold(view.Load, 1)
	w.wantNotice("Loaded frame 483.", false)
	if got := duel.Player.Get(w.match.Sides[1].Peer.Game.Players[1]).Score; got != 10 {
		t.Errorf("red has %d coins", got)
	}
	w.hold(0, 100)
	if !w.match.Agree() {
		t.Error(w.match)
	}
}

func TestASaveThatCannotBeReadIsToldAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save")
	slot := slotAt(path)
	stored := func() []byte {
		data, err := os.ReadFile(path)
		must(t, err)
		return data
	}
	change := func(data []byte, from, to string) []byte { return bytes.Replace(data, []byte(from), []byte(to), 1) }
	open(t, 1, slot).hold(view.Save, 1)
	good := stored()
	world, err := slot.Read()
	must(t, err)
	must(t, slot.Write(change(world, `"version":1`, `"version":99`)))

	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":           {[]byte{}, "damaged"},
		"cut short":       {good[:len(good)/2], "damaged"},
		"a changed digit": {change(good, `"X":64`, `"X":65`), "damaged"},
		"a newer game":    {change(good, "rollback 1", "rollback 2 and more"), "newer version"},
		"a newer toki":    {stored(), "update the game"},
	} {
		t.Run(name, func(t *testing.T) {
			must(t, os.WriteFile(path, c.data, 0o644))
			w := open(t, 1, slot)
			w.wantNotice(c.want, true)
			w.hold(0, 20)
			before := w.match.String()
			w.hold(view.Load, 1)
			w.wantNotice(c.want, true)
			if w.match.String() != before {
				t.Errorf("the match went from %s to %v", before, w.match)
			}

			for range 2 { // a double tap
				w.hold(0, 5)
				w.hold(view.Save, 1)
				w.wantNotice("Save again to replace", true)
			}
			if !bytes.Equal(stored(), c.data) {
				t.Error("the save was changed")
			}
			w.hold(0, doubleTap)
			w.hold(view.Save, 1)
			w.hold(view.Load, 1)
			w.wantNotice("Loaded frame", false)
		})
	}
}

func TestAStoreThatFailsIsTold(t *testing.T) {
	w := open(t, 1, func() (systems.Store, error) { return nil, errors.New("storage is blocked") })
	for _, control := range []view.Controls{view.Load, view.Save, view.Save} {
		w.hold(control, 1)
		w.wantNotice("storage is blocked", true)
		w.hold(0, doubleTap)
	}
	w.wantNotice("Not saved: ", true)
}
