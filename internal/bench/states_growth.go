package main

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

// growth is a row of the growth table: a piece of work at any size.
type growth struct {
	name string
	at   func(n int) side
}

// tableGrowth is the rows of the growth table for state tables.
var tableGrowth = []growth{
	{"The first frame of a table of n states", firstFrameOfStates},
	{"That of n entities that alternate between two tables of n/20 states", alternatingTables},
	{"One lap of a state with n frames", lapOfFrames},
	{"n calls and getters on a table before pickup", func(n int) side { return callsInARow(n, false) }},
	{"The same on a running table", func(n int) side { return callsInARow(n, true) }},
	{"The first frame of a table of n states and n transitions", firstFrameOfTransitions},
	{"A request and its transition, among n of other states", oneTransition},
	{"A request and its try, among n that wait", amongRequests},
	{"n requests of different names on a new table, and their try", manyRequests},
	{"Saving and loading a table with n/10 open windows", savingWindows},
	{"`Clip` of n pictures", func(n int) side {
		return side{step: func() { components.Clip("walk", 0, n, time.Millisecond, components.PlayLoop) }}
	}},
}

// ringOfStates returns n states, each with the following one as its Next.
func ringOfStates(n int) []components.State {
	states := make([]components.State, n)
	for i := range states {
		states[i] = components.State{
			Name: fmt.Sprint(i), Length: time.Second, Next: fmt.Sprint((i + 1) % n), Frames: []components.Frame{{Name: "open", Until: 1}},
		}
	}
	return states
}

func ringOfTransitions(states []components.State) []components.Transition {
	transitions := make([]components.Transition, len(states))
	for i, state := range states {
		transitions[i] = components.Transition{From: []string{state.Name}, To: state.Next, Request: "next", During: "open"}
	}
	return transitions
}

// firstFrame times the first frame of a new world, with entities that take turns at some tables.
func firstFrame(entities int, tables ...components.StateEventsData) side {
	return side{step: func() {
		w := newWorld()
		for i := range entities {
			putTable(w, tables[i%len(tables)])
		}
		systems.AdvanceBy(w, time.Millisecond)
	}}
}

func firstFrameOfStates(n int) side {
	return firstFrame(1, components.StateEventsData{States: ringOfStates(n)})
}

func alternatingTables(n int) side {
	return firstFrame(n, components.StateEventsData{States: ringOfStates(n / 20)}, components.StateEventsData{States: ringOfStates(n / 20)})
}

func firstFrameOfTransitions(n int) side {
	states := ringOfStates(n)
	return firstFrame(1, components.StateEventsData{States: states, Transitions: ringOfTransitions(states)})
}

func lapOfFrames(n int) side {
	state := components.State{Name: "long", Length: time.Second, Mode: components.PlayLoop}
	for i := range n {
		state.Frames = append(state.Frames, components.Frame{At: float64(i) / float64(n)})
	}
	w := newWorld()
	putTable(w, components.StateEventsData{States: []components.State{state}})
	return side{step: func() { systems.AdvanceBy(w, time.Second) }}
}

func callsInARow(n int, running bool) side {
	states := ringOfStates(2)
	return side{step: func() {
		w := newWorld()
		s := putTable(w, components.StateEventsData{States: states})
		if running {
			systems.AdvanceBy(w, time.Millisecond)
		}
		for i := range n {
			s.Play(states[i%2].Name)
			s.Seek(1 - s.Position()/2)
			s.Request("next", time.Second)
		}
		systems.AdvanceBy(w, 0)
	}}
}

func oneTransition(n int) side {
	w, states := newWorld(), ringOfStates(n)
	transitions := ringOfTransitions(states)
	transitions[1].To = states[0].Name // so that both sizes go round the same two states
	s := putTable(w, components.StateEventsData{States: states, Transitions: transitions})
	systems.AdvanceBy(w, 0)
	return side{step: func() {
		s.Request("next", 0)
		systems.AdvanceBy(w, time.Millisecond)
	}}
}

func amongRequests(n int) side {
	w, states := newWorld(), ringOfStates(n)
	s := putTable(w, components.StateEventsData{States: strolling, Transitions: onRequests})
	systems.AdvanceBy(w, 0)
	for _, state := range states {
		s.Request(state.Name, 1000*time.Hour)
	}
	systems.AdvanceBy(w, 0)
	return side{step: func() {
		s.Request("land", 0)
		systems.AdvanceBy(w, time.Millisecond)
	}}
}

func manyRequests(n int) side {
	states := ringOfStates(n)
	return side{step: func() {
		w := newWorld()
		s := putTable(w, components.StateEventsData{States: strolling, Transitions: onRequests})
		systems.AdvanceBy(w, 0)
		for i := range states {
			s.Request(states[i].Name, 0)
		}
		systems.AdvanceBy(w, time.Millisecond)
	}}
}

func savingWindows(n int) side {
	state := components.State{Name: "wide"}
	for range n / 10 {
		state.Frames = append(state.Frames, components.Frame{Name: "open", Until: 1})
	}
	w := newWorld()
	s := putTable(w, components.StateEventsData{States: []components.State{state}})
	return side{step: func() {
		systems.AdvanceBy(w, time.Millisecond)
		data, err := s.MarshalJSON()
		check(err)
		check(s.UnmarshalJSON(data))
	}}
}
