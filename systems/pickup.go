package systems

import (
	"fmt"
	"slices"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/hold"
	"github.com/yohamta/donburi"
)

// donburi has no hook for setting or adding a component. So the game's own entities get one
// read-only pass a frame, and whatever is about to call the game first checks that its component is
// still there. Spawned entities carry a tag that keeps them out of the pass.

// kind is a component type that the game may put on its own entities.
type kind[T any] struct {
	id        core.Kind
	component *donburi.ComponentType[T]
	spawned   []donburi.IComponentType // the layout of a spawned entity: the component and a tag
	mark      func(*T) *hold.Mark
	zero      func(*T) bool
}

func newKind[T any](id core.Kind, c *donburi.ComponentType[T], mark func(*T) *hold.Mark, zero func(*T) bool) kind[T] {
	tag := donburi.NewComponentType[struct{}]().SetName("toki.Spawned")
	return kind[T]{id, c, []donburi.IComponentType{c, shared(tag, tag.New())}, mark, zero}
}

// sharedTag is a tag that gives every entity the same empty value. donburi's own makes each by
// reflection, which is a twentieth of the cost of a short-lived timer.
type sharedTag[Pointer any] struct {
	*donburi.ComponentType[struct{}]
	value Pointer
}

func shared[Pointer any](tag *donburi.ComponentType[struct{}], value Pointer) *sharedTag[Pointer] {
	return &sharedTag[Pointer]{tag, value}
}

func (t *sharedTag[Pointer]) New() Pointer { return t.value }

// carrier is the driver of a thing whose component is a T.
type carrier[T any] interface {
	// value returns where the thing's value was last seen.
	value() *T
	// holds reports whether that value is still the thing's own.
	holds() bool
	// takeBack makes data the thing's value, if it is a copy of it that was written back.
	takeBack(data *T) bool
}

// spawn returns a zero component for t: on an entity of its own, unless t cannot start.
func spawn[T any](k *kind[T], t *core.Thing, owner donburi.Entity, clock *core.Clock) *T {
	if !t.World.Admits(owner, clock) {
		return new(T)
	}
	return k.component.Get(t.Spawn(k.spawned))
}

// shelf is the components of one kind in one world.
type shelf[T any] struct {
	*kind[T]
	rt    *runtime
	adopt func(e donburi.Entity, data *T, spawned bool) error // starts a new value; an error skips it

	storageView[T]
	candidates []donburi.Entity
}

// pickUp starts the new values on the game's entities, and ends those that were replaced or removed.
func (s *shelf[T]) pickUp() {
	if s.findArchetypes(); len(s.own) == 0 {
		return
	}
	live := s.scanOwn(func(e donburi.Entity, data *T) {
		if !s.zero(data) {
			s.candidates = append(s.candidates, e)
		}
	})
	for _, e := range s.candidates {
		s.refresh(e)
	}
	live, s.candidates = live+len(s.candidates), s.candidates[:0]
	if hosted := s.rt.Hosted(s.id); live != len(hosted) {
		for _, t := range slices.Clone(hosted) {
			s.current(t)
		}
	}
}

// on returns e's component, or nil.
func (s *shelf[T]) on(e donburi.Entity) *T {
	if entry := s.rt.Game.Entry(e); entry.HasComponent(s.component) {
		return s.component.Get(entry)
	}
	return nil
}

// stays reports whether a thing's entity still has data as its component.
func (s *shelf[T]) stays(t *core.Thing, data *T) bool {
	return t.Spawned || t.Entity != donburi.Null && (s.asScanned(t.Entity) == data || s.on(t.Entity) == data)
}

// current reports whether t's component is still there, and ends t if not.
func (s *shelf[T]) current(t *core.Thing) bool {
	return t.Entity != donburi.Null && s.refresh(t.Entity) == t
}

// refresh brings e's thing in line with its component. It returns the thing that e had, if it stays.
func (s *shelf[T]) refresh(e donburi.Entity) *core.Thing {
	rt, data := s.rt, s.on(e)
	old := rt.HostedOn(e, s.id)
	if old != nil {
		c := old.Driver().(carrier[T])
		if data != nil && (data == c.value() && c.holds() || c.takeBack(data)) {
			return old
		}
		if after := old.End(false); after != nil {
			rt.Soon(after)
		}
		if c.holds() {
			s.mark(c.value()).Move(donburi.Null)
		}
	}
	waits := data == nil || s.zero(data)
	spawned := old != nil && old.Spawned
	if old != nil && (!spawned || !waits) { // otherwise it stays, for its entity to be released
		old.Unhost()
	}
	if waits {
		return nil
	}
	if err := s.adopt(e, s.unshare(e, data), spawned); err != nil {
		rt.Report(fmt.Errorf("toki: the %s on %v was skipped: %w", s.component.Name(), e, err))
	}
	return nil
}

// unshare gives e a value of its own, if it was given a pointer that is live on another entity.
func (s *shelf[T]) unshare(e donburi.Entity, data *T) *T {
	m := s.mark(data)
	other := m.Entity()
	if !m.Live() || other == e || !s.rt.Game.Valid(other) {
		return data
	}
	if s.on(other) != data { // it was moved
		s.refresh(other)
		return data
	}
	own := *data
	s.component.Set(s.rt.Game.Entry(e), &own)
	return &own
}

func (rt *runtime) pickUpAll() {
	rt.timers.pickUp()
	rt.tables.pickUp()
	rt.listeners.pickUp()
	rt.coroutines.pickUp()
}

// Carries implements core.Systems.
func (rt *runtime) Carries(e donburi.Entity) bool {
	for _, c := range rt.Game.Entry(e).Archetype().ComponentTypes() {
		switch c.(type) {
		case *donburi.ComponentType[components.TimerData], *donburi.ComponentType[components.StateEventsData],
			*donburi.ComponentType[components.ListenerData], *donburi.ComponentType[components.CoroutineData]:
			return true
		}
	}
	return false
}

// PickUp implements core.Systems.
func (rt *runtime) PickUp(e donburi.Entity) {
	rt.timers.refresh(e)
	rt.tables.refresh(e)
	rt.listeners.refresh(e)
	rt.coroutines.refresh(e)
}
