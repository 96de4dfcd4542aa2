package systems

import (
	"cmp"
	"slices"
	"time"
)

// rank is a place in a list of a Snapshot.
type rank struct {
	tag       string
	remaining time.Duration
	serial    uint64
}

func (r *rank) compare(other *rank) int {
	if r.remaining != other.remaining {
		return cmp.Compare(r.remaining, other.remaining)
	}
	return cmp.Compare(r.serial, other.serial)
}

// shortlist picks up to limit of the values that it is offered, without keeping them all: the first
// of each tag, then the second of each, and so on.
type shortlist[T any] struct {
	limit  int
	groups map[string]*group[T]
	tag    string // the last offered, since runs of one tag are common
	last   *group[T]
}

type group[T any] struct {
	best []candidate[T]
	bar  *rank // the best that has been cut
}

type candidate[T any] struct {
	rank
	round int
	data  *T
}

func (s *shortlist[T]) offer(r rank, data *T) {
	if s.last == nil || r.tag != s.tag {
		s.tag, s.last = r.tag, s.groupOf(r.tag)
	}
	if g := s.last; g.bar == nil || r.compare(g.bar) < 0 {
		g.best = append(g.best, candidate[T]{rank: r, data: data})
		if len(g.best)/2 > s.limit {
			g.cut(s.limit)
		}
	}
}

func (s *shortlist[T]) groupOf(tag string) *group[T] {
	if s.groups == nil {
		s.groups = map[string]*group[T]{}
	}
	if s.groups[tag] == nil && len(s.groups) >= s.limit {
		tag = "" // there are more tags than places
	}
	if s.groups[tag] == nil {
		s.groups[tag] = new(group[T])
	}
	return s.groups[tag]
}

// cut sorts the group, and keeps its first n.
func (g *group[T]) cut(n int) {
	slices.SortFunc(g.best, func(a, b candidate[T]) int { return cmp.Or(cmp.Compare(a.round, b.round), a.compare(&b.rank)) })
	if len(g.best) > n {
		bar := g.best[n].rank
		g.bar, g.best = &bar, g.best[:n]
	}
}

// chosen returns the values that have a place, in order of rank.
func (s *shortlist[T]) chosen() []candidate[T] {
	var all group[T]
	for _, g := range s.groups {
		g.cut(s.limit)
		for i, c := range g.best {
			c.round = i
			all.best = append(all.best, c)
		}
	}
	all.cut(s.limit)
	slices.SortFunc(all.best, func(a, b candidate[T]) int { return a.compare(&b.rank) })
	return all.best
}
