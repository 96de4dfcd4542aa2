package browser

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// touchPhone is a tab with a touch screen. Places on it are in the game's pixels.
type touchPhone struct {
	*tab
	width, height float64
	scale         float64 // from the game's pixels to the page's
	touches       float64 // so far, to give each an id
}

func newTouchPhone(t *testing.T, width, height int64) *touchPhone {
	t.Helper()
	p := &touchPhone{tab: newTab(t, findChromium(t)), scale: float64(min(width, height)) / 270}
	p.width = float64(width) / p.scale
	p.height = float64(height) / p.scale
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.do(chromedp.Navigate(serve(t) + "?events"))
	return p
}

func (p *touchPhone) finger(x, y float64) *input.TouchPoint {
	p.touches++
	id := p.touches
	return &input.TouchPoint{X: x * p.scale, Y: y * p.scale, ID: &id}
}

func (p *touchPhone) send(kind input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
	p.t.Helper()
	sendTo(p.tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, fingers...)})
}

// touch taps faster than any finger can, and waits for the event that should follow.
func (p *touchPhone) touch(x, y float64, event string) string {
	p.t.Helper()
	p.send(input.DispatchTouchEventTypeTouchStart, p.finger(x, y))
	p.send(input.DispatchTouchEventTypeTouchEnd)
	return p.await(event)
}

func (p *touchPhone) touchLine(name string, line int, event string) {
	p.t.Helper()
	p.touch(p.width/2, p.height*p.menuLine(name, line), event)
}

// playEveryControl ends in a fight. The taps come before it, so that no wound can swallow one,
// however slow the machine is.
func (p *touchPhone) playEveryControl(name string) {
	p.t.Helper()
	p.waitForCanvas()
	p.touch(p.width/2, p.height/2, "FightBegan")
	p.see(name+" controls", menuPanel)

	p.touch(24, 44, "Paused")
	p.touchLine(name+" pause", firstLine, "Resumed")
	p.touch(p.width-104, p.height-38, "Dashed")

	thumb := p.finger(62, p.height-62-30) // the stick, pushed up
	p.send(input.DispatchTouchEventTypeTouchStart, thumb)
	p.await("Footstep")
	p.send(input.DispatchTouchEventTypeTouchStart, thumb, p.finger(p.width-38, p.height-110))
	p.await("TimeScaled") // by a second finger, while the first steers
	p.send(input.DispatchTouchEventTypeTouchCancel)

	p.send(input.DispatchTouchEventTypeTouchStart, p.finger(p.width-42, p.height-48))
	p.await("MonsterHit")
	p.see(name+" fight", heartRed)
	p.send(input.DispatchTouchEventTypeTouchEnd)
}

func TestAnUprightPhoneHasEveryControl(t *testing.T) {
	p := newTouchPhone(t, 390, 844)
	p.playEveryControl("upright")
	p.touch(24, 44, "Paused")
	p.menuLine("upright menu", firstLine)
	p.send(input.DispatchTouchEventTypeTouchStart, p.finger(32, 100))
	p.see("upright inspector", barTrack)
	p.send(input.DispatchTouchEventTypeTouchEnd)

	p.do(chromedp.Navigate(serve(t) + "?swarm=abc"))
	p.expectLastWords("upright message", "swarm")
	if width := evaluateIn[int](p.tab, "innerWidth"); width != 390 {
		t.Errorf("the page is laid out %d wide, so its messages are tiny on a phone", width)
	}
}

func TestATurnedPhoneHasEveryControlAndCanLeaveGameOver(t *testing.T) {
	p := newTouchPhone(t, 844, 390)
	p.playEveryControl("turned")
	p.await("GameOver")
	p.touchLine("turned game over", firstLine, "FightBegan")
}

// holdableFrames lets a test run the frames itself, for as long as window.held is an array.
const holdableFrames = `{
	const real = requestAnimationFrame;
	window.requestAnimationFrame = call => real(time => window.held ? held.push(call) : call(time));
	window.runFrame = holdNext => new Promise(done => setTimeout(() => real(time => {
		const calls = held;
		window.held = holdNext ? [] : null;
		calls.forEach(call => call(time));
		setTimeout(() => done(true));
	}), 40));
}`

// At 20 frames a second, no frame need fall between two taps, and many phones give both one identifier.
func TestTwoQuickTapsMakeAComboAtALowFrameRate(t *testing.T) {
	p := newTouchPhone(t, 844, 390)
	sendTo(p.tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: holdableFrames})
	p.do(chromedp.Reload())
	p.waitForCanvas()
	p.touch(p.width/2, p.height/2, "FightBegan")
	p.see("quick taps", menuPanel)

	evaluateIn[bool](p.tab, `window.held = [], true`)
	sword := p.finger(p.width-42, p.height-48)
	for _, frame := range []string{"runFrame(true)", "runFrame(false)"} {
		p.send(input.DispatchTouchEventTypeTouchStart, sword)
		p.send(input.DispatchTouchEventTypeTouchEnd)
		evaluateIn[bool](p.tab, frame)
	}
	p.await("Combo")
}
