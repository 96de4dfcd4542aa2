package overlay_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems"
)

func TestFreezeAndStep(t *testing.T) {
	r := newRig(t)
	frames := 0
	systems.OnUpdate(r.w, func(time.Duration) { frames++ })
	r.press(ebiten.KeyF1, noKey, ebiten.KeyF2)
	equal(t, "time while frozen", r.passes(30), 0)
	r.shows("F2 frozen")

	r.press(ebiten.KeyF3)
	r.run(30)
	equal(t, "the game's Updates", r.updates, 3)
	equal(t, "the world's frames", frames, 3)
	r.shows(`Scaled +0\.03s`)

	r.press(ebiten.KeyF2)
	equal(t, "time afterwards", r.passes(10), 10*tick)
	r.press(ebiten.KeyF3)
	equal(t, "time after a step from a running game", r.passes(10), 0)
}

func TestAFreezeIsNotCountedInAMeasuredFrame(t *testing.T) {
	r := newRigAt(t, 0)
	r.press(ebiten.KeyF1, ebiten.KeyF2)
	start := r.clock().Now()
	for i, key := range []ebiten.Key{ebiten.KeyF3, ebiten.KeyF3} {
		r.run(100)
		r.press(key, noKey)
		equal(t, "time after a step", r.clock().Now()-start, time.Duration(i+1)*tick)
	}
	r.run(100)
	r.press(ebiten.KeyF1)
	equal(t, "time after hiding", r.clock().Now()-start, 2*tick)
	equal(t, "paused", r.clock().Paused(), false)
}

func TestTheGameKeepsItsOwnPause(t *testing.T) {
	for _, r := range []*rig{newRig(t), newRigAt(t, 0)} {
		r.press(ebiten.KeyF1, ebiten.KeyF2)
		r.before = r.clock().Pause
		r.press(ebiten.KeyF3, noKey, noKey, ebiten.KeyF3, noKey, noKey, ebiten.KeyF1)
		equal(t, "time", r.passes(10), 0)
		r.clock().Resume()
		equal(t, "time after the game's Resume", r.passes(10), 10*tick)
	}
}

func TestSlowDividesTheGamesOwnScale(t *testing.T) {
	r := newRig(t)
	r.clock().SetScale(2)
	r.press(ebiten.KeyF1)
	for _, divisor := range []time.Duration{2, 4, 10, 1, 2} {
		r.press(ebiten.KeyF4)
		equal(t, "time", r.passes(10), 20*tick/divisor)
		equal(t, "the scale between frames", r.clock().Scale(), 2)
	}
	r.shows("slow 1/2")
	r.press(ebiten.KeyF1)
	equal(t, "time after hiding", r.passes(10), 20*tick)
}

func TestTheGameNeverSeesTheSlowDown(t *testing.T) {
	r := newRig(t)
	r.press(ebiten.KeyF1, ebiten.KeyF4)
	var saved float64 // bullet time that puts back what it found
	r.before = func() { saved = r.clock().Scale(); r.clock().SetScale(saved / 4) }
	equal(t, "time", r.passes(16), 2*tick)
	r.before = func() { r.clock().SetScale(saved) }
	r.press(noKey, ebiten.KeyF1)
	equal(t, "the scale", r.clock().Scale(), 1)
}
