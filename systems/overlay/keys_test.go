package overlay_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems/overlay"
)

type keys = map[ebiten.Key]ebiten.Key

func TestKeysCanBeReplaced(t *testing.T) {
	r := newRigWith(t, overlay.Options{Keys: keys{ebiten.KeyF1: ebiten.KeyI, ebiten.KeyF2: ebiten.KeyA, ebiten.KeyF8: ebiten.KeyF}})
	r.every("aim", time.Hour)
	r.press(ebiten.KeyF1, ebiten.KeyA, ebiten.KeyI, ebiten.KeyF2)
	r.shows("I hide +A freeze +F3 step", "F find")
	r.press(ebiten.KeyA)
	r.shows("A frozen")

	for _, key := range []ebiten.Key{ebiten.KeyF, ebiten.KeyA, ebiten.KeyI} {
		r.typed = strings.ToLower(key.String())
		r.press(key)
	}
	r.shows("Find ai█", "tag: aim", "A frozen")
}

func TestBadKeysAreNamed(t *testing.T) {
	for want, bad := range map[string]keys{
		"replaces F5, which the inspector does not use": {ebiten.KeyF5: ebiten.KeyA},
		"leaves F2 with the jobs of both F1 and F2":     {ebiten.KeyF1: ebiten.KeyF2},
		"replaces F1 with -1, which is not a key":       {ebiten.KeyF1: -1},
	} {
		func() {
			defer func() { equal(t, want, strings.Contains(fmt.Sprint(recover()), want), true) }()
			newRigWith(t, overlay.Options{Keys: bad})
		}()
	}
}
