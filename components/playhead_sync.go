package components

import "math"

// near is how close another animator must come to a position to have reached it. In floats, 2.3
// laps is a little short of 0.3 into the third.
const near = 1e-9

// sync moves to where another animator is. It is not bound to time, so it passes every stop on the
// way at once, and leaves their events in the outbox.
func (p *playhead) sync(name string, laps float64) {
	tookOver := !p.synced
	if p.synced = true; name != p.state.Name || p.state == noState {
		state := p.table.find(name)
		if state == nil {
			state = &State{Name: name, Mode: PlayLoop}
		}
		if p.exit(); tookOver {
			p.dropUndelivered(p.now(), p.unseen)
		}
		p.enter(state, p.now())
	}
	p.changes = p.changes[:0]
	p.postStop()

	lap, pos, finishes := p.state.locate(laps)
	ahead := lap > p.lap || lap == p.lap && (pos > p.pos) != p.turned()
	if lap == p.lap && math.Abs(pos-p.pos) <= near {
		if !finishes || p.finished() {
			return
		}
		ahead, pos = true, p.pos
	}
	// On taking over there is no earlier Sync that this one could have fallen from.
	jump := tookOver && !ahead || !p.table.Has(name)
	if p.stage, p.backwards = moving, !ahead && !jump; jump {
		p.lap, p.pos = lap, pos
	}
	if heading := p.heading(); jump || heading != p.forward {
		p.forward = heading
		p.matchWindows()
	}
	for p.lap != lap {
		p.passTo(p.end())
		p.crossLap(lap)
	}
	if p.passTo(pos); finishes {
		p.post(p.endLap(1), noFrame)
		p.stage = resting
	}
}

// locate returns the lap and position that are laps from the state's start, and whether that is its finish.
func (s *State) locate(laps float64) (lap int, pos float64, finishes bool) {
	laps = min(max(laps, math.MinInt/4), math.MaxInt/4)
	if s.laps() > 0 {
		laps = max(laps, 0)
	}
	whole := math.Floor(laps + near)
	lap, pos = int(whole), max(laps-whole, 0)
	if s.laps() > 0 && lap >= s.laps() {
		lap, pos, finishes = s.laps()-1, 1, true
	}
	if s.Mode == PlayPingPong && lap%2 != 0 {
		pos = 1 - pos
	}
	return lap, pos, finishes
}

// postStop puts what has yet to fire at this stop in the outbox.
func (p *playhead) postStop() {
	if p.stage == beginning {
		p.leaveStart()
	}
	for p.stage == entering || p.stage == atFrames || p.stage == atCallbacks {
		var n notice
		if p.nextAtStop(&n) {
			p.outbox = append(p.outbox, n)
		}
	}
	if p.finished() {
		p.stage = resting
	} else {
		p.stage = moving
	}
}

// passTo moves to a position ahead in this lap.
func (p *playhead) passTo(pos float64) {
	for p.pos != p.end() {
		stop := p.nextStop()
		if math.Abs(stop-pos) > near && (stop > pos) == p.forward {
			if math.Abs(pos-p.pos) > near {
				p.pos = pos
			}
			return
		}
		p.stopAt(stop)
		p.postStop()
	}
}

// crossLap goes from the end of a lap into the next on the way to goal. Once the frame has had its
// share of laps, that is goal itself.
func (p *playhead) crossLap(goal int) {
	step := 1
	if goal < p.lap {
		step = -1
	}
	if p.countLap() == 0 {
		p.lap = goal - step
	}
	p.post(p.endLap(step), noFrame)
	p.toStart()
	p.postStop()
}
