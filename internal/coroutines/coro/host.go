package coro

// Host switches between a game and its coroutines.
//
// The switch is iter.Pull, which kills the process when the goroutine that resumes a coroutine is
// locked to a thread differently from the one that made it. Ebitengine locks main and calls Update
// elsewhere. So every switch is made from inside Aside, whose goroutine is never locked.
type Host struct {
	// Current is the coroutine whose own code is running, or nil.
	Current *State

	// The game's goroutine receives from this while it waits in Aside. It is nil while that runs.
	toGame chan func()
}

// Aside runs fn on a goroutine of its own, and returns when fn has returned or exited.
func (h *Host) Aside(fn func()) {
	errands := make(chan func())
	onGame := h.toGame == nil
	if onGame {
		h.toGame = errands
	}
	go func() {
		defer close(errands)
		fn()
	}()
	for errand := range errands {
		h.toGame = nil
		errand()
	}
	if onGame {
		h.toGame = nil
	}
}

// OnGame runs fn on the game's goroutine, and returns how it crashed, if it did.
func (h *Host) OnGame(fn func()) *Crash {
	toGame, caller := h.toGame, h.Current
	if toGame == nil { // this is the game's goroutine
		fn()
		return nil
	}
	h.Current = nil // fn may not wait
	defer func() { h.Current = caller }()
	errand := Fiber{Body: fn}
	done := make(chan struct{})
	toGame <- func() {
		errand.run(nil)
		h.toGame = toGame
		close(done)
	}
	<-done
	return errand.Crash
}
