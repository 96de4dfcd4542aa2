package browser

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestTheInspector(t *testing.T) {
	url := serveInspectedGame(t)

	t.Run("the filter deletes nothing, and typing does not steer the game", func(t *testing.T) {
		p := openInspectedGame(t, url, chromedp.EmulateViewport(960, 540))
		p.strike("F1", "F2")
		all := p.find("inspector all", isEventVerb).pixels

		p.strike("F8", "KeyD", "KeyA", "KeyS", "Enter")
		one := p.find("inspector filtered", isEventVerb).pixels
		if one == 0 || all != 15*one {
			t.Errorf("the events took %d pixels, and Dashed alone %d; want 15 times as many", all, one)
		}
		p.strike("F8", "Enter")
		if again := p.find("inspector all again", isEventVerb).pixels; again != all {
			t.Errorf("the events took %d pixels before the filter, and %d after it", all, again)
		}

		p.strike("F2", "F8", "KeyW", "KeyA", "Backspace", "Escape", "F8", "KeyD", "Enter")
		if keys := p.read("keys"); keys != "" {
			t.Errorf("the game saw %s", keys)
		}
		p.strike("KeyW")
		if keys := p.read("keys"); !strings.HasPrefix(keys, "W") {
			t.Errorf("after the typing the game saw %q, not W", keys)
		}
	})

	t.Run("on a phone it opens and changes list by touch, and the game's touches still land", func(t *testing.T) {
		const density = 2
		p := openInspectedGame(t, url, chromedp.EmulateViewport(844, 390, chromedp.EmulateScale(density), chromedp.EmulateMobile, chromedp.EmulateTouch))
		touch := func(pixel image.Point) { p.touch(float64(pixel.X)/density, float64(pixel.Y)/density) }

		before := p.find("inspector phone hidden", isTarget)
		touch(before.middle()) // the game's way to open the inspector
		after := p.find("inspector phone", isTarget)
		if after.pixels == 0 || after.box.Overlaps(before.box) {
			t.Fatalf("the game's corner went from %v to %v; want it in view, and moved aside", before.box, after.box)
		}
		touch(after.middle())
		if hits := p.read("hits"); hits != "2" {
			t.Errorf("the game counted %s of 2 touches on its target", hits)
		}

		if verbs := p.find("inspector phone", isEventVerb); verbs.pixels > 0 {
			t.Fatal("the events are shown before their turn")
		}
		touch(image.Pt(490, 284).Mul(density))
		if verbs := p.find("inspector phone events", isEventVerb); verbs.pixels == 0 {
			t.Error("a tap on their tab did not show the events")
		}
	})

	t.Run("a slowed game runs fewer frames, and sees each key and touch", func(t *testing.T) {
		p := openInspectedGame(t, url, chromedp.EmulateViewport(960, 540, chromedp.EmulateTouch))
		touchTarget := func() {
			at := p.find("inspector slow", isTarget).middle()
			p.touch(float64(at.X), float64(at.Y))
		}
		touchTarget()
		p.strike("F4", "F4", "F4")
		touchTarget()
		p.strike("KeyA", "KeyB", "KeyC", "KeyD")
		if presses, hits := p.read("presses"), p.read("hits"); presses != "4" || hits != "2" {
			t.Errorf("the game saw %s of 4 keys, and %s of 2 touches", presses, hits)
		}
		share := evaluateIn[float64](p.tab, `(async () => {
			const start = game;
			while (game.ticks < start.ticks + 200) await new Promise(requestAnimationFrame);
			return (game.frames - start.frames) / (game.ticks - start.ticks);
		})()`)
		if share < 0.07 || share > 0.11 {
			t.Errorf("at 1/10 the game ran in %.3f of the ticks", share)
		}
	})
}

// Each event's row has the word "emit" in green, and nothing else in this game is green.
func isEventVerb(r, g, b uint8) bool { return int(g) > int(r)+40 && int(g) > int(b)+30 }

func isTarget(r, g, b uint8) bool { return r == 0xff && g == 0 && b == 0 }

// serveInspectedGame builds the game in testdata, as a part of toki's module, and returns its URL.
func serveInspectedGame(t *testing.T) string {
	t.Helper()
	goTool := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = "../.."
		cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %s: %v", args[0], err)
		}
		return strings.TrimSpace(string(out))
	}
	built := t.TempDir()
	goTool("build", "-o", filepath.Join(built, "game.wasm"), "internal/browser/testdata/inspected/main.go")

	site := http.NewServeMux()
	for prefix, folder := range map[string]string{
		"/":       "testdata/inspected",
		"/built/": built,
		"/go/":    filepath.Join(goTool("env", "GOROOT"), "lib", "wasm"),
	} {
		site.Handle(prefix, http.StripPrefix(prefix, http.FileServer(http.Dir(folder))))
	}
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL
}

// inspectedPage is a tab with that game in it.
type inspectedPage struct{ *tab }

func openInspectedGame(t *testing.T, url string, device chromedp.Action[chromedp.Void]) inspectedPage {
	t.Helper()
	p := inspectedPage{newTab(t, findChromium(t))}
	p.do(device, chromedp.Navigate(url))
	p.settle()
	return p
}

// settle waits for some ticks, so that nothing depends on the frame rate.
func (p inspectedPage) settle() {
	p.t.Helper()
	p.do(chromedp.Evaluate[chromedp.Void](`(async () => {
		const ticks = () => window.game?.ticks ?? 0, start = ticks();
		while (ticks() < start + 3) await new Promise(requestAnimationFrame);
	})()`, chromedp.EvalAwaitPromise))
}

// read returns a field of what the game tells the page.
func (p inspectedPage) read(field string) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf("String(game.%s)", field)))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

// strike holds each key for a few ticks, as a finger does.
func (p inspectedPage) strike(codes ...string) {
	p.t.Helper()
	for _, code := range codes {
		key := code
		if letter, ok := strings.CutPrefix(code, "Key"); ok {
			key = strings.ToLower(letter)
		}
		for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
			_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: key})
			if err != nil {
				p.t.Fatal(err)
			}
			p.settle()
		}
	}
}

func (p inspectedPage) touch(x, y float64) {
	p.t.Helper()
	for _, event := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event); err != nil {
			p.t.Fatal(err)
		}
		p.settle()
	}
}

// colourPatch is the pixels of some colour in a screenshot.
type colourPatch struct {
	pixels int
	box    image.Rectangle
}

func (c colourPatch) middle() image.Point { return c.box.Min.Add(c.box.Max).Div(2) }

func (p inspectedPage) find(shotName string, wanted func(r, g, b uint8) bool) (found colourPatch) {
	p.t.Helper()
	p.settle() // a new layout takes two frames
	p.settle()
	data, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil && *shots != "" {
		err = os.WriteFile(filepath.Join(*shots, shotName+".png"), data, 0o644)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		p.t.Fatal(err)
	}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			if wanted(uint8(r>>8), uint8(g>>8), uint8(b>>8)) {
				found.pixels++
				found.box = found.box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return found
}
