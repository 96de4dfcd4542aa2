package motion

import (
	"slices"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// plan is the state of a step that is a group. Groups that play once are dissolved into the loop
// around them, so only Repeat and Yoyo nest.
type plan struct {
	_ struct{} `checkpoint:"follow"`

	tracks  []track // in argument order
	loops   []loop  // the first is the whole step, and has one lap
	moving  []Track // every track that is being moved; unless tidy, also others, and in any order
	listed  []bool  // for each track, whether it is in moving
	tidy    bool
	writers int32 // the tracks that are inside, less those whose variable is lost

	skipping bool // loops leave out the laps that end by skipTo
	skipTo   time.Duration

	frame        uint32 // that lapsInFrame counts in
	lapsInFrame  int32
	repeatsCalls bool
	hasFuncs     bool
}

func newPlan(root *node) *plan {
	p := &plan{
		tracks: make([]track, 0, root.group().tracks),
		moving: make([]Track, 0, root.group().tracks),
		loops:  []loop{{laps: 1, lapLength: root.length}},
	}
	p.loops[0].queue = make([]member, 0, len(root.group().children))
	p.add(0, root, 0, nil)
	p.findLeads()
	p.listed = make([]bool, len(p.tracks))
	p.hasFuncs = slices.ContainsFunc(p.tracks, func(t track) bool { return t.isFunc() })
	p.enter(&p.loops[0], false, false)
	return p
}

// add puts a node in a loop. curve is that of the nearest group around it that has one.
func (p *plan) add(parent int32, n *node, offset time.Duration, curve func(float64) float64) {
	if n.curve != nil {
		curve = n.curve
	}
	switch g := n.group(); {
	case g == nil:
		id := Track(len(p.tracks))
		p.tracks = append(p.tracks, newTrack(n.inheriting(curve), id))
		p.loops[parent].join(member{index: int32(id), offset: offset})
	case g.laps == 1:
		for _, c := range g.children {
			p.add(parent, c.node, ticks.Add(offset, c.offset), curve)
		}
	default:
		body := g.children[0].node
		index := int32(len(p.loops))
		p.loops = append(p.loops, loop{laps: g.laps, yoyo: g.yoyo, lapLength: body.length, length: n.length})
		p.loops[parent].join(member{index: index, isLoop: true, offset: offset})
		first := len(p.tracks)
		p.add(index, body, 0, curve)
		if !g.yoyo && !p.repeatsCalls {
			p.repeatsCalls = slices.ContainsFunc(p.tracks[first:], func(t track) bool { return t.isCall() })
		}
	}
}

func (p *plan) findLeads() {
	leads := map[Variable]Track{}
	for i := range p.tracks {
		t := &p.tracks[i]
		v := t.variable()
		if lead, seen := leads[v]; seen {
			t.lead = lead
		} else if v != nil {
			leads[v] = t.lead
		}
	}
}

// list notes that a track is being moved. Tracks are taken off only in tidyUp, once a frame,
// because taking each off as it ends would be quadratic in a large group.
func (p *plan) list(id Track) {
	p.tidy = false
	if !p.listed[id] {
		p.listed[id] = true
		p.moving = append(p.moving, id)
	}
}

func (p *plan) tidyUp() {
	if p.tidy {
		return
	}
	still := p.moving[:0]
	for _, id := range p.moving {
		p.listed[id] = p.tracks[id].stage == inside
		if p.listed[id] {
			still = append(still, id)
		}
	}
	slices.Sort(still)
	p.moving = still
	p.tidy = true
}

// lastMover returns the last track, in argument order, that is moving a lead's variable.
func (p *plan) lastMover(lead Track) Track {
	p.tidyUp()
	for _, id := range slices.Backward(p.moving) {
		if p.tracks[id].lead == lead {
			return id
		}
	}
	return noTrack
}
