package browser

import (
	"image"
	"testing"

	"github.com/chromedp/chromedp"
)

// openGame loads the game, skips the opening, and leaves it waiting with its controls shown.
func openGame(t *testing.T) *tab {
	t.Helper()
	b := newTab(t, findChromium(t))
	b.do(chromedp.Navigate(serve(t) + "?events"))
	b.skipOpening()
	return b
}

func (b *tab) skipOpening() {
	b.t.Helper()
	b.waitForCanvas()
	b.hold("Space", "FightBegan")
	b.see("controls", menuPanel)
}

// waitForCanvas waits until the game, in the page or in a frame of it, has drawn for the first time.
func (b *tab) waitForCanvas() {
	b.t.Helper()
	b.waitUntilTrue(`(frames[0] ?? window).document.querySelector("canvas")?.width > 16`)
	evaluateIn[float64](b, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`)
}

// The lines of a menu, from the top.
const (
	firstLine = iota
	secondLine
	thirdLine
)

// menuLine waits for a menu to come to rest, and returns the middle of one of its lines, as a share of
// the screen's height. Only the first line is lit, so the others are measured from that.
func (b *tab) menuLine(name string, line int) (share float64) {
	b.t.Helper()
	const litLine = 0x413c58
	still := 0
	atRest := b.watchScreen(name, func(img image.Image) bool {
		size := img.Bounds().Size()
		top, height := 0, 0
		for y := range size.Y {
			if countInRow(img, y, litLine) > size.X/10 && countInRow(img, y, menuPanel) > size.X/25 {
				if height == 0 {
					top = y
				}
				height = y - top + 1
			}
		}
		last := share
		share = (float64(top) + float64(height)*(float64(line)+0.5)) / float64(size.Y)
		still++
		if height == 0 || share != last {
			still = 0
		}
		return still == 2
	})
	if !atRest {
		b.t.Fatalf("the page does not show the %s", name)
	}
	return share
}

func (b *tab) clickLine(name string, line int) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(480, 540*b.menuLine(name, line)))
}

func TestTheMenusTakeClicksAndTheSwordsKeys(t *testing.T) {
	b := openGame(t)
	b.hold("KeyD", "WaveBegan")
	for _, key := range []string{"Space", "KeyJ"} {
		b.hold("Escape", "Paused")
		b.hold(key, "Resumed")
	}
	b.hold("Escape", "Paused")
	b.clickLine("menu", firstLine)
	b.await("Resumed")
	b.hold("Escape", "Paused")
	b.clickLine("menu", secondLine)
	b.await("FightBegan")
}

func TestItPausesWhenThePlayerTurnsAway(t *testing.T) {
	// Headless Chromium has no address bar. A text field beside the game's frame takes the focus in the
	// same way, and leaves the game in sight. Any of the server's files will do as a page to put them on.
	b := newTab(t, findChromium(t))
	b.do(chromedp.Navigate(serve(t) + "load.js"))
	evaluateIn[string](b, `document.body.innerHTML = '<input><br><iframe src="/?events" width="854" height="480"></iframe>'`)
	b.waitForCanvas()
	b.do(chromedp.MouseClickXY(480, 270))
	b.await("FightBegan")
	b.see("controls", menuPanel)
	b.hold("KeyD", "WaveBegan")
	b.do(chromedp.MouseClickXY(50, 18))
	b.await("Paused")
	b.see("pause after lost focus", menuPanel)
}

func TestItPausesAfterAVisitToAnotherTab(t *testing.T) {
	b := openGame(t)
	b.hold("KeyD", "WaveBegan")
	b.another()
	b.bringToFront()
	b.await("Paused")
}
