package lifecycle

import (
	"errors"
	"reflect"
	"strings"
	"unsafe"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// A counter is a cooldown or a stopwatch. It has no record, since nothing happens when it runs out. Both sorts
// begin with a clock.Mark.

var cooldownType = reflect.TypeFor[clock.Cooldown]()

func isCounter(t reflect.Type) bool {
	return t == cooldownType || t == reflect.TypeFor[clock.Stopwatch]()
}

// IsTimed reports whether t is any of toki's types that count on a clock.
func IsTimed(t reflect.Type) bool { return IsComponent(t) || isCounter(t) }

// pickUpCounters gives a clock of this world to each counter in a component that was loaded, or is on one of another.
func (w *World) pickUpCounters(c *column, component unsafe.Pointer) {
	for i := range c.counters {
		f := &c.counters[i]
		if !f.Many() {
			w.pickUpCounter(f, unsafe.Add(component, f.Offset))
			continue
		}
		var stray, inUse bool
		w.walk.Each(f, component, func(_ *storage.Field, value unsafe.Pointer) {
			if mark := (*clock.Mark)(value); mark.Stray(w.Clocks.Stepper) {
				stray, inUse = true, inUse || mark.InOpenWorld()
			}
		})
		if inUse { // a struct's copy shares its slices, and the other world would take the counters back
			f.Unshare(component)
		}
		if stray {
			w.walk.Each(f, component, w.pickUpCounter)
		}
	}
}

func (w *World) pickUpCounter(f *storage.Field, value unsafe.Pointer) {
	mark := (*clock.Mark)(value)
	if !mark.Stray(w.Clocks.Stepper) {
		return
	}
	if c := w.Clocks.all[mark.Root()].ForCounter(mark); f.Type == cooldownType {
		(*clock.Cooldown)(value).Continue(c)
	} else {
		(*clock.Stopwatch)(value).Continue(c)
	}
}

// Counter is a cooldown or a stopwatch in a component.
type Counter struct {
	Entity    donburi.Entity
	Group     string          // its path, without the indices in slices
	Field     string          // and with them
	Cooldown  *clock.Cooldown // this, or else Stopwatch
	Stopwatch *clock.Stopwatch
}

// EachCounter calls visit with each counter in the world's components.
func (w *World) EachCounter(visit func(Counter)) {
	w.findColumns()
	var walk storage.Walk
	for _, c := range w.columns.all {
		for i := range c.counters {
			c.Each(func(e donburi.Entity, component unsafe.Pointer, _ bool) {
				walk.Each(&c.counters[i], component, func(f *storage.Field, value unsafe.Pointer) {
					found := Counter{Entity: e, Group: publicPath(f.Path), Field: publicPath(f.PathAt(walk.At))}
					if f.Type == cooldownType {
						found.Cooldown = (*clock.Cooldown)(value)
					} else {
						found.Stopwatch = (*clock.Stopwatch)(value)
					}
					visit(found)
				})
			})
		}
	}
}

func publicPath(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path, ".CooldownState.state"), ".StopwatchState.state")
}

// ForCounter returns the state of c, for a cooldown or stopwatch that is about to be put on it.
func (c *Clock) ForCounter(m *clock.Mark) *clock.State {
	if m.Loaded() {
		c.World.readWithoutClock = 0
	}
	c.Time.CatchUp()
	return c.Time
}

var errNoClock = errors.New("toki: a Cooldown was loaded with time left, and is not counting, because it is outside the world's " +
	"components, in a map or behind a pointer; call Continue on it after loading")

// ReadWithoutClock says that the game has read a loaded cooldown that has no clock. One in a component is about to
// get one, so that is reported only if it happens again in a later frame, with no clock given out in between.
func (w *World) ReadWithoutClock() {
	if frame := w.Run.Frame + 1; w.readWithoutClock == 0 {
		w.readWithoutClock = frame
	} else if w.readWithoutClock != frame {
		w.Calls.ReportOnce("loaded cooldown", errNoClock)
	}
}
