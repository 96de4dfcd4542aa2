package overlay_test

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

type bare struct{}

func (bare) Update() error              { return nil }
func (bare) Draw(*ebiten.Image)         {}
func (bare) Layout(int, int) (int, int) { return 320, 180 }

// full has the optional methods of an ebiten.Game.
type full struct {
	bare
	finalScreens *int
}

func (full) LayoutF(width, height float64) (float64, float64) { return width / 4, height / 4 }

func (g full) DrawFinalScreen(ebiten.FinalScreen, *ebiten.Image, ebiten.GeoM) { *g.finalScreens++ }

func TestHiddenItAllocatesNothingAndNeverAsksForTheWorld(t *testing.T) {
	finalScreens := 0
	wrapped := overlay.Wrap(full{finalScreens: &finalScreens}, func() donburi.World {
		t.Error("the world was asked for")
		return nil
	})
	screen := ebiten.NewImage(8, 8)
	equal(t, "allocations", testing.AllocsPerRun(99, func() {
		wrapped.(ebiten.LayoutFer).LayoutF(640, 360)
		_ = wrapped.Update()
		wrapped.Draw(screen)
		wrapped.(ebiten.FinalScreenDrawer).DrawFinalScreen(screen, screen, ebiten.GeoM{})
	}), 0)
	equal(t, "calls of the game's DrawFinalScreen", finalScreens, 100)
}

func TestHiddenItLeavesNothingInTheWorld(t *testing.T) {
	r := newRig(t)
	r.every("far off", time.Hour)
	systems.Advance(r.w)
	entities := r.w.Len()
	check := func(when string) {
		r.run(2)
		equal(t, "entities "+when, r.w.Len(), entities)
		equal(t, "listeners "+when, len(systems.Inspect(r.w).Listeners), 0)
		equal(t, "allocations "+when, testing.AllocsPerRun(50, func() { r.run(1) }), 0)
	}
	check("before it is shown")
	r.press(ebiten.KeyF2, ebiten.KeyF4)
	equal(t, "time under its keys", r.passes(10), 10*tick)

	r.press(ebiten.KeyF1)
	equal(t, "entities while it shows", r.w.Len(), entities)
	r.press(ebiten.KeyF1)
	check("after it was shown")
}

func TestItPassesOnTheLayoutAndErrors(t *testing.T) {
	r := newRig(t)
	equal(t, "Layout", fmt.Sprint(r.wrapped.Layout(640, 360)), "320 180")
	equal(t, "LayoutF from Layout", fmt.Sprint(r.wrapped.(ebiten.LayoutFer).LayoutF(641.5, 360)), "320 180")
	own := overlay.Wrap(full{}, func() donburi.World { return nil }).(ebiten.LayoutFer)
	equal(t, "the game's own LayoutF", fmt.Sprint(own.LayoutF(642, 360)), "160.5 90")

	for _, when := range []string{"hidden", "showing"} {
		r.err = ebiten.Termination
		equal(t, "the error while "+when, errors.Is(r.wrapped.Update(), ebiten.Termination), true)
		r.err = nil
		r.press(ebiten.KeyF1)
	}
}

func TestNilArgumentsPanic(t *testing.T) {
	defer func() { equal(t, "the prefix", strings.HasPrefix(fmt.Sprint(recover()), "toki:"), true) }()
	overlay.Wrap(bare{}, nil)
}

type finalScreen struct {
	*ebiten.Image
	last image.Rectangle
}

func (s *finalScreen) DrawImage(picture *ebiten.Image, _ *ebiten.DrawImageOptions) {
	s.last = picture.Bounds()
}

func TestItPaintsOnScreensOfAnySize(t *testing.T) {
	r := newRig(t)
	r.every("Ωmega 敵", time.Second)
	r.press(ebiten.KeyF1)
	offscreen := ebiten.NewImage(160, 144)
	for _, size := range [][2]int{{1, 1}, {320, 240}, {2560, 1440}, {320, 240}} {
		r.wrapped.(ebiten.LayoutFer).LayoutF(float64(size[0])/2, float64(size[1])/2)
		r.wrapped.Draw(offscreen)
		screen := &finalScreen{Image: ebiten.NewImage(size[0], size[1])}
		r.wrapped.(ebiten.FinalScreenDrawer).DrawFinalScreen(screen, offscreen, ebiten.GeoM{})
		equal(t, "the size of the last picture drawn", screen.last, screen.Bounds())
	}
	equal(t, "frames run by drawing", r.updates, 1)
}
