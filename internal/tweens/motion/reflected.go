package motion

import (
	"reflect"
	"slices"
)

// This file builds the steps whose variable has a type that is known only at run time.

// valueOf returns x as a value of type t, if it is one, or t is an interface that can hold it.
func valueOf(x any, t reflect.Type) (reflect.Value, bool) {
	v := reflect.ValueOf(x)
	switch {
	case t.Kind() != reflect.Interface:
		return v, v.IsValid() && v.Type() == t
	case x == nil:
		return reflect.Zero(t), true
	}
	return v, v.Type().Implements(t)
}

var numberBuilders = map[reflect.Kind]func(Part) (Step, bool){
	reflect.Int: buildAs[int], reflect.Int8: buildAs[int8], reflect.Int16: buildAs[int16], reflect.Int32: buildAs[int32],
	reflect.Int64: buildAs[int64], reflect.Uint: buildAs[uint], reflect.Uint8: buildAs[uint8], reflect.Uint16: buildAs[uint16],
	reflect.Uint32: buildAs[uint32], reflect.Uint64: buildAs[uint64], reflect.Uintptr: buildAs[uintptr],
	reflect.Float32: buildAs[float32], reflect.Float64: buildAs[float64],
}

func buildNumber(p Part) (Step, bool) {
	if build := numberBuilders[reflect.TypeOf(p.Variable).Elem().Kind()]; build != nil {
		return build(p)
	}
	return Step{}, false
}

// buildAs builds a move of a number whose underlying type is T.
func buildAs[T Number](p Part) (Step, bool) {
	variable := reflect.ValueOf(p.Variable)
	own, underlying := variable.Type().Elem(), reflect.TypeFor[T]()
	var values [2]T
	for i, x := range p.Values {
		v, ok := valueOf(x, own)
		if !ok {
			return Step{}, false
		}
		values[i] = v.Convert(underlying).Interface().(T)
	}
	var step Step
	switch view := (*T)(variable.UnsafePointer()); p.Verb {
	case "to":
		step = To(view, values[0], p.Length)
	case "by":
		step = By(view, values[0], p.Length)
	default:
		step = FromTo(view, values[0], values[1], p.Length)
	}
	if own != underlying {
		step.root.mover = &named{step.root.mover, p.Variable, slices.Clone(p.Values), own, underlying}
	}
	return step, true
}

// named moves a number as its underlying type, and shows only its own.
type named struct {
	mover
	p               Variable
	values          []any
	own, underlying reflect.Type
}

// plain returns the mover that does m's work.
func plain(m mover) mover {
	if n, ok := m.(*named); ok {
		return n.mover
	}
	return m
}

func (m *named) variable() Variable { return m.p }

func (m *named) describe() Part { return part(m.mover.describe().Verb, slices.Clone(m.values)...) }

func (m *named) start(k *kept) any {
	return reflect.ValueOf(m.mover.start(k)).Convert(m.own).Interface()
}

func (m *named) from(start any) (kept, bool) {
	v, ok := valueOf(start, m.own)
	if !ok {
		return kept{}, false
	}
	return m.mover.from(v.Convert(m.underlying).Interface())
}

// reflected is custom, for a built step.
type reflected struct{ p, to, mix reflect.Value }

func buildWith(p Part) (Step, bool) {
	variable, mix := reflect.ValueOf(p.Variable), reflect.ValueOf(p.Values[1])
	t := variable.Type().Elem()
	to, ok := valueOf(p.Values[0], t)
	if !ok || mix.Kind() != reflect.Func || mix.IsNil() {
		return Step{}, false
	}
	f := mix.Type()
	ok = f.NumIn() == 3 && f.In(0) == t && f.In(1) == t && f.In(2) == reflect.TypeFor[float64]() && f.NumOut() == 1 && f.Out(0) == t
	return moving(&reflected{variable, to, mix}, p.Length), ok
}

func (m *reflected) variable() Variable { return m.p.Interface() }

func (m *reflected) describe() Part { return part("with", m.to.Interface(), m.mix.Interface()) }

func (m *reflected) read() kept { return keepBoxed(m.p.Elem().Interface()) }

func (m *reflected) start(k *kept) any { return *k.boxed }

func (m *reflected) from(start any) (kept, bool) {
	_, ok := valueOf(start, m.p.Type().Elem())
	return keepBoxed(start), ok
}

func (m *reflected) write(k *kept, passed, covered float64) {
	value, _ := valueOf(*k.boxed, m.p.Type().Elem())
	switch passed {
	case 0:
	case 1:
		value = m.to
	default:
		value = m.mix.Call([]reflect.Value{value, m.to, reflect.ValueOf(covered)})[0]
	}
	m.p.Elem().Set(value)
}
