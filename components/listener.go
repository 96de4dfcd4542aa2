package components

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/yohamta/donburi"
)

// Listener is the component type of ListenerData.
var Listener = donburi.NewComponentType[ListenerData]()

type listenerHolder = lifecycle.Holder[ListenerData, listener.State]

// ListenerData is a set of lifecycle callbacks. One that is added during a run is first called in
// the next. Clock and Owner are read once, at the start.
type ListenerData struct {
	listenerHolder `toki:"progress"`

	OnFixedUpdate func(w donburi.World, t Tick)
	OnUpdate      func(w donburi.World, t Tick)
	OnLateUpdate  func(w donburi.World, t Tick)

	// OnDestroy is called once: when the owner is removed or despawned, while its components can
	// still be read, or at Shutdown. To remove entities from it, use systems.Despawn.
	OnDestroy func(w donburi.World, owner donburi.Entity)

	Order      int // lower first; equal in the order added
	Clock      ClockID
	Owner      donburi.Entity // by default, the game's entity that the listener is on
	Tag        string
	SkipPaused bool // otherwise update and late update go on during a pause, with a Delta of 0
}

// Tick is what a listener is told about a frame or a fixed step, on its clock.
type Tick struct {
	Owner      donburi.Entity
	Delta, Now time.Duration
}

// Stop ends the listener, without OnDestroy. It is safe on nil, and twice.
func (l *ListenerData) Stop() {
	if l != nil {
		lifecycle.Change(&l.listenerHolder, func() (own listener.State) { return own }, func(s *listener.State, _ clock.Moment) { s.Stopped = true })
	}
}

// Done reports whether the listener has ended. A nil one has.
func (l *ListenerData) Done() bool {
	if l == nil {
		return true
	}
	s := lifecycle.View(&l.listenerHolder)
	return s != nil && (s.Done || s.Stopped)
}

// OwnedBy ends the listener when e is removed, or now, without OnDestroy, if e is gone. It may
// panic on an entity from another world.
func (l *ListenerData) OwnedBy(e donburi.Entity) *ListenerData {
	lifecycle.Own(&l.listenerHolder, e)
	l.Owner = e
	return l
}
