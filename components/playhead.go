package components

import (
	"slices"
	"time"

	"github.com/toki/toki/internal/core"
	"github.com/toki/toki/internal/ticks"
)

// playhead is the state of a StateEvents component. It does not move with the frames: it stands at
// the last stop that it fired, a stop being any position where something happens, and has one
// deadline, for the next. Its exported methods are for package systems.
//
// This file turns stops into events. The other playhead files say when stops are due (motion), which
// windows are open (window) and what is still to be delivered (outbox), carry out the component's
// methods (command), and follow another animator (sync).
type playhead struct {
	state   *State
	pos     float64
	lap     int // laps completed, not counting the one that finishes the state
	index   int // how far the stage has come
	stage   stage
	forward bool // whether pos was last rising
	synced  bool
	nextRun bool // the deadline is a zero delay
	motion

	passed    []notice // from before a jump, when the table's phase had yet to run; they come first
	outbox    []notice // events that a method caused, still to be delivered
	open      []int    // the frames whose windows are open
	callbacks []callback
	table     *StateEventsData
	core.Table

	// In a draft: what it was copied from, and the methods called on it since.
	origin *playhead
	script *script
	unseen bool // the script of a new value is being played
}

type stage uint8

const (
	moving    stage = iota // between stops
	entering               // before the frames at the start of a state
	beginning              // before those at the start of a later lap
	atFrames
	atCallbacks
	atLapEnd
	finishing // after StateFinished, before Next
	resting
)

type callback struct {
	*FrameCallback
	since time.Duration // it does not fire for a stop that was due by then
}

func (p *playhead) finished() bool { return p.stage >= finishing }

// Core returns the part that package systems can name.
func (p *playhead) Core() *core.Table { return &p.Table }

// Fetch reads a word of each cache line that a stop uses, as core.Driver's does.
func (p *playhead) Fetch() int {
	return p.lap + int(p.travel) + int(p.planned) + len(p.changes) + len(p.outbox) + len(p.callbacks)
}

// Next returns the next event or frame callback that is due by a time.
func (p *playhead) Next(until time.Duration) (event StateEvent, call func(), ok bool) {
	for {
		var n notice
		at := until
		if ok = len(p.passed) > 0 && p.passed[0].at <= until; ok {
			n, at, p.passed = p.passed[0], p.passed[0].at, p.passed[1:]
		} else if len(p.passed) == 0 {
			ok = p.next(&n, until)
		}
		switch {
		case !ok:
			return event, nil, false
		case n.callback == nil:
			event.Kind, event.State, event.Lap, event.At = n.kind, n.state.Name, n.lap, at
			if n.frame != noFrame {
				f := &n.state.Frames[n.frame]
				event.Frame, event.Data = f.Name, f.Data
			}
			return event, nil, true
		case n.callback.fn != nil:
			return event, n.callback.fn, true
		}
	}
}

// next sets n to the next notice that is due by a time, and reports whether there was one.
func (p *playhead) next(n *notice, until time.Duration) bool {
	for p.Ended || p.Chain < core.PerFrame {
		if len(p.changes) > 0 {
			p.applyChanges(until)
		}
		switch {
		case len(p.outbox) > 0:
			if *n = p.outbox[0]; n.at > until && !p.Ended {
				return false
			}
			if len(p.outbox) == 1 {
				p.outbox = p.outbox[:0] // keeps the memory
			} else {
				p.outbox = p.outbox[1:]
			}
			return true
		case p.Ended || p.synced || p.held || p.at > until || p.stage == resting:
			return false
		case p.stage == moving:
			if p.due > until {
				return false
			}
			p.arrive()
		case p.stage == beginning:
			p.beginLap()
		case p.stage == atLapEnd:
			if p.pos == p.end() && p.forward == p.heading() && p.state.Length > 0 {
				p.describe(n, p.endLap(1), noFrame)
				return true
			}
			p.aim()
		case p.stage == finishing:
			p.stage = resting
			if next := p.table.find(p.state.Next); p.state.Next != "" && next != nil {
				p.Chain++
				p.exit()
				p.enter(next, p.at)
			} else {
				p.aim()
			}
		default:
			if p.nextAtStop(n) {
				return true
			}
		}
	}
	return false
}

