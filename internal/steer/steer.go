// Package steer describes the calls that a game makes on a component, such as Pause or Play, as
// data. A call can then be carried out at once, or kept until the component is picked up.
package steer

import (
	"iter"
	"slices"
	"time"
)

// Op says which method was called. Each kind of component numbers its own.
type Op uint8

// Call is a method and its arguments. Each Op says which of them it uses.
type Call struct {
	Op     Op
	Name   string
	Time   time.Duration
	Number float64
	Value  any
}

// Log is a list of calls. It never changes, so copies of a component can share one. nil is empty.
type Log struct {
	_       struct{} `checkpoint:"follow"` // for the sum, and for what a Value points to
	last    Call
	earlier *Log
}

// With returns the log with one more call.
func (l *Log) With(call Call) *Log { return &Log{last: call, earlier: l} }

// All yields the calls in the order they were made.
func (l *Log) All() iter.Seq[Call] {
	var calls []Call
	for ; l != nil; l = l.earlier {
		calls = append(calls, l.last)
	}
	slices.Reverse(calls)
	return slices.Values(calls)
}
