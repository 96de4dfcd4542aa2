package lifecycle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/schedule"
	"github.com/toki/toki/internal/ticks"
	"github.com/yohamta/donburi"
)

// SavedClock is a clock in a world. Wall has neither Time nor Speed.
type SavedClock struct {
	ID, Parent, Serial uint64
	Owner              donburi.Entity
	Name               string
	Time               clock.SavedTime
	Speed              clock.Progress
	Handles            []*clock.Scaling // of the scalings in Speed
}

// ClockRef names a clock in a save. Its zero value is no clock.
type ClockRef struct {
	ID   string          // the name of a built-in clock, or the number of a child
	Last clock.SavedTime // only of one that has stopped and left the world
}

type loadedClock struct {
	SavedClock
	clock *Clock
}

// SaveClocks returns the clocks in order of creation.
func (a *Archive) SaveClocks() (all []SavedClock) {
	for _, c := range a.World.Clocks.all {
		saved := SavedClock{ID: c.Time.ID, Serial: c.Serial, Owner: c.Owner, Name: c.Name}
		if c.Time.ID != clock.Wall {
			saved.Time = c.Time.SaveTime()
			saved.Speed, saved.Handles = c.Time.Progress()
		}
		if c.Time.IsChild() {
			saved.Parent = c.Time.Parent.ID
		}
		all = append(all, saved)
	}
	return all
}

// LoadClocks checks the clocks of a save whose Wall may be zero. It must come before any record is read.
func (a *Archive) LoadClocks(all []SavedClock, wall clock.SavedWall) error {
	w := a.World
	if !wall.Date.Time.IsZero() {
		w.ReadWall()
		a.wall, a.away = wall, wall.Date.Until(w.Real.Last)
	}
	if len(all) < clock.BuiltIn {
		return errors.New("it lacks a built-in clock")
	}
	for i, saved := range all {
		saved.Speed.Scalings, saved.Handles = slices.Clone(saved.Speed.Scalings), slices.Clone(saved.Handles) // nothing that is read later changes these
		if err := cmp.Or(saved.Time.Check(), saved.Speed.Check()); err != nil {
			return err
		}
		if !a.canFollow(&saved, i) || len(saved.Handles) != len(saved.Speed.Scalings) {
			return fmt.Errorf("the clock %d cannot be right", saved.ID)
		}
		c, _ := w.Clocks.Find(saved.ID)
		if c == nil || !c.inWorld {
			c = w.Clocks.standIn(saved.ID)
		}
		a.clocks = append(a.clocks, loadedClock{saved, c})
	}
	return nil
}

// canFollow reports whether a clock can be the i-th.
func (a *Archive) canFollow(c *SavedClock, i int) bool {
	if i < clock.BuiltIn {
		return c.ID == uint64(i) && !c.Time.Stopped && int(c.Time.Under) == i%clock.Wall && (i == clock.Scaled || !c.Speed.Paused)
	}
	last, parent := a.clocks[i-1], a.clockWith(c.Parent)
	return c.ID > last.ID && c.Serial > last.Serial && parent != nil && parent.ID != clock.Wall && (c.Time.Stopped || !parent.Time.Stopped)
}

func (a *Archive) clockWith(id uint64) *loadedClock {
	if i, found := slices.BinarySearchFunc(a.clocks, id, func(c loadedClock, id uint64) int { return cmp.Compare(c.ID, id) }); found {
		return &a.clocks[i]
	}
	return nil
}

// ErrOtherWorld is for a value that leads to another world.
var ErrOtherWorld = errors.New("is of another world, or from before a Shutdown; let a frame pick it up, or replace it")

// Ref returns the name of a clock, which may be nil, and the time that it shows.
func (a *Archive) Ref(c *clock.State) (ref ClockRef, now time.Duration, err error) {
	switch {
	case c == nil:
		return ref, 0, nil
	case a.World == nil || !c.Of(a.World.Clocks.Stepper):
		return ref, 0, ErrOtherWorld
	case !c.IsChild():
		a.Dated = a.Dated || c.ID == clock.Wall
		return ClockRef{ID: clock.BuiltInNames[c.ID]}, c.Now(), nil
	}
	ref.ID = strconv.FormatUint(c.ID, 10)
	if found, _ := a.World.Clocks.Find(c.ID); found == nil || found.Time != c {
		ref.Last = c.SaveTime()
	}
	return ref, c.Now(), nil
}

