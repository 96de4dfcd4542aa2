package main

import (
	"fmt"
	"time"

	"github.com/toki/toki/events"
	"github.com/toki/toki/example/arena"
)

// entry is a named event, and when it came on the Action clock.
type entry struct {
	at time.Duration
	events.Message
}

func (e entry) String() string {
	payload := e.Payload
	switch p := payload.(type) {
	case arena.Vec:
		payload = fmt.Sprintf("at %.0f, %.0f", p.X, p.Y)
	case time.Duration:
		payload = p.Round(time.Millisecond)
	}
	return fmt.Sprintf("%7.3fs  %-15s%v", e.at.Seconds(), e.Name, payload)
}

// record hears every named event of an arena, through the donburi event type that carries them all.
func record(a *arena.Arena, note func(entry)) {
	events.Listen(a.World, events.Named, func(m events.Message) { note(entry{a.Action.Now(), m}) })
}
