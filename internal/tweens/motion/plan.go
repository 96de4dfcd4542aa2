package motion

import (
	"slices"
	"sort"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// plan is the state of a step that is a group. Groups that play once are dissolved into the loop
// around them, so only Repeat and Yoyo nest.
type plan struct {
	_ struct{} `checkpoint:"follow"`

	rows  []row
	gains []gain `checkpoint:"keep"` // for each track, if any loop accumulates; it never changes

	// How many rows each of these lists takes up. The members take up all.
	tracks int32
	moving int32 `checkpoint:"nosum"`

	writers int32 // the tracks that are inside, less those whose variable is lost
	tidy    bool  `checkpoint:"nosum"` // see row.moving

	repeatsCalls bool
	hasFuncs     bool

	skipping bool          `checkpoint:"nosum"` // loops leave out the laps that end by skipTo
	skipTo   time.Duration `checkpoint:"nosum"`

	frame       uint32 `checkpoint:"nosum"` // that lapsInFrame counts in
	lapsInFrame int32  `checkpoint:"nosum"`
}

// row has one entry of each of a plan's lists. The lists share a slice because a checkpoint pays
// more for each piece of memory than for its size. Only track and listed belong together.
//
// What a plan does not sum depends on the way by which it got to its place, and so differs after Load.
type row struct {
	track  track  // in argument order
	loop   loop   // the first is the whole step
	member member `checkpoint:"nosum"` // those of one loop are side by side
	moving Track  `checkpoint:"nosum"` // every track that is being moved; unless the plan is tidy, also others, and in any order
	listed bool   `checkpoint:"nosum"` // the track is among the moving
	met    Track  `checkpoint:"nosum"` // transient: see meet
}

func (p *plan) track(id Track) *track { return &p.rows[id].track }

func (p *plan) loop(index int32) *loop { return &p.rows[index].loop }

// movingTrack returns an entry of the list of moving tracks.
func (p *plan) movingTrack(i int32) *track { return p.track(p.rows[i].moving) }

func newPlan(root *node) *plan {
	g := root.group()
	p := &plan{rows: make([]row, g.tracks+g.loops)}
	b := builder{plan: p}
	b.addLoop(g, root.curve)
	p.findLeads()
	p.findHomes(p.loop(0))
	p.findGains()
	p.survey(p.loop(0), false, func(id, first Track) { p.track(id).opens = id == first })
	return p
}

// builder fills the rows of a new plan.
type builder struct {
	*plan
	loops, members, moves int32 // so far
}

// addLoop adds a loop that plays a group, and returns its index.
func (b *builder) addLoop(g *group, curve func(float64) float64) int32 {
	index, firstTrack, moves := b.loops, b.tracks, b.moves
	b.loops++
	l := b.loop(index)
	*l = loop{group: g, first: b.members, end: b.members, firstTrack: Track(firstTrack)}
	b.members += int32(g.members)
	for _, c := range g.children {
		b.add(l, c.node, c.offset, curve)
	}
	l.resets = g.laps > 1 && !g.yoyo && b.moves > moves
	if g.laps > 1 && !g.yoyo && !b.repeatsCalls {
		b.repeatsCalls = slices.ContainsFunc(b.rows[firstTrack:b.tracks], func(r row) bool { return r.track.isCall() })
	}
	return index
}

// add puts a node in a loop. curve is that of the nearest group around it that has one.
func (b *builder) add(l *loop, n *node, offset time.Duration, curve func(float64) float64) {
	if n.curve != nil {
		curve = n.curve
	}
	switch g := n.group(); {
	case g == nil:
		id := Track(b.tracks)
		b.tracks++
		*b.track(id) = newTrack(n.inheriting(curve), id)
		b.hasFuncs = b.hasFuncs || b.track(id).isFunc()
		if n.mover.variable() != nil {
			b.moves++
		}
		b.join(l, member{index: int32(id), offset: offset})
	case g.laps == 1:
		for _, c := range g.children {
			b.add(l, c.node, ticks.Add(offset, c.offset), curve)
		}
	default:
		b.join(l, member{index: b.addLoop(g, curve), isLoop: true, offset: offset})
	}
}

func (b *builder) join(l *loop, m member) {
	b.rows[l.end].member = m
	l.end++
}

func (p *plan) findLeads() {
	leads := map[Variable]Track{}
	for id := range Track(p.tracks) {
		t := p.track(id)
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
	if !p.rows[id].listed {
		p.rows[id].listed = true
		p.rows[p.moving].moving = id
		p.moving++
	}
}

func (p *plan) tidyUp() {
	if p.tidy {
		return
	}
	before := p.moving
	p.moving = 0
	for i := range before {
		id := p.rows[i].moving
		p.rows[id].listed = false
		if p.track(id).stage == inside {
			p.list(id)
		}
	}
	sort.Sort((*movingList)(p))
	p.tidy = true
}

// movingList sorts a plan's moving tracks into argument order.
type movingList plan

func (l *movingList) Len() int           { return int(l.moving) }
func (l *movingList) Less(i, j int) bool { return l.rows[i].moving < l.rows[j].moving }

func (l *movingList) Swap(i, j int) {
	l.rows[i].moving, l.rows[j].moving = l.rows[j].moving, l.rows[i].moving
}

// lastMover returns the last track, in argument order, that is moving a lead's variable.
func (p *plan) lastMover(lead Track) Track {
	p.tidyUp()
	for i := p.moving - 1; i >= 0; i-- {
		if p.movingTrack(i).lead == lead {
			return p.rows[i].moving
		}
	}
	return noTrack
}
