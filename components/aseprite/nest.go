package aseprite

import (
	"cmp"
	"slices"
	"sort"
)

// clip is a tag as it plays: a row of parts, each one frame or an inner tag.
type clip struct {
	tag
	parts []part
}

type part struct {
	frame int
	inner *clip // nil for a single frame
}

// nest finds the tags that play inside each tag. It takes a binary search for each frame of each
// tag, and readTags has bounded those.
func nest(tags []tag, frames int) []clip {
	clips := make([]clip, len(tags))
	shortFirst := make([]*clip, len(tags))
	for i, t := range tags {
		clips[i].tag = t
		shortFirst[i] = &clips[i]
	}
	slices.SortStableFunc(shortFirst, func(a, b *clip) int { return cmp.Compare(a.to-a.from, b.to-b.from) })
	starting := make([][]*clip, frames) // at each frame, shortest first
	for _, c := range shortFirst {
		if c.altersPlay() {
			starting[c.from] = append(starting[c.from], c)
		}
	}
	for _, c := range shortFirst {
		c.divide(starting)
	}
	return clips
}

// divide fills in the parts. Those of every shorter clip must be filled in.
func (c *clip) divide(starting [][]*clip) {
	var open *clip // the latest inner tag
	for frame := c.from; frame <= c.to; frame++ {
		inside := c.inside(starting[frame])
		covered := open != nil && frame <= open.to
		if len(inside) == 0 {
			if !covered {
				c.parts = append(c.parts, part{frame: frame})
			}
			continue
		}
		longest := inside[len(inside)-1]
		if covered && longest.to <= open.to {
			continue // it is a part of open
		}
		if covered || len(inside) > 1 && inside[len(inside)-2].to == longest.to {
			c.ignoreInner()
			return
		}
		open = longest
		c.add(part{inner: open})
	}
}

// ignoreInner makes each frame a part. It is for a clip that holds two tags which share frames with
// neither inside the other, and so give no one order of play.
func (c *clip) ignoreInner() {
	c.parts = nil
	for frame := c.from; frame <= c.to; frame++ {
		c.parts = append(c.parts, part{frame: frame})
	}
}

// inside cuts a list of clips that start within c, shortest first, to those that c holds. One over
// the very same frames, as "close" may be to "open", is another way to play them and no part of c.
func (c *clip) inside(clips []*clip) []*clip {
	return clips[:sort.Search(len(clips), func(i int) bool {
		return clips[i].to > c.to || clips[i].to == c.to && clips[i].from == c.from
	})]
}

// add appends a part. A ping-pong shows the picture at a turn once for both directions, which leaves
// no clear order for an inner tag of several frames there. That is taken for another way to play the
// same pictures, and only its own parts are played.
func (c *clip) add(p part) {
	in := p.inner
	atTurn := in != nil && in.to > in.from && c.turns() && c.repeat != 1 && (in.from == c.from || in.to == c.to)
	if !atTurn {
		c.parts = append(c.parts, p)
		return
	}
	for _, p := range in.parts {
		c.add(p)
	}
}

// lap yields the frames of one lap of the clip's state.
//
// A ping-pong is written out in full because components.PlayPingPong mirrors time, which would show
// the picture at each turn for twice its duration. With a repeat count the whole of it is one lap:
// it ends on a turn picture, so it is not a whole number of round trips.
func (c *clip) lap(yield func(frame int) bool) {
	steps := int64(len(c.parts))
	switch {
	case c.turns() && c.repeat == 0:
		steps = c.steps() - 1 // the next lap shows the first picture
	case c.turns():
		steps = c.steps()
	}
	c.play(steps, false, yield)
}

// steps is how many parts the clip shows inside another, where a tag without Repeat plays once, or
// for a ping-pong once each way.
func (c *clip) steps() int64 {
	parts, passes := int64(len(c.parts)), int64(max(c.repeat, 1))
	if c.pingPong && c.repeat == 0 {
		passes = 2
	}
	if c.turns() {
		return passes*(parts-1) + 1
	}
	return passes * parts
}

// play yields the frames of so many steps, and reports whether yield wants more. An outer tag that
// is going backwards turns this one round.
func (c *clip) play(steps int64, backwards bool, yield func(frame int) bool) bool {
	last := int64(len(c.parts) - 1)
	for step := range steps {
		place, back := step%(last+1), backwards != c.reverse
		if c.turns() && step > 0 {
			// Each pass starts one part in, because the pass before showed the turn.
			place = (step-1)%last + 1
			back = back != ((step-1)/last%2 == 1)
		}
		if back {
			place = last - place
		}
		p := c.parts[place]
		if p.inner == nil && !yield(p.frame) || p.inner != nil && !p.inner.play(p.inner.steps(), back, yield) {
			return false
		}
	}
	return true
}
