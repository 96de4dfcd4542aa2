package motion

import (
	"cmp"
	"time"
)

// Part is one node of a step, as data.
type Part struct {
	Verb     string // the name of the function that makes it, in lower case; "group" for those that hold others
	Length   time.Duration
	Curve    func(float64) float64
	Variable Variable `checkpoint:"keep"`
	Values   []any    // its other arguments, in order

	// Of a group.
	Steps   []Step
	Offsets []time.Duration
	Laps    int64
	Yoyo    bool

	Accumulate bool `json:"accumulate,omitempty"`
}

// Describe returns the top node of a step.
func (s Step) Describe() Part {
	n := cmp.Or(s.root, empty)
	if n.mover == nil {
		return Part{Verb: "wait", Length: n.length}
	}
	p := n.mover.describe()
	p.Length, p.Curve, p.Variable = n.length, n.curve, n.mover.variable()
	return p
}

func part(verb string, values ...any) Part { return Part{Verb: verb, Values: values} }

func (m *fractional[T]) describe() Part { return part("to", m.to) }
func (m *whole[T]) describe() Part      { return part("to", m.to) }
func (m *relative[T]) describe() Part   { return part("by", m.numeric.describe().Values[0]) }
func (m *givenStart[T]) describe() Part {
	return part("fromto", m.first, m.numeric.describe().Values[0])
}
func (m *vector) describe() Part    { return part("vec", m.to) }
func (m *tint) describe() Part      { return part("color", m.to) }
func (m *custom[T]) describe() Part { return part("with", m.to, m.mix) }
func (m *shake) describe() Part     { return part("shake", m.amount) }
func (m setter) describe() Part     { return part("func", (func(float64))(m)) }

func (m *call) describe() Part {
	if m.fn == nil {
		return part("emit", m.name, m.payload)
	}
	return part("call", m.fn)
}

func (g *group) describe() Part {
	p := Part{Verb: "group", Laps: g.laps, Yoyo: g.yoyo, Accumulate: g.accumulates}
	for _, c := range g.children {
		p.Steps, p.Offsets = append(p.Steps, Step{c.node}), append(p.Offsets, c.offset)
	}
	return p
}
