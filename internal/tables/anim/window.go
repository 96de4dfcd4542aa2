package anim

import (
	"iter"
	"math/bits"
)

// frameSet is a set of a clip's frames, a bit for each.
type frameSet []uint64

func (s frameSet) has(frame int32) bool {
	return int(frame/64) < len(s) && s[frame/64]&(1<<(frame%64)) != 0
}

func (s *frameSet) toggle(frame int32) {
	for int(frame/64) >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[frame/64] ^= 1 << (frame % 64)
}

// all yields the frames in the table's order.
func (s frameSet) all() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// InWindow reports whether a window of that name is open.
func (p *Playhead) InWindow(name string) bool {
	for frame := range p.open.all() {
		if p.Clip.Frames[frame].Name == name {
			return true
		}
	}
	return false
}

// turning reports whether a ping-pong is about to turn round here.
func (p *Playhead) turning() bool {
	return p.Clip.Mode == PingPong && p.pos == p.end() && (!p.lastLap() || p.synced && p.backwards)
}

func (p *Playhead) inside(f *Frame) bool {
	if p.forward {
		return f.At <= p.pos && p.pos < f.Until
	}
	return f.At < p.pos && p.pos <= f.Until
}

// setWindow opens a closed window or closes an open one, and returns the event for that.
func (p *Playhead) setWindow(frame int32, open bool) Kind {
	p.open.toggle(frame)
	if open {
		p.retry = true
		return WindowOpened
	}
	return WindowClosed
}

// matchWindows closes and then opens windows, after a jump or a change of direction.
func (p *Playhead) matchWindows() {
	for _, open := range [...]bool{false, true} {
		for i := range int32(len(p.Clip.Frames)) {
			if f := &p.Clip.Frames[i]; f.IsWindow() && p.inside(f) == open && p.open.has(i) != open {
				p.post(p.setWindow(i, open), i)
			}
		}
	}
}
