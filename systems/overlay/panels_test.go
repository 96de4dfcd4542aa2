package overlay_test

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems/overlay"
)

var titles = []string{"Clocks", "Timers", "Tweens", "Cooldowns", "Coroutines", "States", "Listeners", "Events"}

func TestAListIsShownAloneByClickAndByKey(t *testing.T) {
	r := newRig(t)
	r.populate()
	r.press(ebiten.KeyF1)
	r.shows("Timers 2 ", "fuse", "door")
	r.click("Timers")
	r.shows("fuse")
	r.hides("door")
	r.click("Coroutines")
	r.hides("fuse")
	r.click("Coroutines")
	r.shows("fuse", "door")

	for _, title := range titles {
		r.press(ebiten.KeyF10)
		r.shows(title + ` \d+ _`)
		r.hides(`(?s)s \d+ _.*s \d+ _`)
	}
	r.press(ebiten.KeyF10)
	r.shows("fuse", "door")

	r.press(ebiten.KeyF9)
	r.hides("Timers", "Clocks", "Events")
	r.click("unfold")
	r.shows("fuse", "Scaled")
}

func TestTheButtonsWorkAndTheGameMissesTheirClicks(t *testing.T) {
	r := newRig(t)
	r.press(ebiten.KeyF1)
	r.screen()
	r.click("slow")
	r.shows("slow 1/2")
	r.clickAt(950, 530) // on a panel, but on no button
	equal(t, "Updates during clicks on the panels", r.updates, 1)
	r.clickAt(100, 100)
	equal(t, "Updates after a click on the game, at half speed", r.updates, 3)

	r.click("step")
	r.run(5)
	equal(t, "Updates after a step", r.updates, 4)
	r.click("hide")
	equal(t, "Updates as it hides", r.updates, 4)
	equal(t, "time afterwards", r.passes(10), 10*tick)
}

func TestToggleDoesWhatF1Does(t *testing.T) {
	asked := false
	r := newRigWith(t, overlay.Options{Toggle: func() bool { return asked }})
	equal(t, "allocations while hidden", testing.AllocsPerRun(50, func() { r.run(1) }), 0)
	asked = true
	r.run(1)
	asked = false
	r.press(ebiten.KeyF2)
	r.shows("F2 frozen")
	asked = true
	r.run(1)
	asked = false
	equal(t, "time after hiding", r.passes(10), 10*tick)
}

// fixedSize is a game that notes the screens that it is given.
type fixedSize struct {
	bare
	size         image.Point
	drawn, final image.Rectangle
}

func (g *fixedSize) Layout(int, int) (int, int) { return g.size.X, g.size.Y }

func (g *fixedSize) Draw(screen *ebiten.Image) { g.drawn = screen.Bounds() }

func (g *fixedSize) DrawFinalScreen(_ ebiten.FinalScreen, offscreen *ebiten.Image, _ ebiten.GeoM) {
	g.final = offscreen.Bounds()
}

// frame draws as Ebitengine does, and returns where in the window the game's picture is.
func frame(wrapped ebiten.Game, window, game image.Point) image.Rectangle {
	width, height := wrapped.(ebiten.LayoutFer).LayoutF(float64(window.X), float64(window.Y))
	scale := min(float64(window.X)/width, float64(window.Y)/height)
	var geoM ebiten.GeoM
	geoM.Scale(scale, scale)
	geoM.Translate((float64(window.X)-width*scale)/2, (float64(window.Y)-height*scale)/2)

	offscreen := ebiten.NewImage(int(math.Ceil(width)), int(math.Ceil(height)))
	wrapped.Draw(offscreen)
	wrapped.(ebiten.FinalScreenDrawer).DrawFinalScreen(ebiten.NewImage(window.X, window.Y), offscreen, geoM)
	inWindow := func(p image.Point) image.Point {
		x, y := geoM.Apply(float64(p.X), float64(p.Y))
		return image.Pt(int(math.Round(x)), int(math.Round(y)))
	}
	return image.Rectangle{inWindow(image.Point{}), inWindow(game)}
}

func TestThePanelsCoverNoneOfTheGame(t *testing.T) {
	for _, window := range []image.Point{{960, 540}, {1280, 720}, {390, 844}, {844, 390}, {768, 1024}} {
		for _, size := range []image.Point{{480, 270}, {160, 144}, {270, 480}} {
			r := newRig(t)
			game := &fixedSize{size: size}
			r.use(overlay.Wrap(game, r.world))
			whole := frame(r.wrapped, window, size)
			for _, key := range []ebiten.Key{ebiten.KeyF1, ebiten.KeyF9} {
				r.press(key)
				frame(r.wrapped, window, size) // the layout follows in the next
				picture := frame(r.wrapped, window, size)
				for _, panel := range overlay.Panels(r.wrapped) {
					if panel.Overlaps(picture) || picture.Dx() < whole.Dx()*2/5 {
						t.Errorf("in a window of %v, a game of %v is at %v, with a panel at %v", window, size, picture, panel)
					}
				}
				equal(t, "the game's screen", game.drawn, image.Rectangle{Max: size})
				equal(t, "the game's offscreen", game.final, image.Rectangle{Max: size})
			}
			r.press(ebiten.KeyF1)
			equal(t, "the picture after hiding", frame(r.wrapped, window, size), whole)
		}
	}
}

var phones = []image.Point{{320, 568}, {568, 320}, {375, 667}, {667, 375}, {390, 844}, {844, 390}}

func TestEveryListIsWithinReachOnAPhone(t *testing.T) {
	r := newRig(t)
	r.press(ebiten.KeyF1, ebiten.KeyF2)
	for _, size := range phones {
		overlay.PhoneScreen(t, r.wrapped, size.X, size.Y)
		for _, title := range titles {
			r.click(title)
			screen := overlay.PhoneScreen(t, r.wrapped, size.X, size.Y)
			if !regexp.MustCompile(title+` \d+ _`).MatchString(screen) || !strings.Contains(screen, "Wall is real") {
				t.Errorf("at %v there is no list of %s, or no note, in\n%s", size, title, screen)
			}
		}
	}
}

func TestOneListFillsAPhoneAndEveryRowAndTagIsWithinReach(t *testing.T) {
	const tags = 70
	r := newRig(t)
	for i := range tags {
		r.every(fmt.Sprint("tag", i), time.Hour)
	}
	r.press(ebiten.KeyF1)
	for _, size := range phones {
		for _, opener := range []string{"Timers", "find"} {
			overlay.PhoneScreen(t, r.wrapped, size.X, size.Y)
			r.click(opener)
			seen := map[string]bool{}
			for range 12 {
				screen := overlay.PhoneScreen(t, r.wrapped, size.X, size.Y)
				for _, tag := range regexp.MustCompile(`tag\d+`).FindAllString(screen, -1) {
					seen[tag] = true
				}
				if !regexp.MustCompile(`tag\d+.*\n( *\n){0,2}$`).MatchString(screen) {
					t.Fatalf("at %v the list stops short, in\n%s", size, screen)
				}
				r.click("more")
			}
			equal(t, fmt.Sprint("the tags reached at ", size, " by ", opener), len(seen), tags)
		}
		r.click("find")
	}
}
