package overlay_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/overlay"
	"github.com/yohamta/donburi"
)

// populate adds one of everything, and returns the entity that owns some of it.
func (r *rig) populate() donburi.Entity {
	knight := r.w.Create(components.StateEvents)
	components.StateEvents.SetValue(r.w.Entry(knight), components.StateEventsData{States: []components.State{{
		Name: "swing", Length: time.Second,
		Frames: []components.Frame{{Name: "step", At: 0.125}, {Name: "hit", At: 0.25, Until: 0.75}},
	}}})
	systems.NewClock(r.w, systems.NewClock(r.w, components.Scaled).ID()).SetScale(0.25)
	r.every("fuse", 2*time.Second).OwnedBy(knight)
	r.every("held", 90*time.Minute).Pause()
	systems.StartCoroutine(r.w, components.CoroutineData{Name: "door", Run: func(co *components.Co) { events.WaitNamed[int](co, "Knock") }})
	systems.StartCoroutine(r.w, components.CoroutineData{Name: "nap", Run: func(co *components.Co) { co.Wait(3 * time.Second) }})
	events.On(r.w, "Bell", func(int) {})
	events.On(r.w, "Bell", func(int) {})
	return knight
}

func TestItShowsAllThatIsLive(t *testing.T) {
	r := newRig(t)
	knight := fmt.Sprint("#", r.populate().Id())
	r.press(ebiten.KeyF1)
	r.run(49)
	r.shows(
		`F1 hide +F2 freeze +F3 step +F4 slow +F6/F7 tag: all`,
		`Scaled +0\.50s.*\n └ clock 1 +0\.50s.*\n   └ clock 2 +×0\.25 +0\.12s`,
		`fuse +`+knight+` ==______ +1\.50s`,
		`held +paused +1h30m`,
		`door +"Knock"`, `nap +time +2\.50s`,
		`swing step hit +`+knight+` __'_~~~~\|~~~____`,
		`Listeners 1 `, `"Bell" +2`,
		`0\.12s frame swing\.step`, `0\.25s open swing\.hit`,
	)
}

func TestTheFilterGoesRoundTheTags(t *testing.T) {
	r := newRig(t)
	ant := r.every("ant", tick)
	r.every("bee", tick)
	r.press(ebiten.KeyF1, ebiten.KeyF7)
	r.shows("tag: ant", "Timers 1 ", "fire ant")
	r.hides("bee")

	ant.Stop()
	r.press(noKey, ebiten.KeyF7)
	r.shows("tag: bee", "fire bee")
	r.hides(`\bant\b`)
	r.press(ebiten.KeyF7)
	r.shows("tag: all")
	r.press(ebiten.KeyF6)
	r.shows("tag: bee")
}

func TestEventsAreHeardAfterClearAndInTheNextWorld(t *testing.T) {
	r := newRig(t)
	hears := func(name string) {
		t.Helper()
		r.before = func() { events.Emit(r.w, name, 1) }
		r.run(1)
		r.shows("emit " + name + ` +\s`)
	}
	r.press(ebiten.KeyF1)
	hears("First")
	r.before = func() { events.Clear(r.w) }
	r.run(1)
	hears("AfterClear")

	r.before = func() { r.must(systems.Shutdown(r.w)) }
	r.run(3)
	systems.Setup(r.w, systems.Config{TPS: 100})
	hears("AfterSetup")

	old := r.w
	r.before = func() { r.newWorld(100) }
	r.run(1)
	hears("NextWorld")
	r.hides("First")
	events.Trigger(old, "LeftBehind", 1)
	r.run(1)
	r.hides("LeftBehind")

	r.w = nil
	r.press(ebiten.KeyF4, ebiten.KeyF3, ebiten.KeyF7)
	r.shows("Clocks 0")
	r.press(ebiten.KeyF1)
}

func TestAHundredThousandTimersLeaveRoomForTheRest(t *testing.T) {
	r := newRig(t)
	r.populate()
	r.swarm(100_000)
	r.press(ebiten.KeyF1)
	events.Emit(r.w, "Bell", 1)
	r.run(103)
	r.shows(`Timers 6 of 100,002`, `held +paused`, `fire swarm ×\d+,\d{3}`, "emit Bell", `door +"Knock"`, "Wall", "read every 26 ticks")
	equal(t, "snapshots in 104 ticks", overlay.Readings(r.wrapped), 4)

	r.press(ebiten.KeyF7)
	r.shows("tag: Bell", `"Bell" +2`, "emit Bell")
	r.press(ebiten.KeyF7, ebiten.KeyF7)
	r.shows("tag: fuse", `fuse +#\d+ =+_+`)
}

func TestNamesInAnyScriptStayApart(t *testing.T) {
	r := newRig(t)
	for _, tag := range []string{"бомба", "βόμβα", "敵", "味方", "💣", "a\nb", "\xff", "\u202eabc", strings.Repeat("long ", 1e5)} {
		r.every(tag, tick)
	}
	r.press(ebiten.KeyF1)
	r.shows("бомба", "βόμβα", "‹6575›", "‹5473›‹65B9›", "‹1F4A3›", "a‹A›b", "‹202E›abc", "long long .*…")
}

// Screen fails the test on anything that overlaps or is cut off.
func TestNothingOverlapsAtAnySize(t *testing.T) {
	r := newRig(t)
	owner := r.populate()
	r.populateAction()
	r.swarm(300)
	long := strings.Repeat("名前", 20)
	r.every(long, tick).OwnedBy(owner)
	r.every(long, math.MaxInt64)
	events.On(r.w, long, func(int) {})
	parent := components.Scaled
	for range 30 {
		clock := systems.NewClock(r.w, parent).OwnedBy(owner)
		clock.SetScale(1.23456e-7)
		parent = clock.ID()
	}
	r.press(ebiten.KeyF1)
	r.run(30)
	for _, key := range []ebiten.Key{noKey, ebiten.KeyF4, ebiten.KeyF2, ebiten.KeyF9, ebiten.KeyF8, ebiten.KeyEscape, ebiten.KeyF2, ebiten.KeyF6} {
		r.press(key)
		for width := 0; width < 1300; width += 23 {
			for height := 0; height < 800; height += 61 {
				overlay.Screen(t, r.wrapped, width, height)
			}
		}
		for _, phone := range [][2]int{{320, 568}, {390, 844}, {568, 320}, {844, 390}, {200, 100}} {
			overlay.PhoneScreen(t, r.wrapped, phone[0], phone[1])
		}
	}
	r.press(ebiten.KeyF7)
	for _, size := range [][2]int{{320, 240}, {640, 360}, {3840, 2160}} {
		screen := overlay.Screen(t, r.wrapped, size[0], size[1])
		for _, want := range []string{"F6/F7 tag: all", "Clocks", "Timers", "Coroutines", "States", "Listeners", "Events", "swing"} {
			if !strings.Contains(screen, want) {
				t.Errorf("at %v there is no %q in\n%s", size, want, screen)
			}
		}
	}
}
