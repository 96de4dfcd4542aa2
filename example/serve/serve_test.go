package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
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

func TestItServesOnlyThePageTheLoaderAndTheGame(t *testing.T) {
	handler := site([]byte("the game"), []byte("the loader"))
	for _, c := range []struct {
		path              string
		status            int
		contentType, body string
	}{
		{"/?events", http.StatusOK, "text/html", "game.wasm"},
		{"/wasm_exec.js", http.StatusOK, "text/javascript", "the loader"},
		{"/game.wasm", http.StatusOK, "application/wasm", "the game"},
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
