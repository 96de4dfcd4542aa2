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

// pickUpCounters gives a clock of this world to each counter in a component that was loaded, or is on one of another.
func (w *World) pickUpCounters(c *column, component unsafe.Pointer) {
	for i := range c.counters {
		if f := &c.counters[i]; f.Within != nil || (*clock.Mark)(unsafe.Add(component, f.Offset)).Stray(w.Clocks.Stepper) {
			f.Each(component, w.indices[:0], w.pickUpCounter)
		}
	}
}

func (w *World) pickUpCounter(f *storage.Field, value unsafe.Pointer, _ []int) {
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
	for _, c := range w.columns.all {
		for i := range c.counters {
			c.Each(func(e donburi.Entity, component unsafe.Pointer, _ bool) {
				c.counters[i].Each(component, nil, func(f *storage.Field, value unsafe.Pointer, at []int) {
					found := Counter{Entity: e, Group: publicPath(f.Path), Field: publicPath(f.PathAt(at))}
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
