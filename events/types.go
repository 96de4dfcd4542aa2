package events

import (
	"github.com/toki/toki/components"
	devents "github.com/yohamta/donburi/features/events"
)

var (
	// TimerFired carries each firing of a timer that is not Quiet.
	TimerFired = devents.NewEventType[components.Firing]()
	// StateEvent carries each event of a state table that is not Quiet.
	StateEvent = devents.NewEventType[components.StateEvent]()
	// CoroutineEnded carries the end of each coroutine, however it came.
	CoroutineEnded = devents.NewEventType[components.CoroutineEnd]()
	// TweenEnded carries each end of a tween that is not Quiet, however it came.
	TweenEnded = devents.NewEventType[components.TweenEnd]()
	// Named carries what Emit and Trigger send.
	Named = devents.NewEventType[Message]()
)

// Message is a named event.
type Message struct {
	Name    string
	Payload any
}
