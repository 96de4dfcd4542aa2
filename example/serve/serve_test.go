package main

import (
	"compress/gzip"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toki/toki/internal/rig"
)

func TestItListensOnLoopbackAndExplainsATakenPort(t *testing.T) {
	listener, err := listen(0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	address := listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		t.Errorf("it listens on %v", address)
	}
	if _, err := listen(address.Port); err == nil || !strings.Contains(err.Error(), "-port") {
		t.Errorf("a taken port gave %v", err)
	}
}

func twoGames(t *testing.T, first string) http.Handler {
	t.Helper()
	second := game{Path: "/second/", Title: "Second", Flags: "delay loss"}
	handler, err := site(map[game][]byte{games[0]: []byte(first), second: []byte("another game")}, []byte("the loader"))
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

func TestItServesOnlyThePageTheLoaderAndTheGame(t *testing.T) {
	handler := twoGames(t, "the game")
	for _, c := range []struct {
		path              string
		status            int
		contentType, body string
	}{
		{"/?events", http.StatusOK, "text/html", "game.wasm"},
		{"/wasm_exec.js", http.StatusOK, "text/javascript", "the loader"},
		{"/game.wasm", http.StatusOK, "application/wasm", "the game"},
		{"/load.js", http.StatusOK, "text/javascript", "WebGL"},
		{"/input.js", http.StatusOK, "text/javascript", "keydown"},
		{"/second/", http.StatusOK, "text/html", `data-flags="delay loss"`},
		{"/second/game.wasm", http.StatusOK, "application/wasm", "another game"},
		{"/main.go", http.StatusNotFound, "text/plain", "not found"},
	} {
		got := httptest.NewRecorder()
		handler.ServeHTTP(got, httptest.NewRequest(http.MethodGet, c.path, nil))
		contentType := got.Header().Get("Content-Type")
		if got.Code != c.status || !strings.HasPrefix(contentType, c.contentType) || !strings.Contains(got.Body.String(), c.body) {
			t.Errorf("%s: got %d, %s, %q", c.path, got.Code, contentType, got.Body)
		}
	}
}

func getGame(handler http.Handler, encodings, etag string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, "/game.wasm", nil)
	request.Header.Set("Accept-Encoding", encodings)
	request.Header.Set("If-None-Match", etag)
	got := httptest.NewRecorder()
	handler.ServeHTTP(got, request)
	return got
}

func TestTheGameIsCompressedForThoseWhoAcceptIt(t *testing.T) {
	handler := twoGames(t, "the game")
	for encodings, want := range map[string]string{"gzip, br": "gzip", "br, gzip; q=0.5": "gzip", "gzip;q=0.0": "", "br": "", "": ""} {
		got := getGame(handler, encodings, "")
		if encoding := got.Header().Get("Content-Encoding"); encoding != want {
			t.Errorf("%q was sent %q", encodings, encoding)
		}
	}
	unzipped, err := gzip.NewReader(getGame(handler, "gzip", "").Body)
	if err != nil {
		t.Fatal(err)
	}
	if content, err := io.ReadAll(unzipped); string(content) != "the game" {
		t.Errorf("it unpacks to %q, %v", content, err)
	}
}

func TestALaterServerSendsTheGameAgainOnlyIfItChanged(t *testing.T) {
	etag := getGame(twoGames(t, "the game"), "gzip", "").Header().Get("ETag")
	for program, want := range map[string]int{"the game": http.StatusNotModified, "a newer build": http.StatusOK} {
		if got := getGame(twoGames(t, program), "gzip", etag); got.Code != want {
			t.Errorf("%s: got %d, want %d", program, got.Code, want)
		}
	}
}

// A flag that is missing from the list would be ignored without a word.
func TestEachGameListsTheFlagsThatItHas(t *testing.T) {
	rig.SoakOnly(t, "it builds the games")
	for _, g := range games {
		usage, err := exec.CommandContext(t.Context(), "go", "run", g.importPath(), "-h").CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", g.Dir, err, usage)
		}
		var has []string
		for _, match := range regexp.MustCompile(`(?m)^  -(\S+)`).FindAllSubmatch(usage, -1) {
			has = append(has, string(match[1]))
		}
		if listed := slices.Sorted(strings.FieldsSeq(g.Flags)); !slices.Equal(listed, has) {
			t.Errorf("%s has the flags %q, and lists %q", g.Dir, has, listed)
		}
	}
}
