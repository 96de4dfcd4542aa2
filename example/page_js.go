package main

import (
	"sync/atomic"
	"syscall/js"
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
