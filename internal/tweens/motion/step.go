package motion

import (
	"fmt"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Forever, as a number of repeats, makes a step endless.
const Forever = -1

// MaxTracks is the most tracks that a step may have, with those in a Yoyo counted twice. A group
// that holds itself twice, over and over, would otherwise outgrow any memory when it is played.
const MaxTracks = 5_000_000

// Step is a description of motion. The zero Step is empty. The public tween.Step has the same
// underlying type, so motion.Step(s) unwraps one.
type Step struct{ root *node }

// AnyStep is Step, or a type that is declared as one.
type AnyStep interface{ ~struct{ root *node } }

// node is a step in the tree, and never changes.
type node struct {
	length time.Duration // ticks.Never if it is endless
	curve  func(float64) float64
	mover  mover // nil for a wait; a *call and a *group stand here too, which keeps a node small
}

// empty is the node of the zero Step.
var empty = new(node)

// inert is the mover of a step that moves nothing itself.
type inert struct{}

func (inert) variable() Variable            { return nil }
func (inert) read() kept                    { return kept{} }
func (inert) start(*kept) any               { return nil }
func (inert) from(start any) (kept, bool)   { return kept{}, start == nil }
func (inert) write(*kept, float64, float64) {}

// call is a Call, or an Emit if it has no function.
type call struct {
	inert
	fn      func()
	name    string
	payload any
}

// group returns nil unless n is one.
func (n *node) group() *group {
	g, _ := n.mover.(*group)
	return g
}

// group plays its children side by side, each from its own offset. That covers a sequence too.
// A group of several laps has one child, at offset 0.
type group struct {
	inert
	children []child
	size

	laps      int64
	lapLength time.Duration
	length    time.Duration // of all its laps
	yoyo      bool          // the second lap runs backward

	accumulates bool
}

// size is what the children of a group need in a plan.
type size struct {
	tracks  int
	weight  int // tracks, with those in a Yoyo counted twice
	loops   int
	members int // the tracks and loops that are in none of those loops
	groups  int64
	depth   int32 // of groups within groups
	sums    bool  // one of those loops accumulates
}

func (s *size) add(other size) {
	s.tracks += other.tracks
	s.weight += other.weight
	s.loops += other.loops
	s.members += other.members
	s.groups += other.groups
	s.depth = max(s.depth, other.depth)
	s.sums = s.sums || other.sums
}

type child struct {
	node   *node
	offset time.Duration
}

// inheriting returns n with the curve of a group around it, unless it has its own.
func (n *node) inheriting(curve func(float64) float64) *node {
	if n.curve != nil || curve == nil {
		return n
	}
	return Step{n}.Ease(curve).root
}

// size returns what n adds to a group as its child.
func (n *node) size() size {
	if n == nil || n.mover == nil {
		return size{}
	}
	g := n.group()
	if g == nil {
		return size{tracks: 1, weight: 1, members: 1}
	}
	s := g.size
	s.groups++
	s.depth++
	s.sums = s.sums || g.accumulates
	if g.laps > 1 {
		s.loops++
		s.members = 1
	}
	return s
}

// Length returns how long the step takes, and ticks.Never if it is endless.
func (s Step) Length() time.Duration {
	if s.root == nil {
		return 0
	}
	return s.root.length
}

// Wait returns a step that does nothing for d, which must not be negative.
func Wait(d time.Duration) Step { return Step{&node{length: d}} }

// Call returns a step of no length that hands back fn.
func Call(fn func()) Step { return Step{&node{mover: &call{fn: fn}}} }

// Emit returns a step of no length that hands back a named event.
func Emit(name string, payload any) Step {
	return Step{&node{mover: &call{name: name, payload: payload}}}
}

// Seq returns a step that plays steps in turn.
func Seq[S AnyStep](steps []S) Step {
	return arrange(steps, Step.Length)
}

// InTurn is Seq for steps that are played as they are, so that a single one needs no group around it.
func InTurn[S AnyStep](steps []S) S {
	if len(steps) == 1 {
		return steps[0]
	}
	return S(Seq(steps))
}

// Stagger returns a step that starts each of steps gap after the one before it.
func Stagger[S AnyStep](gap time.Duration, steps []S) Step {
	return arrange(steps, func(Step) time.Duration { return gap })
}

// arrange groups steps. untilNext gives the time from the start of one to the start of the next.
func arrange[S AnyStep](steps []S, untilNext func(Step) time.Duration) Step {
	g := &group{laps: 1, children: make([]child, 0, len(steps))}
	var offset, length time.Duration
	for _, each := range steps {
		step := Step(each)
		if size := step.root.size(); size.tracks > 0 && offset < ticks.Never {
			g.children = append(g.children, child{step.root, offset})
			g.add(size)
			checkWeight(g.weight)
		}
		length = max(length, ticks.Add(offset, step.Length()))
		offset = ticks.Add(offset, untilNext(step))
	}
	if g.tracks == 0 {
		return Wait(length)
	}
	g.lapLength = length
	g.length = length
	return Step{&node{length: length, mover: g}}
}

func checkWeight(weight int) {
	if weight > MaxTracks {
		panic(fmt.Errorf("toki: a tween has %d steps, and the limit is %d; use Repeat, or several tweens", weight, MaxTracks))
	}
}

// Ease returns s with a curve, which in a group is for the steps that have none.
func (s Step) Ease(curve func(float64) float64) Step {
	if s.root == nil {
		return s
	}
	eased := *s.root
	eased.curve = curve
	return Step{&eased}
}

// Yoyo returns a step that plays s forward and then backward.
func (s Step) Yoyo() Step { return s.looped(2, true) }

// Repeat returns a step that plays s a number of times, which is Forever or not negative. For
// Forever, s must have a length.
func (s Step) Repeat(times int) Step {
	switch times {
	case 0:
		return Step{}
	case Forever:
		return s.looped(int64(ticks.Never), false)
	}
	return s.looped(int64(times), false)
}

func (s Step) looped(laps int64, yoyo bool) Step {
	if s.Length() == ticks.Never {
		return s // its first lap never ends
	}
	length := lapsLength(s.Length(), laps)
	size := s.root.size()
	if size.tracks == 0 {
		return Wait(length)
	}
	if yoyo {
		size.weight *= 2
		checkWeight(size.weight)
	}
	g := &group{children: []child{{node: s.root}}, size: size, laps: laps, lapLength: s.Length(), length: length, yoyo: yoyo}
	return Step{&node{length: length, mover: g}}
}

// lapsLength returns lap×laps, saturating at ticks.Never. Neither may be negative.
func lapsLength(lap time.Duration, laps int64) time.Duration {
	if lap > 0 && time.Duration(laps) > ticks.Never/lap {
		return ticks.Never
	}
	return lap * time.Duration(laps)
}
