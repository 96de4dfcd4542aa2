package browser

import (
	"bytes"
	"context"
	"flag"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

var shots = flag.String("shots", "", "a folder to save screenshots in")

// patience is for one step. A healthy one takes seconds; the rest is for a busy machine.
const patience = time.Minute

// tab is a page in a fresh Chromium, and what it prints.
type tab struct {
	t       *testing.T
	ctx     context.Context
	console chan chromedp.ConsoleMessage
}

func findChromium(t *testing.T) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome", "chrome"}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("none of %v is on PATH; install Chromium", names)
	return ""
}

func newTab(t *testing.T, chromium string, more ...chromedp.ExecAllocatorOption) *tab {
	t.Helper()
	// Without a UserDataDir, chromedp makes an empty one and removes it afterwards.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("use-angle", "swiftshader"), // WebGL without a graphics card
		chromedp.Flag("enable-unsafe-swiftshader", true),
	)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 5*patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(options, more...)...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return listenTo(t, ctx)
}

// another opens a tab in front of b, in the same window.
func (b *tab) another() *tab {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewWindow(false))
	b.t.Cleanup(cancel)
	other := listenTo(b.t, ctx)
	other.bringToFront()
	b.waitUntilTrue("document.hidden")
	return other
}

func (b *tab) bringToFront() {
	b.t.Helper()
	sendTo(b, page.BringToFront, cdp.Empty{})
}

func listenTo(t *testing.T, ctx context.Context) *tab {
	t.Helper()
	b := &tab{t: t, ctx: ctx, console: make(chan chromedp.ConsoleMessage)}
	b.do(chromedp.EmulateViewport(960, 540))
	messages := chromedp.Console(ctx)
	go func() {
		defer close(b.console)
		for m, err := range messages {
			if err != nil {
				return
			}
			select {
			case b.console <- m:
			case <-ctx.Done():
				return
			}
		}
	}()
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// await reads the console up to a line of the game's -events output, and returns that event's payload.
func (b *tab) await(event string) string {
	b.t.Helper()
	deadline := time.After(patience)
	for {
		select {
		case m, open := <-b.console:
			if !open {
				b.t.Fatalf("the browser went away before %s", event)
			}
			b.t.Log(m.Text)
			if m.IsException() || strings.Contains(m.Text, "ERROR") || strings.Contains(m.Text, "exit code") {
				b.t.Fatalf("the game failed before %s", event)
			}
			if strings.Contains(m.Text, "no display") { // the scripted minute would print the events too
				b.t.Fatal("the game could not use the browser's canvas")
			}
			for line := range strings.Lines(m.Text) {
				if words := strings.Fields(line); len(words) > 1 && words[1] == event {
					return strings.Join(words[2:], " ")
				}
			}
		case <-deadline:
			b.t.Fatalf("no %s in %v", event, patience)
		}
	}
}

func (b *tab) key(kind input.DispatchKeyEventType, code string) {
	b.t.Helper()
	sendTo(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code})
}

// hold keeps a key down until an event comes, so that nothing depends on the frame rate.
func (b *tab) hold(code, event string) string {
	b.t.Helper()
	b.key(input.DispatchKeyEventTypeKeyDown, code)
	payload := b.await(event)
	b.key(input.DispatchKeyEventTypeKeyUp, code)
	return payload
}

func (b *tab) tap(code string) {
	b.t.Helper()
	b.key(input.DispatchKeyEventTypeKeyDown, code)
	b.key(input.DispatchKeyEventTypeKeyUp, code)
}

// see takes screenshots until one has at least 40 pixels of a colour, given as 0xRRGGBB.
func (b *tab) see(what string, colour uint32) {
	b.t.Helper()
	if !b.watchScreen(what, func(img image.Image) bool { return count(img, colour) >= 40 }) {
		b.t.Fatalf("the page does not show the %s", what)
	}
}

// seeGone takes screenshots until one has none of a colour.
func (b *tab) seeGone(what string, colour uint32) {
	b.t.Helper()
	if !b.watchScreen(what+" gone", func(img image.Image) bool { return count(img, colour) == 0 }) {
		b.t.Fatalf("the page still shows the %s", what)
	}
}

func (b *tab) watchScreen(name string, done func(image.Image) bool) bool {
	b.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		if err == nil && *shots != "" {
			err = os.WriteFile(filepath.Join(*shots, name+".png"), data, 0o644)
		}
		if err != nil {
			b.t.Fatal(err)
		}
		img, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			b.t.Fatal(err)
		}
		if done(img) {
			return true
		}
	}
	return false
}

// evaluateIn returns the value of some JavaScript.
func evaluateIn[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func sendTo[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) waitUntilTrue(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !evaluateIn[bool](b, expression); {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is still false", expression)
		}
	}
}

func count(img image.Image, colour uint32) (n int) {
	for y := range img.Bounds().Dy() {
		n += countInRow(img, y, colour)
	}
	return n
}

func countInRow(img image.Image, y int, colour uint32) (n int) {
	for x := range img.Bounds().Dx() {
		if r, g, b, _ := img.At(x, y).RGBA(); r>>8<<16|g>>8<<8|b>>8 == colour {
			n++
		}
	}
	return n
}
