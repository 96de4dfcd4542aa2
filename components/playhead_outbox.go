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

// describe sets n to an event that happens now. It fills n in place, as copying a struct that was
// written a moment ago stalls the processor.
func (p *playhead) describe(n *notice, kind StateEventKind, frame int) {
	n.state, n.callback, n.at, n.lap, n.frame, n.kind = p.state, nil, p.at, p.lap, int32(frame), kind
	if p.finished() {
		n.lap++
	}
	if p.synced {
		n.at = ticks.Never
	}
}

func (p *playhead) post(kind StateEventKind, frame int) {
	var n notice
	p.describe(&n, kind, frame)
	p.outbox = append(p.outbox, n)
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