// nextAtStop sets n to the next frame or callback at pos, and leaves the stage atLapEnd if there is none.
func (p *playhead) nextAtStop(n *notice) bool {
	if p.stage == entering {
		p.stage, p.index = atFrames, 0
	}
	for frames := p.state.Frames; p.stage == atFrames; {
		if p.index >= len(frames) {
			p.stage, p.index = atCallbacks, 0
			break
		}
		i, f := p.index, &frames[p.index]
		p.index++
		switch {
		case !f.window():
			if f.At == p.pos {
				p.describe(n, FrameReached, i)
				return true
			}
		case f.At != p.pos && f.Until != p.pos:
		case p.inside(f) || !p.turning(): // a window stays open through a ping-pong's turn
			if kind, changed := p.setWindow(i, p.inside(f)); changed {
				p.describe(n, kind, i)
				return true
			}
		}
	}
	for p.index < len(p.callbacks) {
		c := p.callbacks[p.index]
		p.index++
		if c.at == p.pos && c.state == p.state.Name && (c.since < p.at || p.synced) {
			p.describe(n, FrameReached, noFrame)
			n.callback = c.FrameCallback
			return true
		}
	}
	p.stage = atLapEnd
	return false
}

// nextStop returns the nearest position ahead where something happens, or else the lap's end.
func (p *playhead) nextStop() float64 {
	stop := p.end()
	consider := func(at float64) {
		if p.pos < at && at < stop || stop < at && at < p.pos {
			stop = at
		}
	}
	for i := range p.state.Frames {
		f := &p.state.Frames[i]
		if consider(f.At); f.window() {
			consider(f.Until)
		}
	}
	for _, c := range p.callbacks {
		if c.fn != nil && c.state == p.state.Name {
			consider(c.at)
		}
	}
	return stop
}

// stopAt moves to what nextStop returned. At the end of a lap that may be no move, and no arrival.
func (p *playhead) stopAt(pos float64) {
	if p.stage, p.index = atFrames, 0; pos == p.pos {
		p.stage = atLapEnd
	}
	p.pos = pos
}

// endLap finishes the state, or goes to the lap that is step laps on, and returns which it did.
func (p *playhead) endLap(step int) StateEventKind {
	if step > 0 && p.lastLap() {
		p.stage = finishing
		return StateFinished
	}
	if p.stage = beginning; step < 0 {
		p.lap--
	} else {
		p.lap = ticks.Count(p.lap, 1)
	}
	if p.state.Mode == PlayLoop {
		p.pos = 1 - p.pos
		p.offset = p.state.Length - p.offset
	}
	return StateLooped
}

// leaveStart follows the stage beginning. At a ping-pong's turn the frames have fired already.
func (p *playhead) leaveStart() {
	if p.stage, p.index = atFrames, 0; p.state.Mode == PlayPingPong {
		p.stage, p.forward = atLapEnd, p.pos == 0
		p.matchWindows()
	}
}

func (p *playhead) lastLap() bool { return p.state.laps() > 0 && p.lap >= p.state.laps()-1 }

// turned reports whether this is a lap in which a ping-pong runs against its speed.
func (p *playhead) turned() bool { return p.state.Mode == PlayPingPong && p.lap%2 != 0 }

// heading reports whether the position rises from here on.
func (p *playhead) heading() bool {
	return p.backwards == p.turned() || p.state.Length == 0 && !p.synced
}

func (p *playhead) end() float64 {
	if p.forward {
		return 1
	}
	return 0
}

// noState stands for the state of an empty table. It is never entered.
var noState = new(State)

func (p *playhead) enter(state *State, at time.Duration) {
	p.state, p.lap, p.stage = state, 0, entering
	p.since, p.ran = at, 0
	p.anchor(at)
	p.backwards = p.speed < 0 && !p.synced
	p.toStart()
	if state != noState {
		p.post(StateEntered, noFrame)
	}
}

func (p *playhead) toStart() {
	p.forward = p.heading()
	p.pos = 1 - p.end()
	p.offset = p.state.offset(p.pos)
}

func (p *playhead) exit() {
	slices.Sort(p.open)
	for _, frame := range p.open {
		p.post(WindowClosed, frame)
	}
	p.open = p.open[:0]
	if p.state != noState {
		p.post(StateExited, noFrame)
	}
}

// Close ends the table, leaving only the closing of its windows and state to deliver.
func (p *playhead) Close() {
	p.pos, p.ran = p.position(), p.timeInState()
	p.exit()
	p.passed, p.outbox = nil, append(p.passed, p.outbox...)
	p.dropUndelivered(p.at, true)
	p.Ended, p.callbacks, p.changes = true, nil, nil
}