// Resolve is the reverse of Ref. On Wall, now lies in the past by the time since the save.
func (a *Archive) Resolve(ref ClockRef) (c *Clock, now time.Duration, err error) {
	if ref.ID == "" {
		return nil, 0, nil
	}
	id, err := strconv.ParseUint(ref.ID, 10, 64)
	if i := slices.Index(clock.BuiltInNames[:], ref.ID); i >= 0 {
		id, err = uint64(i), nil
	}
	switch found := a.clockWith(id); {
	case err != nil || a.World == nil:
	case ref.Last.Stopped && id >= clock.BuiltIn:
		if a.forgotten[ref] == nil {
			a.forgotten[ref] = a.World.Clocks.standIn(id)
			a.forgotten[ref].Time.LoadTime(ref.Last)
		}
		return a.forgotten[ref], ref.Last.End, ref.Last.Check()
	case id == clock.Wall:
		return found.clock, ticks.Sub(found.clock.Time.Now(), a.away), nil
	case found != nil:
		return found.clock, found.Time.End, nil
	}
	return nil, 0, fmt.Errorf("it has no clock %.40q", ref.ID)
}

func (a *Archive) loadClocks(saved *SavedWorld) {
	w, s := a.World, &a.World.Clocks
	s.all, s.children, s.agenda = nil, nil, [clock.Phases]agenda{}
	s.nextID, s.anyStopped, s.Stepper.Grid = saved.NextClock, true, ticks.Grid(saved.FixedRate)
	s.pauses++
	if !a.wall.Date.Time.IsZero() {
		a.clocks[clock.Wall].clock.Time.LoadWall(a.wall)
	}
	for _, l := range a.clocks {
		c := l.clock
		c.Name, c.queues = l.Name, [clock.Phases]schedule.Queue[alarm]{}
		for p := range clock.Phases {
			c.earliest[p], c.visit[p] = ticks.Never, noVisit
		}
		s.add(c)
		if l.ID >= clock.BuiltIn {
			parent := a.clockWith(l.Parent).clock
			c.Serial, w.serial = l.Serial, max(w.serial, l.Serial)
			c.Time.SetParent(parent.Time)
			s.children = append(s.children, c.Time)
			c.Clock, c.Owner = parent, l.Owner
			if !l.Time.Stopped && (w.CheckEntity(l.Owner) != nil || !c.Bind(l.Owner, parent, clock.Update)) {
				l.Time.Stopped, l.Time.Held = true, true
			}
		}
		if l.ID != clock.Wall {
			c.Time.LoadTime(l.Time)
			c.Time.Load(l.Speed, l.Handles)
		}
	}
}

// SavedCounter is a cooldown or a stopwatch: its State on a Clock of the world, or else its Text.
type SavedCounter[S any] struct {
	Clock ClockRef
	State S
	Text  string
}

type savedCounter[C any] interface {
	On(*clock.State, time.Duration) C
}

type counter[C, S any] interface {
	*C
	Clock() *clock.State
	Loaded() bool
	Save(now time.Duration) S
	Text() ([]byte, error)
}

func (a *Archive) convertCounters() {
	convertCounter[clock.Cooldown, clock.SavedCooldown](a, clock.ParseCooldown)
	convertCounter[clock.Stopwatch, clock.SavedStopwatch](a, clock.ParseStopwatch)
	document.Convert(a.Codec, // its clock says whether it is in force
		func(*clock.Scaling) (none struct{}, _ error) { return none, nil },
		func(*struct{}) (s clock.Scaling, _ error) { return s, nil })
}

func convertCounter[C any, S savedCounter[C], P counter[C, S]](a *Archive, parse func([]byte) (C, error)) {
	document.Convert(a.Codec, func(value *C) (SavedCounter[S], error) {
		ref, now, _ := a.Ref(P(value).Clock())
		if ref.ID != "" || P(value).Clock() == nil && !P(value).Loaded() {
			return SavedCounter[S]{Clock: ref, State: P(value).Save(now)}, nil
		}
		text, err := P(value).Text()
		return SavedCounter[S]{Text: string(text)}, err
	}, func(saved *SavedCounter[S]) (C, error) {
		c, now, err := a.Resolve(saved.Clock)
		switch {
		case saved.Text != "":
			return parse([]byte(saved.Text))
		case c != nil:
			return saved.State.On(c.Time, now), err
		}
		return saved.State.On(nil, 0), err
	})
}
