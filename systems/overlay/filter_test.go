package overlay_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems/overlay"
)

func (r *rig) emit(names ...string) {
	r.before = func() {
		for _, name := range names {
			events.Emit(r.w, name, 1)
		}
	}
	r.run(1)
}

func (r *rig) find(query string) {
	r.press(ebiten.KeyF8)
	r.write(query)
	r.press(ebiten.KeyEnter)
}

func TestTheFilterDeletesNoEvent(t *testing.T) {
	r := newRig(t)
	r.press(ebiten.KeyF1)
	r.emit("Dashed")
	for i := range 14 {
		r.emit(fmt.Sprint("Other", i))
	}
	r.press(ebiten.KeyF2)
	all := r.screen()
	equal(t, "events at first", strings.Count(all, "emit"), 15)

	r.press(ebiten.KeyF7)
	r.shows("tag: Dashed", "Events 1 ", "emit Dashed")
	r.press(ebiten.KeyF7, ebiten.KeyF6, ebiten.KeyF6)
	equal(t, "the screen afterwards", r.screen(), all)
}

func TestEventsAreKeptWhileFilteredOutAndAfterTheyScrollAway(t *testing.T) {
	r := newRig(t)
	r.press(ebiten.KeyF1)
	r.find("Coming")
	r.emit("Early")
	for i := range 998 {
		r.emit(fmt.Sprint("Other", i))
	}
	r.emit("Coming")
	r.shows("Events 1 ", "emit Coming")
	r.find("early")
	r.shows("emit Early")
	r.emit("OneTooMany")
	r.shows("Events 0 ")
	r.find("")
	r.shows(`Events \d+ of 1,000`, "emit OneTooMany")
}

func TestTypingFindsOneTagAmongMany(t *testing.T) {
	r := newRig(t)
	for i := range 500 {
		r.every(fmt.Sprint("tag", i), time.Hour)
	}
	for _, tag := range []string{"a fuse", "Fuse", "fuse", "fuse box", "Бомба"} {
		r.every(tag, time.Hour)
	}
	r.press(ebiten.KeyF1, ebiten.KeyF8)
	r.shows(`Tags \d+ of 506`, "tag: all")
	r.write("FU")
	r.shows("Find FU█", "Tags 4 ", "tag: Fuse ", "Timers 1 ")
	r.press(ebiten.KeyArrowUp)
	r.shows("tag: a fuse")
	r.press(ebiten.KeyBackspace, ebiten.KeyBackspace, ebiten.KeyBackspace)
	r.write("fuse")
	r.shows("tag: fuse  ")
	r.press(ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyEnter)
	r.shows("tag: fuse box")
	r.hides("Find", "Tags")

	r.press(ebiten.KeyF8)
	r.write("бо")
	r.shows("tag: Бомба")
	r.write("\n" + strings.Repeat("x", 100))
	r.press(ebiten.KeyArrowDown)
	r.shows("Tags 0 ", "Find боx{62}█")
	r.press(ebiten.KeyEscape)
	r.shows("tag: fuse box")
	r.find("499")
	r.shows("tag: tag499", "Timers 1 ")
}

func TestTheGameSeesNothingOfTheTyping(t *testing.T) {
	for _, r := range []*rig{newRig(t), newRigAt(t, 0)} {
		r.press(ebiten.KeyF1, ebiten.KeyF8)
		start := r.clock().Now()
		r.write("wasd")
		r.held = []ebiten.Key{ebiten.KeyEscape}
		r.press(ebiten.KeyEscape, noKey, noKey)
		r.held = []ebiten.Key{ebiten.KeyW} // pressed afterwards, so it is the game's
		r.run(1)
		equal(t, "the game's Updates up to the release of Esc", r.updates, 1)
		r.run(2)
		equal(t, "the game goes on", r.updates > 1, true)
		equal(t, "the typing took no game time", r.clock().Now()-start <= 2*tick, true)
	}
}

func TestATagCanBePickedWithoutAKeyboard(t *testing.T) {
	r := newRig(t)
	for i := range 23 {
		r.every(fmt.Sprint("tag", i), time.Hour)
	}
	r.press(ebiten.KeyF1)
	overlay.PhoneScreen(t, r.wrapped, 390, 844)
	r.click("find")
	r.click("tag9") // the last in order
	r.shows("tag: tag9", "Timers 1 ")
	r.click("find")
	r.click("all")
	r.shows("tag: all")
	r.hides("Tags")
}

func TestWhatIsLiveIsFoundBeforeAnEvent(t *testing.T) {
	r := newRig(t)
	r.every("chest", time.Hour)
	events.On(r.w, "ChestOpened", func(int) {})
	r.press(ebiten.KeyF1)
	r.emit("Cheered")
	r.find("CHE")
	r.shows("tag: chest ")
	r.find("ChestOpened")
	r.shows("tag: ChestOpened ")
}

func TestOpeningAndClosingTheFinderKeepsTheFilter(t *testing.T) {
	r := newRig(t)
	r.every("chest", time.Hour)
	r.press(ebiten.KeyF1, ebiten.KeyF7, ebiten.KeyF8)
	r.shows("tag: chest", "Tags")
	r.press(ebiten.KeyF8)
	r.shows("tag: chest")
	r.hides("Tags")
}
