package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// storeKey is where the first release saved for the test program's name.
const storeKey = "時の城_toki__$timers.json$"

// fillStorage takes the site's quota to the last character.
const fillStorage = `{
	let filler = "";
	for (let step = 1 << 23; step >= 1; step >>= 1) {
		const more = filler + "x".repeat(step);
		try { localStorage.setItem("filler", more); filler = more } catch {}
	}
	""
}`

func TestStoreUnderAPolicyWithoutEval(t *testing.T) {
	url := serveStorePage(t)
	browser := newTab(t, findChromium(t)).ctx
	open := func(t *testing.T) storePage { return openStorePage(t, browser, url) }
	openEmpty := func(t *testing.T) storePage {
		p := open(t)
		p.script("localStorage.clear(), ''")
		return p
	}

	t.Run("the first release's save opens", func(t *testing.T) {
		value, err := os.ReadFile(filepath.Join(checkout, "systems", "testdata", "localstorage-v1.json"))
		if err != nil {
			t.Fatal(err)
		}
		p := openEmpty(t)
		p.script("localStorage.setItem(%q, %q), ''", storeKey, value)
		p.want("load", "", "chest:1h0m0s 宝箱🎁:1h0m0s")
		p.want("stop", "chest", "宝箱🎁:1h0m0s")
		if got := p.stored(); strings.Contains(got, "chest") || !strings.Contains(got, `"data":"宝箱🎁"`) {
			t.Errorf("the key then has %s", got)
		}
	})

	t.Run("two tabs", func(t *testing.T) {
		a := openEmpty(t)
		a.want("load", "", "")
		a.want("start", "old", "old:1h0m0s")
		b := open(t)
		b.awaitWriteOf(a)
		b.want("load", "", "old:1h0m0s")

		a.want("start", "a", "a:1h0m0s old:1h0m0s")
		a.want("stop", "old", "a:1h0m0s")
		b.awaitWriteOf(a)
		b.want("start", "b", "b:1h0m0s old:1h0m0s")
		b.want("shut down", "", "")
		a.awaitWriteOf(b)
		a.want("shut down", "", "")

		next := open(t)
		next.awaitWriteOf(a)
		next.want("load", "", "a:1h0m0s b:1h0m0s")
	})

	t.Run("full storage", func(t *testing.T) {
		first := openEmpty(t)
		first.want("load", "", "")
		first.want("start", "old", "old:1h0m0s")
		first.script(fillStorage)

		p := open(t)
		p.awaitWriteOf(first)
		p.want("load", "", "old:1h0m0s")
		if got := p.script("game('start', 'new')"); !strings.Contains(got, "storage for this site is full") {
			t.Errorf("saving gave %q", got)
		}
		if p.stored() != first.stored() {
			t.Error("the last save was not kept")
		}
		p.script("localStorage.removeItem('filler'), ''")
		p.want("flush", "", "new:1h0m0s old:1h0m0s")
		if got := p.stored(); !strings.Contains(got, `"new"`) {
			t.Errorf("with room again, the key has %s", got)
		}
	})

	t.Run("blocked storage", func(t *testing.T) {
		p := open(t)
		p.script(`Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }}), ""`)
		if got := p.script("game('load', '')"); !strings.Contains(got, "does not let this page use localStorage") {
			t.Errorf("loading gave %q", got)
		}
	})
}
