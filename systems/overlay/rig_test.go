package overlay_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

const (
	tick  = 10 * time.Millisecond
	noKey = ebiten.Key(-1)
)

// rig is a game with the overlay on it, a keyboard and a wall clock.
type rig struct {
	t       testing.TB
	w       donburi.World
	wrapped ebiten.Game
	key     ebiten.Key
	held    []ebiten.Key
	typed   string
	now     time.Time

	updates int
	before  func() // runs once, in the game's next Update
	err     error
}

func newRig(t testing.TB) *rig { return newRigAt(t, int(time.Second/tick)) }

func newRigAt(t testing.TB, tps int) *rig {
	r := &rig{t: t, key: noKey, now: time.Unix(1e9, 0)}
	r.newWorld(tps)
	r.use(overlay.Wrap(r, r.world))
	return r
}

func newRigWith(t testing.TB, options overlay.Options) *rig {
	r := newRig(t)
	r.use(overlay.WrapWith(r, r.world, options))
	return r
}

func (r *rig) world() donburi.World { return r.w }

func (r *rig) use(wrapped ebiten.Game) {
	r.wrapped = wrapped
	overlay.SetKeyboard(wrapped, func(k ebiten.Key) bool { return k == r.key })
	overlay.SetInputChanged(wrapped, func() bool { return r.key != noKey })
	overlay.SetTyping(wrapped, &r.held, &r.typed)
}

func (r *rig) newWorld(tps int) {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: tps, Now: func() time.Time { return r.now }, OnError: func(err error) { r.t.Error(err) }})
	r.t.Cleanup(func() { r.must(systems.Shutdown(w)) })
	r.w = w
}

func (r *rig) Update() error {
	r.updates++
	if before := r.before; before != nil {
		r.before = nil
		before()
	}
	if r.w != nil {
		systems.Advance(r.w)
	}
	return r.err
}

func (*rig) Draw(*ebiten.Image) {}

func (*rig) Layout(width, height int) (int, int) { return width / 2, height / 2 }

func (r *rig) must(err error) {
	if err != nil {
		r.t.Fatal(err)
	}
}

// press runs a tick for each key.
func (r *rig) press(keys ...ebiten.Key) {
	for _, r.key = range keys {
		r.now = r.now.Add(tick)
		r.must(r.wrapped.Update())
	}
	r.key = noKey
}

// write runs a tick for each letter.
func (r *rig) write(letters string) {
	for _, letter := range letters {
		r.typed = string(letter)
		r.press(noKey)
	}
	r.typed = ""
}

// click holds the mouse or a finger on a text of the last screen for three ticks, and lets go in a fourth.
func (r *rig) click(label string) {
	r.t.Helper()
	r.clickAt(overlay.Find(r.t, r.wrapped, label))
}

func (r *rig) clickAt(x, y float64) {
	down := true
	overlay.Press(r.wrapped, x, y, func() bool { return down })
	r.run(3)
	down = false
	r.run(1)
}

func (r *rig) run(ticks int) {
	for range ticks {
		r.press(noKey)
	}
}

func (r *rig) clock() *components.Clock { return systems.Clock(r.w, components.Scaled) }

// passes returns the game time that some ticks take.
func (r *rig) passes(ticks int) time.Duration {
	start := r.clock().Now()
	r.run(ticks)
	return (r.clock().Now() - start).Round(time.Microsecond)
}

func (r *rig) screen() string { return overlay.Screen(r.t, r.wrapped, 960, 540) }

func (r *rig) shows(patterns ...string) {
	r.t.Helper()
	r.match(true, patterns)
}

func (r *rig) hides(patterns ...string) {
	r.t.Helper()
	r.match(false, patterns)
}

func (r *rig) match(want bool, patterns []string) {
	r.t.Helper()
	screen := r.screen()
	for _, pattern := range patterns {
		if regexp.MustCompile(pattern).MatchString(screen) != want {
			r.t.Errorf("want a match of %q to be %v, in\n%s", pattern, want, screen)
		}
	}
}

func (r *rig) every(tag string, d time.Duration) *components.TimerData {
	return systems.StartTimer(r.w, components.TimerData{Tag: tag, Interval: d})
}

// swarm starts endless timers with periods spread from 1 to 10 s.
func (r *rig) swarm(n int) {
	for i := range n {
		period := time.Second + 9*time.Second*time.Duration(i)/time.Duration(n)
		systems.StartTimer(r.w, components.TimerData{Tag: "swarm", Interval: period, Delay: 1 + period*time.Duration(i*7919%1009)/1009})
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
