package main

import (
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// A lap of walking shows eight pictures, and has two footfalls.
const (
	walkCels   = 8
	walkLength = time.Second
)

func walking() []components.State {
	walk := components.Clip("walk", 0, walkCels, walkLength/walkCels, components.PlayLoop)
	walk.Frames = []components.Frame{{Name: "left", At: 0.25}, {Name: "right", At: 0.75}}
	return []components.State{walk, {Name: "jump"}}
}

// staggered returns n places in a lap, so that the walkers are not in step.
func staggered(n int) []time.Duration {
	random, places := rand.New(rand.NewPCG(3, 4)), make([]time.Duration, n)
	for i := range places {
		places[i] = time.Duration(random.Int64N(int64(walkLength)))
	}
	return places
}

// clip is a looping animation as a game would write it by hand.
type clip struct {
	length, celLength time.Duration
	marks             []mark
}

type mark struct {
	name string
	at   time.Duration
}

var walkClip = &clip{walkLength, walkLength / walkCels, []mark{{"left", walkLength / 4}, {"right", 3 * walkLength / 4}}}

type animationData struct {
	clip    *clip
	at      time.Duration
	onFrame func(name string)
}

var animation = donburi.NewComponentType[animationData]()

// advance moves the playhead, and looks for the marks that it passed.
func (a *animationData) advance(dt time.Duration) {
	from := a.at
	a.at += dt
	for _, m := range a.clip.marks {
		if from < m.at && m.at <= a.at {
			a.onFrame(m.name)
		}
	}
	if a.at >= a.clip.length {
		a.at -= a.clip.length
	}
}

func (a *animationData) cel() int { return int(a.at / a.clip.celLength) }

// animationLoop is the baseline: a query that moves every playhead in every frame.
func animationLoop(n int) side {
	w, done, next := donburi.NewWorld(), new(tally), exactFrames()
	onFrame := func(string) { done.calls++ }
	for _, at := range staggered(n) {
		animation.SetValue(w.Entry(w.Create(body, animation)), animationData{walkClip, at, onFrame})
	}
	return side{done: done, step: func() {
		dt := next()
		animation.Each(w, func(e *donburi.Entry) { animation.Get(e).advance(dt) })
	}}
}

// walker returns the settings of a table that counts its footfalls.
func walker(done *tally) components.StateEventsData {
	return components.StateEventsData{States: walking(), Quiet: true, OnEvent: func(_ donburi.World, e components.StateEvent) {
		if e.Kind == components.FrameReached {
			done.calls++
		}
	}}
}

// startWalking sets a table, at a place in its lap.
func startWalking(anim *components.StateEventsData, table components.StateEventsData, at time.Duration) {
	*anim = table
	anim.Seek(float64(at) / float64(walkLength))
}

func walkers(n int, transitions ...components.Transition) (donburi.World, *tally) {
	w, done := newWorld(), new(tally)
	table := walker(done)
	table.Transitions = transitions
	for _, at := range staggered(n) {
		startWalking(components.StateEvents.Get(w.Entry(w.Create(body, components.StateEvents))), table, at)
	}
	return w, done
}

func stateTables(n int) side { return frames(walkers(n)) }

// jumps reads the world as a game's condition would, and never holds.
func jumps(w donburi.World, e donburi.Entity) bool { return body.Get(w.Entry(e))[1] > 0 }

func tablesWithWhen(n int) side {
	return frames(walkers(n, components.Transition{From: []string{"walk"}, To: "jump", When: jumps}))
}

// tablesAskedByQuery is the baseline for a When: tables without transitions, and a query that asks the condition.
func tablesAskedByQuery(n int) side {
	w, done := walkers(n)
	return frames(w, done, func() {
		components.StateEvents.Each(w, func(e *donburi.Entry) {
			if table := components.StateEvents.Get(e); table.State() == "walk" && jumps(w, e.Entity()) {
				table.Play("jump")
			}
		})
	})
}
