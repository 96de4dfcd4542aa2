package savefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/toki/toki/internal/clock"
)

// timer checks the values of a record, and converts them.
func (r *record) timer() (Timer, error) {
	if r.Key == "" {
		return Timer{}, errors.New(`it has no "key"`)
	}
	var fields fieldParser
	t := Timer{
		Settings: Settings{
			Key: r.Key, Tag: r.Tag, Times: r.Times,
			Clock:     Clock(fields.choice("clock", r.Clock, clocks)),
			Phase:     Phase(fields.choice("phase", cmp.Or(r.Phase, phases[Update]), phases)),
			Delay:     fields.duration("delay", cmp.Or(r.Delay, "0")),
			Interval:  fields.duration("interval", cmp.Or(r.Interval, "0")),
			Immediate: r.Immediate, Manual: r.Manual, Keep: r.Keep, Despawn: r.Despawn, Merge: r.Merge, Quiet: r.Quiet,
		},
		Data: r.Data, Fired: r.Fired, Paused: r.Paused,
		Remaining: fields.duration("remaining", r.Remaining),
		Period:    fields.duration("period", r.Period),
		Schedule:  fields.schedule(r.Schedule),
		started:   r.Started,
		changed:   cmp.Or(r.Changed, r.Started),
	}
	return t, cmp.Or(fields.err, t.check())
}

func (t *Timer) check() error {
	switch {
	case t.Clock == Wall && t.Phase == FixedUpdate:
		return errors.New(`the "wall" clock has no "fixed" phase`)
	case t.Clock != Wall && t.Schedule.Set:
		return errors.New(`a "schedule" needs the "wall" clock`)
	case t.Times < -1:
		return fmt.Errorf(`"times" is %d, not -1 or more`, t.Times)
	}
	return checkProgress(t.Fired, t.Period)
}

func checkProgress(fired int, period time.Duration) error {
	switch {
	case fired < 0:
		return fmt.Errorf(`"fired" is %d, not 0 or more`, fired)
	case period < 0:
		return fmt.Errorf(`"period" is %v, not 0 or more`, period)
	}
	return nil
}

// fieldParser converts the text of fields, and keeps the first error.
type fieldParser struct{ err error }

// longestValue is far beyond any real time or duration. Package time would build an error of many
// times the size of a huge one.
const longestValue = 200

func (p *fieldParser) refuse(name, value, wanted string) {
	if p.err == nil {
		p.err = fmt.Errorf("%q is %.80q, not %s", name, value, wanted)
	}
}

func (p *fieldParser) choice(name, value string, choices []string) int {
	i := slices.Index(choices, value)
	if i < 0 {
		p.refuse(name, value, fmt.Sprintf("one of %q", choices))
	}
	return max(i, 0)
}

func (p *fieldParser) duration(name, value string) time.Duration {
	if len(value) <= longestValue {
		if d, err := time.ParseDuration(value); err == nil {
			return d
		}
	}
	p.refuse(name, value, `a duration such as "1h30m"`)
	return 0
}

// time reads RFC 3339, with the space and the small letters that it allows and package time does not.
func (p *fieldParser) time(name, value string) time.Time {
	if len(value) <= longestValue {
		strict := strings.ToUpper(strings.Replace(value, " ", "T", 1))
		if t, err := time.Parse(time.RFC3339Nano, strict); err == nil {
			return t
		}
	}
	p.refuse(name, value, `a time such as "2030-01-31T18:00:00Z"`)
	return time.Time{}
}

func (p *fieldParser) optionalTime(name, value string) time.Time {
	if value == "" {
		return time.Time{}
	}
	return p.time(name, value)
}

func (p *fieldParser) schedule(r *scheduleRecord) Schedule {
	if r == nil {
		return Schedule{}
	}
	return Schedule{Set: true, Next: p.optionalTime("next", r.Next), Last: p.optionalTime("last", r.Last)}
}

func (p *fieldParser) setback(r *setbackRecord) clock.Setback {
	if r == nil {
		return clock.Setback{}
	}
	s := clock.Setback{From: p.time("from", r.From), By: p.duration("by", r.By)}
	if s.By <= 0 {
		p.refuse("by", r.By, "more than 0")
	}
	return s
}
