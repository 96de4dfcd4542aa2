package main

import (
	"bytes"
	_ "embed"
	"html/template"
	"net/http"
)

var (
	//go:embed index.html
	pageSource string
	//go:embed load.js
	loadScript []byte
	//go:embed input.js
	inputScript []byte

	page = template.Must(template.New("page").Parse(pageSource))
)

// site serves the scripts, and a page and a program for each game. Nothing comes from the disk.
func site(programs map[game][]byte, loader []byte) (http.Handler, error) {
	mux := http.NewServeMux()
	mux.Handle("GET /wasm_exec.js", newFile("text/javascript", loader))
	mux.Handle("GET /load.js", newFile("text/javascript", loadScript))
	mux.Handle("GET /input.js", newFile("text/javascript", inputScript))
	for g, program := range programs {
		var html bytes.Buffer
		if err := page.Execute(&html, g); err != nil {
			return nil, err
		}
		mux.Handle("GET "+g.Path+"{$}", newFile("text/html; charset=utf-8", html.Bytes()))
		mux.Handle("GET "+g.Path+"game.wasm", newFile("application/wasm", program))
	}
	return mux, nil
}
