// Package pace is how the inspector's overlay slows a world down without touching its clocks.
package pace

import "github.com/toki/toki/internal/lifecycle"

// Pace is shared by the overlay and the systems. It is no part of the game's state.
type Pace struct {
	Slowdown int  // set by the overlay: above 1, game time is divided by it, unseen by the game
	Measured bool // set by the systems: the last frame's length was taken from Config.Now
}

// Of returns the Pace of a world.
func Of(w *lifecycle.World) *Pace {
	return lifecycle.Part(w, func(w *lifecycle.World) *Pace {
		p := new(Pace)
		lifecycle.AddPart(w, p)
		return p
	})
}
