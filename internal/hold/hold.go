// Package hold lets a public component carry private state that the other packages of this module
// can reach. The component embeds an unexported alias of Holder, which has no exported members,
// as its first field. So a component's address in donburi's storage is also that of its Mark.
package hold

import "github.com/yohamta/donburi"

// Mark tells the value that the systems drive from a copy of it and from a new value: only in the
// first does it point to itself.
type Mark struct {
	self   *Mark
	entity donburi.Entity
}

// On reports whether the value is the live one, and was picked up on e.
func (m *Mark) On(e donburi.Entity) bool { return m.self == m && m.entity == e }

// Live reports whether the value is the one that was picked up, wherever it is now.
func (m *Mark) Live() bool { return m.self == m }

// Entity returns the entity that the live value was last seen on.
func (m *Mark) Entity() donburi.Entity { return m.entity }

// Move records that the live value is now on e, or on no entity.
func (m *Mark) Move(e donburi.Entity) { m.entity = e }

// Holder points to a component's state.
type Holder[S any] struct {
	mark  Mark
	state *S
}

func (h *Holder[S]) holder() *Holder[S] { return h }

// Of returns the holder that a component embeds.
func Of[S any](component interface{ holder() *Holder[S] }) *Holder[S] { return component.holder() }

// MarkOf returns h's mark.
func MarkOf[S any](h *Holder[S]) *Mark { return &h.mark }

// Peek returns the state to read: nil in a new value, and the original's in a copy.
func Peek[S any](h *Holder[S]) *S { return h.state }

// Live returns the state to change: nil unless h is in the value that the systems drive.
func Live[S any](h *Holder[S]) *S {
	if h.mark.Live() {
		return h.state
	}
	return nil
}

// Attach makes h the live holder of s.
func Attach[S any](h *Holder[S], s *S, e donburi.Entity) {
	*h = Holder[S]{Mark{&h.mark, e}, s}
}

// Transfer makes to the live holder of s, in place of from, which becomes a copy.
func Transfer[S any](from, to *Holder[S], s *S, e donburi.Entity) {
	if from.state == s {
		from.mark = Mark{}
	}
	Attach(to, s, e)
}

// New returns a new state of the type that h holds, for a caller that cannot name it.
func New[S any](*Holder[S]) *S { return new(S) }

// Draft gives h state that no system drives: what its methods did before pickup. Copies share a
// draft, so one is replaced and never changed.
func Draft[S any](h *Holder[S], s *S) {
	*h = Holder[S]{state: s}
}
