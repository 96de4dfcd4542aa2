package events

import (
	"github.com/toki/toki/internal/center"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/yohamta/donburi"
)

// Emit queues a named event. From a deadline's callback it is delivered right after that callback,
// at the same game time; from anywhere else, by the end of the next run. Shutdown drops the queue.
//
// Events that are sent from the listeners of other named events are cut off, and reported, past a
// depth of 1,000 or a total of 1,000,000 in a frame.
func Emit(w donburi.World, name string, payload any) {
	if world := lifecycle.Of(w); !world.Life.Down {
		center.NamedOf(center.Of(world), Named).Emit(name, payload)
	}
}

// Trigger delivers a named event before it returns, ahead of any that are queued. It has the limits
// of Emit.
func Trigger(w donburi.World, name string, payload any) {
	world := lifecycle.Of(w)
	if life := world.Life; life.Down && !life.Closing || life.Wiped {
		return
	}
	center.NamedOf(center.Of(world), Named).Trigger(name, payload)
}
