// Package anim is the state of a state table: a playhead that moves through clips, and the events
// that it comes upon. Each function is told the time; none knows of a world or a queue, or calls back.
//
// The playhead does not move with the frames. It stands at the last stop that it fired, a stop being
// any position where something happens, and knows when the next is due.
package anim

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/ticks"
)

// Playhead is one state table.
type Playhead struct {
	Clip  *Clip
	pos   float64 // of the last stop
	lap   int     // laps completed, not counting the one that finishes the clip
	index int32   // how many of the stop's frames or hooks have been looked at
	stage stage

	forward bool // whether pos was last rising
	synced  bool // another animator has control
	Ended   bool
	Waiting bool // for pickup
	loaded  bool // it has had a Load, so the game knows its state even before pickup
	chosen  bool // a method has said which state it is in
	passing bool // transient: stops are being passed ahead of a jump, which takes the place of any transition

	// Chain is how many deadlines, each set by the last, led to the next event.
	Chain     int
	delivered uint32 // counts the events that Next has given
	effect    Effect // for the driver to take

	rules *Rules `checkpoint:"keep"` // nil if there are no transitions
	motion
	Table *Table

	passed []Notice // from before a jump, when the table's phase had yet to run; they come first
	outbox []Notice // caused by a method, and still to be delivered
	open   frameSet // the windows that are open
	hooks  hookList

	// sifted is how many notices at the head of the outbox were left there by a change of state. The next
	// change need not look at them again, so that many in a row take linear time.
	sifted int
	transitions
}

// stage is how far the playhead has come with the stop that it stands at.
type stage uint8

const (
	moving    stage = iota // between stops
	entering               // before the frames at the start of a clip
	beginning              // before those at the start of a later lap
	atFrames
	atHooks
	atLapEnd
	finishing // after Finished, before Next
	resting
)

// Begin returns a Waiting playhead that enters a table's initial state now. "" names the first.
func Begin(table *Table, initial string, now time.Duration) Playhead {
	p := Playhead{Table: table, Waiting: true}
	p.speed = 1
	p.enter(table.initial(initial), p.own(now))
	return p
}

// NeverBegun returns the playhead of a table that was skipped.
func NeverBegun() Playhead {
	p := Playhead{Clip: noClip, Ended: true}
	p.speed = 1
	return p
}

// Finished reports whether the clip has played its last lap.
func (p *Playhead) Finished() bool { return p.stage >= finishing }

// Playing reports whether the playhead is in a state, by its own control.
func (p *Playhead) Playing(state string) bool {
	return p.Clip.Name == state && !p.synced && p.Clip != noClip
}

// Next sets n to the next event or hook that is due by t.Now, and reports whether there was one.
func (p *Playhead) Next(n *Notice, t clock.Moment) bool {
	switch {
	case len(p.passed) == 0:
		if !p.next(n, t.Now, t) {
			return false
		}
		n.At = t.Now
	case p.passed[0].At > t.Now:
		return false
	default:
		*n = p.passed[0]
		p.passed = p.passed[1:]
	}
	if n.Kind != Question {
		p.delivered++
	}
	return true
}

// next goes from stage to stage until it comes upon a notice that is due by a time.
func (p *Playhead) next(n *Notice, until time.Duration, t clock.Moment) bool {
	for p.Ended || p.Chain < ticks.PerFrame {
		if len(p.changes) > 0 {
			p.applyChanges(until)
		}
		switch {
		case len(p.outbox) > 0:
			return p.takeFromOutbox(n, until)
		case p.owesTry() && p.tryDue() <= until && !p.Ended && !p.passing:
			if !p.trying {
				p.beginTry(p.tryDue())
			}
			if rule, ok := p.NextWhen(); ok {
				*n = Notice{Clip: p.Clip, At: p.tryAt, frame: int32(rule), Kind: Question}
				return true
			}
		case p.Ended || p.synced || p.held || p.at > until || p.stage == resting:
			return false
		case p.stage == moving:
			if p.due > until {
				return false
			}
			p.arrive()
		case p.stage == beginning:
			p.beginLap(t.Frame, max(t.Horizon, until))
		case p.stage == atLapEnd:
			if p.pos == p.end() && p.forward == p.heading() && p.Clip.Length > 0 {
				p.describe(n, p.endLap(1), noFrame)
				return true
			}
			p.aim()
		case p.stage == finishing:
			p.followNext()
		default:
			if p.nextAtStop(n) {
				return true
			}
		}
	}
	return false
}

