package browser

import (
	"image"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Colours of the rollback example.
const (
	sumsAgree   = 0xbcee7c
	rollbackBar = 0xed943a
	rewinding   = 0xd2a0ea
	delayMeter  = 0x9be4f2
	goodNews    = 0x124a52
	badNews     = 0x7a1c30
)

// rollbackControls work the example by one kind of device. Each holds a control down, and returns how to let go.
type rollbackControls struct{ rewind, lessLag, lessJitter func() (release func()) }

// tryRollback sees the peers agree, rewinds them, and takes the link's delays down to nothing.
func (b *tab) tryRollback(name string, c rollbackControls) {
	b.t.Helper()
	b.waitForCanvas()
	b.see(name+" sums", sumsAgree)
	b.see(name+" meters", delayMeter)
	b.see(name+" rollbacks", rollbackBar)

	release := c.rewind()
	b.see(name+" rewinding", rewinding)
	release()
	b.seeGone(name+" rewinding", rewinding)

	noDelay := b.watchScreen(name+" no delay", func(img image.Image) bool {
		c.lessLag()()
		c.lessJitter()()
		return count(img, delayMeter) == 0
	})
	if !noDelay {
		b.t.Fatal("the lag and the jitter do not go down")
	}
	b.see(name+" end", sumsAgree)
}

func TestRollbackByKeys(t *testing.T) {
	b := newTab(t, findChromium(t))
	b.do(chromedp.EmulateViewport(1120, 706), chromedp.Navigate(serve(t)+"rollback/"))
	key := func(code string) func() func() {
		return func() func() {
			b.key(input.DispatchKeyEventTypeKeyDown, code)
			return func() { b.key(input.DispatchKeyEventTypeKeyUp, code) }
		}
	}
	b.tryRollback("rollback desktop", rollbackControls{rewind: key("KeyR"), lessLag: key("Digit1"), lessJitter: key("Digit3")})
}

func TestRollbackByTouch(t *testing.T) {
	// The places are in the game's pixels.
	for name, c := range map[string]struct{ page, game, rewind, lessLag, lessJitter, save image.Point }{
		"upright": {image.Pt(390, 844), image.Pt(280, 674), image.Pt(214, 584), image.Pt(68, 502), image.Pt(68, 540), image.Pt(54, 51)},
		"turned":  {image.Pt(844, 390), image.Pt(560, 353), image.Pt(490, 260), image.Pt(208, 290), image.Pt(208, 328), image.Pt(330, 20)},
	} {
		t.Run(name, func(t *testing.T) {
			p := &touchPhone{tab: newTab(t, findChromium(t)), scale: 1}
			p.do(chromedp.EmulateViewport(int64(c.page.X), int64(c.page.Y), chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
			p.do(chromedp.Navigate(serve(t) + "rollback/"))
			finger := func(at image.Point) func() func() {
				onPage := at.Sub(c.game.Div(2)).Mul(c.page.Y).Div(c.game.Y).Add(c.page.Div(2))
				return func() func() {
					p.send(input.DispatchTouchEventTypeTouchStart, p.finger(float64(onPage.X), float64(onPage.Y)))
					return func() { p.send(input.DispatchTouchEventTypeTouchEnd) }
				}
			}
			p.tryRollback("rollback "+name, rollbackControls{rewind: finger(c.rewind), lessLag: finger(c.lessLag), lessJitter: finger(c.lessJitter)})
			finger(c.save)()()
			p.see("rollback "+name+" saved", goodNews)
		})
	}
}

func TestRollbackQuickSaveOutlastsAReload(t *testing.T) {
	b := newTab(t, findChromium(t))
	b.do(chromedp.EmulateViewport(1120, 706), chromedp.Navigate(serve(t)+"rollback/"))
	press := func(code, what string, colour uint32) {
		b.key(input.DispatchKeyEventTypeKeyDown, code)
		b.see(what, colour)
		b.key(input.DispatchKeyEventTypeKeyUp, code)
	}
	b.waitForCanvas()
	b.see("rollbacks before the save", rollbackBar)
	press("KeyL", "lack of a quick-save", badNews)
	press("KeyK", "quick-save", goodNews)

	b.do(chromedp.Reload())
	b.waitForCanvas()
	b.see("quick-save after a reload", goodNews)
	b.seeGone("quick-save after a reload", goodNews)
	press("KeyL", "quick-load", goodNews)
	b.see("sums after the quick-load", sumsAgree)

	evaluateIn[bool](b, `Object.keys(localStorage).forEach(key => localStorage[key] = localStorage[key].slice(0, 500)), true`)
	press("KeyL", "damaged quick-save", badNews)
}

func TestRollbackPrintsTheSameSumsInABrowser(t *testing.T) {
	native := exec.CommandContext(t.Context(), "go", "run", "./example/rollback", "-headless")
	native.Dir = checkout
	want, err := native.Output()
	if err != nil {
		t.Fatal(err)
	}

	b := newTab(t, findChromium(t))
	b.do(chromedp.Navigate(serve(t) + "rollback/?headless"))
	for line := range strings.Lines(string(want)) {
		select {
		case m := <-b.console:
			if strings.TrimSpace(m.Text) != strings.TrimSpace(line) {
				t.Fatalf("the browser prints\n%s\nand this machine\n%s", m.Text, line)
			}
		case <-time.After(patience):
			t.Fatalf("the browser does not print %s", line)
		}
	}
}
