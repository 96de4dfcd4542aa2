package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// storePolicy lets a page run its own scripts and WebAssembly, but not eval.
const storePolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"

// storeScript starts the program. It tries eval itself, since the test's own scripts are exempt.
const storeScript = `
try { eval("0"); window.evalIs = "allowed" } catch { window.evalIs = "blocked" }
const go = new Go();
window.started = WebAssembly.instantiateStreaming(fetch("page.wasm"), go.importObject).then(r => { go.run(r.instance) });`

// serveStorePage builds the store's test program, and returns the URL that runs it under storePolicy.
func serveStorePage(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	goTool := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = checkout
		cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %s: %v", args[0], err)
		}
		return strings.TrimSpace(string(out))
	}
	goTool("build", "-o", filepath.Join(dir, "page.wasm"), "./systems/store/testdata/page")
	loader, err := os.ReadFile(filepath.Join(goTool("env", "GOROOT"), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"index.html": `<!doctype html><script src="page.js"></script>`,
		"page.js":    string(loader) + storeScript,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", storePolicy)
		http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// storePage is a tab that runs the store's test program.
type storePage struct {
	t   *testing.T
	ctx context.Context
}

// openStorePage opens one more tab in a browser.
func openStorePage(t *testing.T, browser context.Context, url string) storePage {
	t.Helper()
	ctx, cancel := chromedp.NewContext(browser)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx, chromedp.Navigate(url)); err != nil {
		t.Fatal(err)
	}
	p := storePage{t, ctx}
	if got := p.script("started.then(() => evalIs)"); got != "blocked" {
		t.Fatalf("eval is %s, so the policy is not in force", got)
	}
	return p
}

// script runs JavaScript that gives a string, or a promise of one.
func (p storePage) script(format string, args ...any) string {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// want gives the program an order, and checks the timers that it then has.
func (p storePage) want(verb, key, timers string) {
	p.t.Helper()
	if got := p.script("game(%q, %q)", verb, key); got != timers {
		p.t.Errorf("after %s %s: %q, want %q", verb, key, got, timers)
	}
}

func (p storePage) stored() string {
	p.t.Helper()
	return p.script("localStorage.getItem(%q) ?? ''", storeKey)
}

// awaitWriteOf waits until this tab sees what another has stored. Chromium passes it on by a message.
func (p storePage) awaitWriteOf(other storePage) {
	p.t.Helper()
	for want := other.stored(); p.stored() != want; { // the browser's own time limit ends a wait in vain
		p.script("new Promise(done => setTimeout(done, 0, ''))")
	}
}
