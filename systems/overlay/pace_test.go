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
		r.press(key)
		equal(t, "time after a step", r.clock().Now()-start, time.Duration(i+1)*tick)
	}
	r.run(100)
	r.press(ebiten.KeyF1)
	equal(t, "time after hiding", r.clock().Now()-start, 3*tick)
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

func TestSlowHoldsTheWholeGame(t *testing.T) {
	for _, r := range []*rig{newRig(t), newRigAt(t, 0)} {
		r.clock().SetScale(2)
		r.press(ebiten.KeyF1)
		for _, divisor := range []int{2, 4, 10, 1, 2} {
			r.press(ebiten.KeyF4)
			r.updates = 0
			equal(t, "time", r.passes(20), 40*tick/time.Duration(divisor))
			equal(t, "the game's Updates", r.updates, 20/divisor)
		}
		r.shows("slow 1/2")
		r.press(ebiten.KeyF1)
		equal(t, "time after hiding", r.passes(10), 20*tick)
	}
}

func TestASlowedGameSeesEveryKeyAndIsNoFasterForIt(t *testing.T) {
	r := newRig(t)
	r.press(ebiten.KeyF1, ebiten.KeyF4, ebiten.KeyF4, ebiten.KeyF4)
	r.updates = 0
	for wait := range 20 {
		seen := false
		r.run(20 + wait)
		r.before = func() { seen = r.key == ebiten.KeySpace }
		r.press(ebiten.KeySpace)
		equal(t, "the game saw the key", seen, true)
	}
	r.run(40)
	equal(t, "Updates in 650 ticks", r.updates, 65)
}
