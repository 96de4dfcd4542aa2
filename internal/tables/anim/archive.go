package anim

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/storage"
	"github.com/toki/toki/internal/ticks"
)

// SavedExtras is what a saved world has of a playhead beyond its Progress. S is the game's type of State, and H that
// of a hook's handle, whose first field is the Hook.
type SavedExtras[S, H any] struct {
	Current  *S  // the state that it is in, if the table has that no more
	Replaced []S // likewise, those that it has events of
	Hooks    []SavedHook[H]
	Reached  []SavedReach[H]
	Target   float64 // its next stop, while it moves

	Chain     int
	Delivered uint32

	Ended, Skipped, Waiting, Loaded, Chosen bool
}

// SavedHook is a placedHook.
type SavedHook[H any] struct {
	Hook      *H
	State     string
	At        float64
	Since     time.Duration
	Inherited bool
}

// SavedReach is a hook that has been reached, and has yet to be called.
type SavedReach[H any] struct {
	Hook   *H
	State  string
	Passed bool // it waits among those events, and not in the outbox
	Turn   int  // its index there
	Lap    int
	In     time.Duration
}

// States returns the states that a table was made from.
func States[S any](t *Table) []S {
	if t == nil {
		return nil
	}
	return storage.View[S](t.states)
}

// Transitions returns the slice that rules were made from.
func Transitions[T any](r *Rules) []T {
	if r == nil {
		return nil
	}
	return storage.SliceAt(r.first.(*T), len(r.all))
}

// Archive returns all of a playhead when its clock shows now.
func Archive[S, H any](p *Playhead, now time.Duration) (progress []byte, x SavedExtras[S, H], err error) {
	if p.skipped() {
		return nil, SavedExtras[S, H]{Ended: true, Skipped: true}, nil
	}
	x = SavedExtras[S, H]{Chain: p.Chain, Delivered: p.delivered, Ended: p.Ended}
	if x.Waiting = p.Waiting; p.Waiting {
		x.Loaded, x.Chosen = p.loaded, p.chosen
	}
	if p.stage == moving && !p.synced && !p.Ended {
		x.Target = p.target
	}
	hooks := hookList{hooks: slices.Clone(p.hooks.hooks)}
	hooks.sort()
	for _, h := range hooks.hooks {
		x.Hooks = append(x.Hooks, SavedHook[H]{storage.Outer[H](h.Hook), h.state, h.at, ticks.Shift(h.since, -now), h.inherited})
	}
	var replaced []State
	for i, n := range slices.Concat(p.passed, p.outbox) {
		if c := n.Clip; !p.Ended && p.Table.lacks(c) && !slices.ContainsFunc(replaced, func(s State) bool { return s.Name == c.Name }) {
			replaced = append(replaced, *c.source())
		}
		if passed := i < len(p.passed); n.Hook != nil && !p.Ended {
			if !passed {
				i -= len(p.passed)
			}
			x.Reached = append(x.Reached, SavedReach[H]{storage.Outer[H](n.Hook), n.Clip.Name, passed, i, n.Lap, ticks.Shift(n.At, -now)})
		}
	}
	if p.Table.lacks(p.Clip) {
		x.Current = storage.First[S](p.Clip.source())
	}
	x.Replaced = storage.View[S](replaced)
	progress, err = p.atLastStop(now).Encode()
	return progress, x, err
}

// skipped reports whether the playhead is as NeverBegun made it.
func (p *Playhead) skipped() bool { return p.Ended && p.Clip == noClip && p.ran == 0 }

// atLastStop is Save without the move to the present, which would make a loaded playhead's later saves differ.
func (p *Playhead) atLastStop(now time.Duration) *Progress {
	if p.Ended {
		shown := p.Save(now, now)
		shown.Requests, shown.Retry, shown.Try = nil, false, nil
		return shown
	}
	return saver{now: now, from: now, nth: map[*Clip][]int{}}.progress(p)
}

// lacks reports whether c was made from a state that the table no longer has.
func (t *Table) lacks(c *Clip) bool {
	i, found := t.place(c.Name)
	return c != noClip && !c.unlisted && (!found || !c.matches(&t.states[i]))
}

// source returns the state that c was made from.
func (c *Clip) source() *State {
	s := c.State
	s.Frames = c.original
	return &s
}

// Unarchive is the reverse of Archive.
func Unarchive[S, H any](progress []byte, x *SavedExtras[S, H], table *Table, rules *Rules, now time.Duration) (Playhead, error) {
	p := NeverBegun()
	p.Table, p.rules = table, rules
	if x.Skipped {
		return p, nil
	}
	saved, err := Decode(progress)
	if err != nil {
		return p, err
	}
	var current *Clip
	if x.Current != nil {
		current = newClip(*storage.First[State](x.Current))
		err = current.check()
	} else if saved.State == "" && !saved.Unlisted && !table.Has("") { // it began with no states
		current = noClip
	}
	replaced := map[string]*Clip{}
	for _, s := range storage.View[State](x.Replaced) {
		replaced[s.Name] = newClip(s)
		err = cmp.Or(err, replaced[s.Name].check())
	}
	if err != nil {
		return p, err
	}
	fitted, err := table.fit(saved, current, replaced)
	if err != nil {
		return p, err
	}
	for _, h := range x.Hooks {
		if h.Hook == nil || CheckPosition("", h.At) != nil {
			return p, errors.New("a frame callback cannot be right")
		}
		p.hooks.hooks = append(p.hooks.hooks, placedHook{storage.First[Hook](h.Hook), h.State, h.At, h.Inherited, ticks.Shift(h.Since, now)})
	}
	p.hooks.sort()
	hooks := slices.Clone(p.hooks.hooks)
	p.Ended, p.Waiting, p.from = false, true, now
	p.Load(fitted, clock.Moment{Now: now})
	p.hooks.hooks, p.effect = hooks, Effect{}
	p.Waiting, p.loaded, p.chosen, p.Chain, p.delivered = x.Waiting, x.Loaded, x.Chosen, min(max(x.Chain, 0), ticks.PerFrame), x.Delivered
	if p.stage == moving && !p.synced && between(x.Target, p.pos, p.target) { // at a hook that has been stopped since
		p.aimAt(x.Target)
	}
	for _, h := range x.Reached {
		list := &p.outbox
		if h.Passed {
			list = &p.passed
		}
		n := Notice{Clip: p.Clip, Hook: storage.First[Hook](h.Hook), At: ticks.Shift(h.In, now), Lap: h.Lap, frame: noFrame, Kind: FrameReached}
		if c := table.Find(h.State); c != nil && h.State != p.Clip.Name {
			n.Clip = c
		}
		if h.Hook != nil {
			*list = slices.Insert(*list, min(max(h.Turn, 0), len(*list)), n)
		}
	}
	if x.Ended {
		p.Close(now)
		p.outbox = nil
	}
	return p, nil
}

// Sum adds to h what a save has of the playhead.
func (p *Playhead) Sum(h *memory.Hash, now time.Duration) {
	memory.Sum(h, &p.Ended)
	if p.skipped() {
		return
	}
	p.hooks.dropStopped()
	p.hooks.sort()
	memory.SumPlain(h, &p.hooks.hooks)
	memory.SumPlain(h, p.atLastStop(now))
}
