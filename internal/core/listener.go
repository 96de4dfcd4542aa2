package core

import "time"

// Listener is the state of a Listener component.
type Listener struct {
	Done        bool
	DestroyOwed bool // its owner is gone, and OnDestroy has yet to be called
	Thing
}

// Due implements Driver. A listener has no deadline.
func (l *Listener) Due(time.Duration) {}

// Spent implements Driver.
func (l *Listener) Spent() bool { return l.Done }

// Subscription is the state of an EventListener component, or a coroutine's wait for an event.
type Subscription struct {
	Done, Once bool
	Order      int
	Topic      Topic
	Thing
}

// Topic is the list that a subscription is in.
type Topic interface {
	// Name says which events it carries.
	Name() string
	// Dropped says that one of its subscriptions is done.
	Dropped()
	// Reordered says that the Order of one has changed.
	Reordered()
}

// Due implements Driver. A subscription has no deadline.
func (s *Subscription) Due(time.Duration) {}

// End implements Driver.
func (s *Subscription) End(bool) func() {
	if !s.Done {
		s.Done = true
		s.Topic.Dropped()
		s.Topic = nil
	}
	return nil
}

// Spent implements Driver.
func (s *Subscription) Spent() bool { return s.Done }