// followNext follows the stage finishing.
func (p *Playhead) followNext() {
	p.stage = resting
	var next *Clip
	if p.Clip.Next != "" {
		next = p.Table.Find(p.Clip.Next)
	}
	if next == nil {
		p.aim()
		return
	}
	p.Chain++
	p.exit()
	p.enter(next, p.at)
}

// nextAtStop sets n to the next frame or hook at pos, and leaves the stage atLapEnd if there is none.
func (p *Playhead) nextAtStop(n *Notice) bool {
	if p.stage == entering {
		p.toStage(atFrames)
	}
	if p.stage == atFrames {
		if p.nextFrame(n) {
			return true
		}
		p.toStage(atHooks)
	}
	if len(p.hooks.hooks) > 0 {
		if p.nextHook(n) {
			return true
		}
	}
	p.toStage(atLapEnd)
	return false
}

func (p *Playhead) nextFrame(n *Notice) bool {
	frames := p.Clip.framesAt(p.pos)
	for int(p.index) < len(frames) {
		i := frames[p.index]
		p.index++
		f := &p.Clip.Frames[i]
		if !f.IsWindow() {
			p.describe(n, FrameReached, i)
			return true
		}
		inside := p.inside(f)
		if inside == p.open.has(i) || !inside && p.turning() { // a window stays open through a ping-pong's turn
			continue
		}
		p.describe(n, p.setWindow(i, inside), i)
		return true
	}
	return false
}

func (p *Playhead) toStage(s stage) {
	p.stage = s
	p.index = 0
}

// nextStop returns the nearest position ahead where something happens, or else the lap's end.
func (p *Playhead) nextStop() float64 {
	stop := p.Clip.stopBeyond(p.pos, p.forward)
	if len(p.hooks.hooks) > 0 {
		stop = p.hooks.nearest(p.Clip.Name, p.pos, stop)
	}
	return stop
}

// stopAt moves to what nextStop returned. At the end of a lap that may be no move, and no arrival.
func (p *Playhead) stopAt(pos float64) {
	if pos == p.pos {
		p.toStage(atLapEnd)
	} else {
		p.toStage(atFrames)
	}
	p.pos = pos
}

func (p *Playhead) enter(c *Clip, at time.Duration) {
	p.Clip = c
	p.lap = 0
	p.toStage(entering)
	p.since = at
	p.ran = 0
	p.anchor(at)
	p.backwards = p.speed < 0 && !p.synced
	p.toStart()
	p.retry = true
	p.forgetLastState()
	if c != noClip {
		p.post(Entered, noFrame)
	}
}

func (p *Playhead) exit() {
	for frame := range p.open.all() {
		p.post(WindowClosed, frame)
	}
	clear(p.open)
	if p.Clip != noClip {
		p.post(Exited, noFrame)
	}
}

// Close ends the table, leaving only the closing of its windows and state to deliver.
func (p *Playhead) Close(now time.Duration) {
	lap, position := p.place(now)
	p.ran = p.TimeInState(now)
	p.exit()
	p.lap = lap
	p.pos = position
	p.outbox = append(p.passed, p.outbox...)
	p.passed = nil
	p.dropUndelivered(p.at, true)
	p.Ended = true
	p.hooks = hookList{}
	p.changes = nil
}
