package worldfile

import (
	"encoding/json"
	"errors"
	"image/color"
	"reflect"
	"strings"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/calendar"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
)

const toki = "github.com/toki/toki/"

// NewCodec returns the rules for all values but those that lead to a world.
func NewCodec(s Settings) *document.Codec {
	c := &document.Codec{
		Program: s.Program,
		Terse: func(t reflect.Type) bool {
			return t.PkgPath() == toki+"components" || strings.HasPrefix(t.PkgPath(), toki+"internal/") && !s.Rules.Follows(t) || lifecycle.IsComponent(t)
		},
		Follows: func(t reflect.Type) bool {
			own := strings.HasPrefix(t.PkgPath(), toki+"internal/") && strings.HasPrefix(t.Name(), "Saved")
			return own || s.Rules.Follows(t) || followed[t]
		},
		Refusal: func(t reflect.Type) string {
			if lifecycle.IsHolder(t) { // which has been converted if its kind is there
				return "is part of one of toki's components; call systems.Setup first"
			}
			return s.Rules.Refusal(t)
		},
	}
	document.Convert(c,
		func(e *donburi.Entity) (string, error) { return storage.EntityText(*e), nil },
		func(text *string) (donburi.Entity, error) { return storage.ParseEntity(*text) })
	document.Convert(c, func(t *time.Time) (string, error) {
		text, err := t.MarshalText()
		return string(text), err
	}, func(text *string) (time.Time, error) { return time.Parse(time.RFC3339Nano, *text) })
	convertSchedules[calendar.Schedule](c)
	convertSchedules[components.Schedule](c)
	return c
}

// followed is the types that a checkpoint has no need to copy, and a save has.
var followed = map[reflect.Type]bool{
	reflect.TypeFor[components.State](): true, reflect.TypeFor[components.Transition](): true, reflect.TypeFor[clock.Scaling](): true,
}

func convertSchedules[S calendar.Schedule](c *document.Codec) {
	document.Convert(c,
		func(s *S) (calendar.SavedSchedule, error) { return calendar.Save(*s), nil },
		func(saved *calendar.SavedSchedule) (S, error) {
			loaded, err := saved.Load()
			s, _ := loaded.(S)
			return s, err
		})
}

// convertHandles has entries and clocks saved as what they stand for.
func (f *file) convertHandles() {
	document.Convert(f.codec, func(entry **donburi.Entry) (donburi.Entity, error) {
		switch {
		case *entry == nil:
			return donburi.Null, nil
		case donburi.World((*entry).World) != f.world || !storage.HasID(f.world, (*entry).Entity()):
			return donburi.Null, errors.New("is an entry of another world, or of an entity that a restore has unmade")
		}
		return (*entry).Entity(), nil
	}, func(e *donburi.Entity) (*donburi.Entry, error) {
		if *e == donburi.Null {
			return nil, nil
		}
		return f.replacement.Entry(*e)
	})
	save := func(handle *components.Clock) (ref lifecycle.ClockRef, err error) {
		if handle != nil && lifecycle.Target(handle) != nil {
			ref, _, err = f.archive.Ref(lifecycle.Target(handle).Time)
		}
		return ref, err
	}
	load := func(ref *lifecycle.ClockRef) (*components.Clock, error) {
		c, _, err := f.archive.Resolve(*ref)
		if c == nil {
			return nil, err
		}
		return lifecycle.HandleOf[components.Clock](c), err
	}
	document.Convert(f.codec, func(handle **components.Clock) (lifecycle.ClockRef, error) { return save(*handle) }, load)
	document.Convert(f.codec, save, func(ref *lifecycle.ClockRef) (copied components.Clock, _ error) {
		handle, err := load(ref)
		if handle != nil {
			copied = *handle
		}
		return copied, err
	})
}

// NewProgram returns what every game has without saying so. The caller adds what needs a world, or another package.
func NewProgram() *document.Program {
	p := new(document.Program)
	for _, example := range []any{
		false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0,
		struct{}{}, []any{}, map[string]any{}, []byte{}, []int{}, []string{}, []float64{}, json.RawMessage{}, time.Second, time.Time{},
		color.RGBA{}, color.NRGBA{}, color.Gray16{}, color.Alpha16{}, math.Vec2{}, donburi.Null, donburi.Entry{}, func() {}, func(float64) {},
		components.TimerData{}, components.TweenData{}, components.StateEventsData{}, components.Clock{},
		components.Firing{}, components.StateEvent{}, components.TweenEnd{},
	} {
		p.Register(reflect.TypeOf(example))
	}
	return p
}
