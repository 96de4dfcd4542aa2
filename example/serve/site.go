package main

import (
	"bytes"
	_ "embed"
	"net/http"
	"time"
)

//go:embed index.html
var page []byte

// site serves three files from memory, and nothing from the disk.
func site(game, loader []byte) http.Handler {
	mux := http.NewServeMux()
	add := func(pattern, contentType string, content []byte) {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType)
			w.Header().Set("Cache-Control", "no-store") // the next server may have a newer build
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
		})
	}
	add("/{$}", "text/html; charset=utf-8", page)
	add("/wasm_exec.js", "text/javascript", loader)
	add("/game.wasm", "application/wasm", game)
	return mux
}
