package motion

import (
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Track names a track within its State.
type Track int32

const noTrack Track = -1

// stage is where the tween stands against a track's present lap. It does not depend on the
// direction of play, so turning round leaves it as it is.
type stage uint8

const (
	before stage = iota
	inside
	after
)

// track is the state of one mover or call.
type track struct {
	node   *node         `checkpoint:"keep"`
	origin time.Duration // the lowest position of its present lap
	kept   kept

	flipped bool // its own time runs against the position, as in the second half of a Yoyo
	known   bool // kept is filled
	stage   stage
	opens   bool // it is the first step of the tween that moves its variable

	// These four are about the variable, and only the lead's count.
	lost   bool  // another tween took it over
	movers int32 // how many of its tracks are inside
	top    Track `checkpoint:"nosum"` // the last of those in argument order, or noTrack if that must be looked up
	away   Track // the home of the Yoyo that has the variable away from its start value, or noTrack

	lead Track // the first track with the same variable
	home Track // the one of those that the outermost Yoyo around it begins and ends with, or noTrack
}

func newTrack(n *node, id Track) track {
	return track{node: n, lead: id, top: noTrack, away: noTrack, home: noTrack}
}

// variable is nil for a Call or a Func.
func (t *track) variable() Variable { return t.node.mover.variable() }

// holds reports whether a lead's variable has had a Began and no Ended.
func (t *track) holds() bool { return t.movers > 0 || t.away != noTrack }

func (t *track) isCall() bool {
	_, ok := t.node.mover.(*call)
	return ok
}

// presets reports whether the track is a FromTo.
func (t *track) presets() bool {
	_, ok := plain(t.node.mover).(interface{ presets() })
	return ok
}

func (t *track) isFunc() bool {
	_, ok := t.node.mover.(setter)
	return ok
}

// shares returns how much of the track's time has passed at a position, and how much of its way is
// covered. The curve is not asked at the ends, so even the game's own ends on the target.
func (t *track) shares(position time.Duration) (passed, covered float64) {
	elapsed := position - t.origin
	if t.flipped {
		elapsed = t.node.length - elapsed
	}
	if elapsed >= t.node.length {
		return 1, 1
	}
	if elapsed <= 0 {
		return 0, 0
	}
	passed = float64(elapsed) / float64(t.node.length)
	if t.node.curve == nil {
		return passed, passed
	}
	return passed, t.node.curve(passed)
}

// edge returns the share of the track that is covered at its highest position, or else its lowest.
func (t *track) edge(highest bool) float64 {
	if highest != t.flipped {
		return 1
	}
	return 0
}

// The ranks of the happenings at one position, in their order.
const (
	leaving uint8 = iota
	instant
	entering
)

// mark says when a track's next happening comes.
type mark struct {
	key    time.Duration // its position, negated when going backward, so that the least is the next
	track  Track
	rank   uint8
	isEdge bool // of a lap; the track is the first that follows it
}

// noMark comes after every happening.
var noMark = mark{key: ticks.Never, track: noTrack}

func (m mark) exists() bool { return m.key != ticks.Never }

func (m mark) position() time.Duration { return max(m.key, -m.key) }

// farSide is the stage of a track that has been passed.
func farSide(back bool) stage {
	if back {
		return before
	}
	return after
}

// next returns the track's next happening in a direction.
func (t *track) next(id Track, back bool) mark {
	if t.stage == farSide(back) {
		return noMark
	}
	m := mark{key: t.origin, track: id, rank: entering}
	if t.stage == inside {
		m.rank = leaving
	}
	if t.node.length == 0 {
		m.rank = instant
	}
	if (t.stage == inside) != back {
		m.key = ticks.Add(t.origin, t.node.length)
	}
	if back {
		m.key = -m.key
	}
	return m
}
