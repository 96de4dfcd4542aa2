package components

import (
	"slices"
)

func (p *playhead) turning() bool {
	return p.state.Mode == PlayPingPong && p.pos == p.end() && (!p.lastLap() || p.synced && p.backwards)
}

func (p *playhead) inside(f *Frame) bool {
	if p.forward {
		return f.At <= p.pos && p.pos < f.Until
	}
	return f.At < p.pos && p.pos <= f.Until
}

func (p *playhead) setWindow(frame int, open bool) (kind StateEventKind, changed bool) {
	switch i := slices.Index(p.open, frame); {
	case open && i < 0:
		p.open = append(p.open, frame)
		return WindowOpened, true
	case !open && i >= 0:
		p.open = slices.Delete(p.open, i, i+1)
		return WindowClosed, true
	}
	return kind, false
}

// matchWindows closes and opens windows after a jump or a change of direction.
func (p *playhead) matchWindows() {
	for _, open := range [...]bool{false, true} {
		for i := range p.state.Frames {
			if f := &p.state.Frames[i]; f.window() && p.inside(f) == open {
				if kind, changed := p.setWindow(i, open); changed {
					p.post(kind, i)
				}
			}
		}
	}
}
