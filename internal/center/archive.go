package center

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/listeners/listener"
	"github.com/yohamta/donburi"
)

// SavedListener is an event listener in a saved world. One that has ended has only its Order and Once.
type SavedListener struct {
	Name  string // of the events that it hears, unless it hears an event Type
	Type  string
	Hear  document.Value // the game's function
	Order int
	Once  bool
}

// Declared is an event type whose listeners can be saved and loaded.
type Declared struct {
	Component donburi.IComponentType // of its bus
	// listener returns a new listener for a function of the game's, or nil if that is for other events.
	listener func(c *Center, fn any) anyListener
	is       func(c *Center, l anyListener) bool
}

// anyListener is a Listener of any payload.
type anyListener interface {
	lifecycle.Driver
	item() *subscriptionItem
	game() any
	join()
}

func (l *Listener[T]) item() *subscriptionItem { return &l.subscriptionItem }
func (l *Listener[T]) game() any               { return l.Game }

// join adds a loaded listener to its topic.
func (l *Listener[T]) join() {
	l.topic = l.find()
	l.State.Event, l.since = l.topic.label, l.Serial
	l.topic.listeners.Add(l, &l.State, l.Serial)
	l.topic.listeners.OrderChanged()
}

type loadedListener = lifecycle.Loaded[components.EventListenerData, listener.State, SavedListener]

// Archive adds event listeners to a save or a load. types has the declared event types by their names there.
func (c *Center) Archive(a *lifecycle.Archive, types map[string]Declared) {
	save := func(s *listener.State, it *subscriptionItem, _ time.Duration) (SavedListener, error) {
		saved := SavedListener{Order: s.Order, Once: s.Once}
		if s.Done || it == nil {
			return saved, nil
		}
		l := it.Driver().(anyListener)
		saved.Hear = l.game()
		if name, err := strconv.Unquote(s.Event); err == nil {
			saved.Name = name
			return saved, nil
		}
		for name, t := range types {
			if t.is(c, l) {
				saved.Type = name
				return saved, nil
			}
		}
		return saved, fmt.Errorf("has an owner, and hears %s, whose event type has not been declared; call rewind.DeclareEvent at set-up", s.Event)
	}
	lifecycle.AddKind(a, c.subscriptions, lifecycle.Saver[components.EventListenerData, listener.State, SavedListener]{
		Name: "event listeners", Save: save,
		Load: func(saved *SavedListener, running bool, _ time.Duration) (listener.State, error) {
			return listener.State{Order: saved.Order, Once: saved.Once, Done: !running || saved.Hear == nil}, nil
		},
		New: func(saved *SavedListener) (lifecycle.Driver, *subscriptionItem, error) {
			l, err := c.loadListener(saved, types)
			return l, l.item(), err
		},
		Resume: func(loaded []loadedListener) {
			for _, l := range loaded {
				if !l.State.Done {
					l.Driver().(anyListener).join()
				}
			}
		},
		Label: func(it *subscriptionItem) string { return it.State.Event },
	})
}

func (c *Center) loadListener(saved *SavedListener, types map[string]Declared) (anyListener, error) {
	fn, l := reflect.ValueOf(saved.Hear), &Listener[Message]{Game: saved.Hear}
	switch t, declared := types[saved.Type]; {
	case saved.Hear == nil:
		return l, nil
	case fn.Kind() != reflect.Func || fn.IsNil() || fn.Type().NumIn() != 1 || fn.Type().NumOut() != 0 || fn.Type().IsVariadic():
	case declared:
		if typed := t.listener(c, saved.Hear); typed != nil {
			return typed, nil
		}
	case saved.Type != "" || c.named == nil:
		return l, fmt.Errorf("it has a listener of %.80s, which are not known; call rewind.DeclareEvent or systems.Setup before Load", cmp.Or(saved.Type, "named events"))
	default:
		want := fn.Type().In(0)
		l.find = func() *topic[Message] { return c.named.topicOf(saved.Name) }
		l.Fits = func(m Message) bool { return c.named.Fits(m, want) }
		l.hear = func(m Message) {
			if payload := reflect.New(want).Elem(); l.Fits(m) {
				if m.Payload != nil {
					payload.Set(reflect.ValueOf(m.Payload))
				}
				fn.Call([]reflect.Value{payload})
			}
		}
		return l, nil
	}
	return l, fmt.Errorf("the function of a listener is now a %T, which cannot hear its events", saved.Hear)
}

// SaveFlags adds to a saved world what the named events need.
func (c *Center) SaveFlags(saved *lifecycle.SavedWorld) {
	if n := c.named; n != nil {
		saved.Flagged, saved.Polled = n.flagged, n.polled == saved.Frame
	}
}

// LoadFlags is the reverse of SaveFlags.
func (c *Center) LoadFlags(saved *lifecycle.SavedWorld) {
	if n := c.named; n != nil {
		n.flagged, n.polled, n.nested, n.cut = saved.Flagged, saved.Frame, 0, false
		if !saved.Polled {
			n.polled--
		}
	}
}
