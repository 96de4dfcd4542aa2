package motion

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"reflect"
	"time"

	"github.com/toki/toki/internal/ticks"
	dmath "github.com/yohamta/donburi/features/math"
)

// maxDepth bounds the groups within groups of a built step, since a plan is made by recursion.
const maxDepth = 500_000

var errArguments = errors.New("its variable or values are missing, or of the wrong type")

// Build is the inverse of Describe. The part may be damaged in any way.
func Build(p Part) (Step, error) {
	step, err := build(p)
	if err != nil {
		return Step{}, fmt.Errorf("a tween's %q step: %w", p.Verb, err)
	}
	return step.Ease(p.Curve), nil
}

func build(p Part) (Step, error) {
	switch {
	case p.Length < 0:
		return Step{}, fmt.Errorf("its length is %v", p.Length)
	case p.Verb == "group":
		return buildGroup(p)
	case len(p.Steps) > 0 || len(p.Offsets) > 0 || p.Laps != 0 || p.Yoyo || p.Accumulate:
		return Step{}, errors.New("it has the settings of a group")
	}
	verb, known := verbs[p.Verb]
	if !known {
		return Step{}, errors.New("there is no such step")
	}
	v := reflect.ValueOf(p.Variable)
	if len(p.Values) != verb.values || v.IsValid() != verb.moves || verb.moves && (v.Kind() != reflect.Pointer || v.IsNil()) {
		return Step{}, errArguments
	}
	step, ok := verb.build(p)
	if !ok {
		return Step{}, errArguments
	}
	if step.Length() != p.Length {
		return Step{}, fmt.Errorf("its length is %v, but it takes no time", p.Length)
	}
	return step, nil
}

// verbs has all but "group". A verb's build is given a part with the right number of values, and a
// pointer that is not nil if it moves one.
var verbs = map[string]struct {
	values int
	moves  bool
	build  func(Part) (Step, bool)
}{
	"wait":    {0, false, func(p Part) (Step, bool) { return Wait(p.Length), true }},
	"to":      {1, true, buildNumber},
	"by":      {1, true, buildNumber},
	"fromto":  {2, true, buildNumber},
	"vec":     {1, true, func(p Part) (Step, bool) { return buildMove(p, Vec) }},
	"color":   {1, true, func(p Part) (Step, bool) { return buildMove[color.RGBA](p, Color) }},
	"degrees": {1, true, func(p Part) (Step, bool) { return buildMove(p, Degrees) }},
	"radians": {1, true, func(p Part) (Step, bool) { return buildMove(p, Radians) }},
	"with":    {2, true, buildWith},
	"shake": {1, true, func(p Part) (Step, bool) {
		amount, _ := p.Values[0].(float64)
		step, ok := buildMove[dmath.Vec2](p, Shake)
		return step, ok && !math.IsNaN(amount) && !math.IsInf(amount, 0)
	}},
	"func": {1, false, func(p Part) (Step, bool) {
		apply, _ := p.Values[0].(func(float64))
		return Func(p.Length, apply), apply != nil
	}},
	"emit": {2, false, func(p Part) (Step, bool) {
		name, ok := p.Values[0].(string)
		return Emit(name, p.Values[1]), ok
	}},
	"call": {1, false, func(p Part) (Step, bool) {
		fn, _ := p.Values[0].(func())
		return Call(fn), fn != nil
	}},
}

func buildMove[T, V any](p Part, move func(*T, V, time.Duration) Step) (Step, bool) {
	variable, isVariable := p.Variable.(*T)
	value, isValue := p.Values[0].(V)
	return move(variable, value, p.Length), isVariable && isValue
}

func buildGroup(p Part) (Step, error) {
	if p.Variable != nil || len(p.Values) > 0 {
		return Step{}, errArguments
	}
	if len(p.Steps) == 0 || len(p.Steps) != len(p.Offsets) {
		return Step{}, fmt.Errorf("it has %d steps and %d offsets", len(p.Steps), len(p.Offsets))
	}
	g := &group{laps: p.Laps, yoyo: p.Yoyo, length: p.Length, lapLength: p.Length}
	for i, step := range p.Steps {
		offset, size := p.Offsets[i], step.root.size()
		if size.tracks == 0 {
			return Step{}, errors.New("it holds a wait, which is only ever an offset")
		}
		if offset < 0 || offset == ticks.Never || ticks.Add(offset, step.Length()) > p.Length {
			return Step{}, fmt.Errorf("a step of %v at %v does not fit in its length of %v", step.Length(), offset, p.Length)
		}
		if p.Yoyo {
			size.weight *= 2
		}
		g.children = append(g.children, child{step.root, offset})
		if g.add(size); g.weight > MaxTracks || g.groups > 4*MaxTracks || g.depth > maxDepth {
			return Step{}, errors.New("it holds too many steps")
		}
	}
	if p.Laps != 1 || p.Yoyo {
		g.lapLength = p.Steps[0].Length()
		oneLap := len(p.Steps) == 1 && p.Offsets[0] == 0 && g.lapLength < ticks.Never
		if !oneLap || p.Laps < 1 || p.Yoyo && p.Laps != 2 || lapsLength(g.lapLength, p.Laps) != p.Length {
			return Step{}, fmt.Errorf("its %d laps do not fit its steps and its length of %v", p.Laps, p.Length)
		}
	}
	step := Step{&node{length: p.Length, mover: g}}
	if p.Accumulate {
		return step.Accumulate()
	}
	return step, nil
}
