package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// expectLastWords waits for the page to give up on the game, and checks what it says.
func (b *tab) expectLastWords(name string, want ...string) {
	b.t.Helper()
	const titleGold = 0xffe580
	b.waitUntilTrue(`!document.getElementById("again").hidden`)
	b.see(name, titleGold)
	got := evaluateIn[string](b, `document.getElementById("message").innerText`)
	for _, part := range want {
		if !strings.Contains(got, part) {
			b.t.Errorf("there is no %q in %q", part, got)
		}
	}
}

func TestABadParameterIsNamedAndAStrangeOneIsIgnored(t *testing.T) {
	b := newTab(t, findChromium(t))
	b.do(chromedp.Navigate(serve(t) + "?utm_source=x&events&fbclid"))
	b.skipOpening()
	b.do(chromedp.Navigate(serve(t) + "?swarm=abc"))
	b.expectLastWords("bad parameter", `"swarm"`, `"abc"`, "whole number")
	b.do(chromedp.Navigate(serve(t) + "?events=<b>maybe</b>"))
	b.expectLastWords("markup in a parameter", `"events"`, "<b>maybe</b>")
}

func TestTheLackOfWebGLIsNamed(t *testing.T) {
	b := newTab(t, findChromium(t), chromedp.Flag("disable-3d-apis", true))
	b.do(chromedp.Navigate(serve(t)))
	b.expectLastWords("no WebGL", "WebGL")
}

func TestTheBrowserKeepsItsOwnKeys(t *testing.T) {
	const ctrl, meta = 2, 4
	b := openGame(t)
	evaluateIn[bool](b, `window.presses = [], addEventListener("keydown", event => presses.push(event), true), true`)
	for _, key := range []input.DispatchKeyEventParams{
		{Code: "F5"}, {Code: "F12"}, {Code: "KeyR", Modifiers: ctrl}, {Code: "KeyL", Modifiers: ctrl}, {Code: "KeyL", Modifiers: meta}, {Code: "KeyK"},
	} {
		key.Type = input.DispatchKeyEventTypeKeyDown
		sendTo(b, input.DispatchKeyEvent, key)
	}
	b.await("Dashed")
	taken := evaluateIn[[]string](b, `presses.filter(event => event.defaultPrevented).map(event => event.code)`)
	if !slices.Equal(taken, []string{"KeyK"}) {
		t.Errorf("the game took %q", taken)
	}
	b.key(input.DispatchKeyEventTypeKeyUp, "KeyL")
	b.hold("KeyL", "TimeScaled") // Ctrl+L has not spent it
}

func TestTheDownloadShowsProgressIsCompressedAndIsCached(t *testing.T) {
	type download struct {
		Sent float64 `json:"transferSize"`
		Size float64 `json:"decodedBodySize"`
	}
	const timing = `performance.getEntriesByName(location.origin + "/game.wasm")[0].toJSON()`
	b := newTab(t, findChromium(t))
	sendTo(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		window.shown = new Set();
		new MutationObserver(() => shown.add(document.getElementById("message")?.textContent))
			.observe(document, { subtree: true, childList: true });
	`})
	b.do(chromedp.Navigate(serve(t)))
	b.waitUntilTrue(`document.getElementById("note").hidden`)
	first := evaluateIn[download](b, timing)
	shown := evaluateIn[[]string](b, `[...shown].filter(text => text?.includes("%"))`)
	if len(shown) < 3 || !strings.HasSuffix(shown[len(shown)-1], " 100%") {
		t.Errorf("the page showed %q", shown)
	}

	b.do(chromedp.Reload())
	b.waitUntilTrue(`document.getElementById("note").hidden`)
	second := evaluateIn[download](b, timing)
	t.Logf("the game is %.0f bytes; %.0f were sent, and %.0f on reload", first.Size, first.Sent, second.Sent)
	if first.Sent > first.Size/3 || second.Sent > 1000 {
		t.Error("too much was sent")
	}
}
