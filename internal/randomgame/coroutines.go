package randomgame

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
)

type coroutine = actor[components.CoroutineData]

var coroutines = kind[components.CoroutineData]{
	name: "coroutine", component: components.Coroutine,
	settings: coroutineSettings, describe: describeCoroutine, steer: callCoroutineMethod, edit: editCoroutineField,
}

var (
	steerCoroutine    = Move{"steer a coroutine", coroutines.steerRecent}
	steerNewCoroutine = Move{"steer a coroutine before pickup", coroutines.steerNew}
)

var startCoroutine = Move{"start a coroutine", func(g *game, d dice) {
	if d.oneIn(2) {
		coroutines.spawn(g, d, systems.StartCoroutine)
	} else {
		coroutines.put(g, d)
	}
}}

var stopCoroutinesByName = Move{"stop coroutines by name", func(g *game, d dice) {
	recent(g, d, func(a *coroutine) {
		name := pick(d, a.name, a.name, "renamed", systems.All)
		g.note("    StopCoroutines %q", name)
		g.note("    that stopped %d", systems.StopCoroutines(g.world, name))
	})
}}

func coroutineSettings(g *game, d dice, name string) components.CoroutineData {
	at := g.place(d)
	owner := g.someOwner(d)
	g.note("    %s %s, owned by %s", name, at.name, g.ownerNames[owner])
	run := script{g, name, d.source.Uint64(), 0}.run
	return components.CoroutineData{Name: name, Run: run, Clock: at.clock, Phase: at.phase, Owner: owner}
}

func describeCoroutine(_ *game, c *components.CoroutineData) string {
	return "has " + describeError(c.Err()) + mention(c.Done(), "Done") + mention(c.Paused(), "Paused")
}

func callCoroutineMethod(g *game, d dice, a *coroutine) {
	c := a.handle
	g.choose(d, a.name, option{"Stop", c.Stop}, option{"Pause", c.Pause}, option{"Resume", c.Resume}, option{"Resume", c.Resume})
}

func editCoroutineField(g *game, _ dice, a *coroutine) {
	g.note(`    %s: Name = "renamed"`, a.name)
	a.handle.Name = "renamed"
}

// script is the function of a coroutine: a few waits, each followed by the game's next steps.
type script struct {
	g          *game
	name       string
	seed       uint64
	generation int // 0 unless it is a child
}

func (s script) run(co *components.Co) {
	defer s.g.note("%s unwinds", s.name)
	d := newDice(s.seed)
	for range 1 + d.below(4) {
		waits := s.waits(co, d)
		if s.generation < 2 {
			waits = append(waits, s.waitsForChildren(co, d)...)
		}
		if s.g.roams() {
			waits = append(waits, s.waitsForFrames(co, d)...)
		}
		s.g.choose(d, s.name, waits...)
		s.g.act("%s of %s goes on", s.name, s.g.ownerNames[co.Owner()])
	}
}

func (s script) waits(co *components.Co, d dice) []option {
	g := s.g
	length := g.delay(d)
	wait := option{"Wait " + length.String(), func() { co.Wait(length) }}
	return []option{
		wait,
		{"Over " + length.String(), func() {
			co.Over(length, func(progress float64) {
				if g.roams() {
					g.note("%s is at %.9f", s.name, progress)
				}
			})
		}},
		{"WaitNamed x", func() { g.note("%s hears %d", s.name, events.WaitNamed[int](co, "x")) }},
		{"wait for TimerFired", func() {
			g.note("%s hears of %v", s.name, events.Wait(co, events.TimerFired).Data)
		}},
	}
}

func (s script) waitsForChildren(co *components.Co, d dice) []option {
	child := func(suffix string) func(*components.Co) {
		return script{s.g, s.name + suffix, d.source.Uint64(), s.generation + 1}.run
	}
	return []option{
		{"Race", func() { s.g.note("%s: racer %d wins", s.name, co.Race(child("a"), child("b"))) }},
		{"Join a child", func() { s.g.note("%s joins with %s", s.name, describeError(co.Join(co.Go(child("c"))))) }},
	}
}

// waitsForFrames are the waits that only a roaming game makes, most of which depend on where frames fall.
func (s script) waitsForFrames(co *components.Co, d dice) []option {
	g := s.g
	return []option{
		{"NextFrame", func() { g.note("%s gets a delta of %v", s.name, co.NextFrame()) }},
		{"WaitPhase LateUpdate", func() { g.note("%s gets a delta of %v", s.name, co.WaitPhase(components.LateUpdate)) }},
		{"WaitUntil two frames have passed", func() {
			until := g.roam.frame + 2
			co.WaitUntil(func() bool { return g.roam.frame >= until })
		}},
		{"wait for a score", func() { g.note("%s hears of %d points", s.name, events.Wait(co, scored).points) }},
		{"Join a new coroutine on an entity", func() {
			if s.generation > 0 {
				return
			}
			name := s.name + "d"
			other := kind[components.CoroutineData]{component: components.Coroutine}.host(g, d, name, components.CoroutineData{Name: name, Run: script{g, name, d.source.Uint64(), 2}.run})
			g.note("%s joins with %s", s.name, describeError(co.Join(other.handle)))
		}},
	}
}
