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
	b.do(chromedp.EmulateViewport(1120, 630), chromedp.Navigate(serve(t)+"rollback/"))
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
	for name, c := range map[string]struct{ page, game, rewind, lessLag, lessJitter image.Point }{
		"upright": {image.Pt(390, 844), image.Pt(280, 606), image.Pt(214, 516), image.Pt(68, 434), image.Pt(68, 472)},
		"turned":  {image.Pt(844, 390), image.Pt(560, 315), image.Pt(490, 222), image.Pt(208, 252), image.Pt(208, 290)},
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
		})
	}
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
