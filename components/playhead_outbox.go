package components

import (
	"slices"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// notice is an event, or else a frame callback to call.
type notice struct {
	state    *State
	callback *FrameCallback
	at       time.Duration // not before; Never for the next run
	lap      int
	frame    int32
	kind     StateEventKind
}

const noFrame = -1

func (p *playhead) notice(kind StateEventKind, frame int) notice {
	n := notice{state: p.state, at: p.at, lap: p.lap, frame: int32(frame), kind: kind}
	if p.finished() {
		n.lap++
	}
	if p.synced {
		n.at = ticks.Never
	}
	return n
}

func (p *playhead) post(kind StateEventKind, frame int) {
	p.outbox = append(p.outbox, p.notice(kind, frame))
}

// dropUndelivered empties the outbox of all but changes of state and the closing of windows whose
// opening was delivered. With states, it also drops the states whose entering was not.
func (p *playhead) dropUndelivered(at time.Duration, states bool) {
	var unopened []int32
	unentered := false
	kept := p.outbox[:0]
	for _, n := range p.outbox {
		keep := false
		switch n.kind {
		case StateEntered:
			unentered, keep = states, !states
		case StateExited:
			unentered, keep = false, !unentered
		case WindowOpened:
			unopened = append(unopened, n.frame)
		case WindowClosed:
			i := slices.Index(unopened, n.frame)
			if keep = i < 0; !keep {
				unopened = slices.Delete(unopened, i, i+1)
			}
		}
		if keep {
			n.at = min(n.at, at)
			kept = append(kept, n)
		}
	}
	p.outbox = kept
}
