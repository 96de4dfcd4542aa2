package main

import (
	"sync/atomic"
	"syscall/js"
	"time"
)

var visibilityChanged atomic.Bool

func init() {
	js.Global().Get("document").Call("addEventListener", "visibilitychange", js.FuncOf(func(js.Value, []js.Value) any {
		visibilityChanged.Store(true)
		return nil
	}))
}

// pageWasHidden reports whether the page was out of sight since the last call. A hidden page runs no
// frames, so ebiten.IsFocused alone would miss a visit to another tab or app.
func pageWasHidden() bool { return visibilityChanged.Swap(false) }

// hasTouchScreen reports whether a finger is the main way to point, before any has touched.
func hasTouchScreen() bool {
	return js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}

var titleAlarm js.Value

// showTitle names the tab, which ebiten.SetWindowTitle does not. A hidden page runs no frames, so the
// browser's own timer has to tell when the chest is full.
func showTitle(left time.Duration) {
	page := js.Global()
	document := page.Get("document")
	document.Set("title", title(left))
	page.Call("clearTimeout", titleAlarm)
	titleAlarm = page.Call("setTimeout", page.Get("Reflect").Get("set"), left.Milliseconds(), document, "title", title(0))
}
