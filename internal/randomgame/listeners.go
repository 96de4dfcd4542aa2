package randomgame

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

type listener = actor[components.ListenerData]

var listeners = kind[components.ListenerData]{
	name: "listener", component: components.Listener,
	settings: listenerSettings, describe: describeListener, steer: callListenerMethod, edit: editListenerField,
}

var addListener = Move{"add a listener", func(g *game, d dice) {
	if d.oneIn(2) {
		listeners.spawn(g, d, systems.AddListener)
	} else {
		listeners.put(g, d)
	}
}}

var steerListener = Move{"stop or edit listeners", func(g *game, d dice) {
	if d.oneIn(4) {
		tag := d.group()
		g.note("    StopListeners %q stops %d", tag, systems.StopListeners(g.world, tag))
		return
	}
	recent(g, d, func(a *listener) { pick(d, listeners.steerAndTell, editListenerField)(g, d, a) })
}}

var waitForRun = Move{"wait for the next run, with a listener and a coroutine", func(g *game, d dice) {
	var once *components.ListenerData
	once = systems.AddListener(g.world, components.ListenerData{
		Owner: g.someOwner(d),
		OnUpdate: func(donburi.World, components.Tick) {
			once.Stop()
			g.act("a listener has its one update")
		},
	})
	phase := d.phase()
	systems.Go(g.world, func(co *components.Co) {
		co.WaitPhase(phase)
		g.act("a coroutine has waited for %s", phaseNames[phase])
	})
}}

func listenerSettings(g *game, d dice, name string) components.ListenerData {
	at := g.place(d)
	l := components.ListenerData{Clock: at.clock, Owner: g.someOwner(d), Order: d.below(3) - 1, Tag: d.group(), SkipPaused: d.oneIn(3)}
	tick := func(phase components.Phase) func(donburi.World, components.Tick) {
		return func(_ donburi.World, t components.Tick) {
			tell := g.note
			g.counts[name]++
			if g.counts[name]%4 == 1 { // or listeners would use up all the steps
				tell = g.act
			}
			tell("%s of %s: %s, Delta %v, Now %v", name, g.ownerNames[t.Owner], phaseNames[phase], t.Delta, t.Now)
		}
	}
	switch at.phase {
	case components.FixedUpdate:
		l.OnFixedUpdate = tick(at.phase)
	case components.LateUpdate:
		l.OnLateUpdate = tick(at.phase)
	}
	if at.phase == components.Update || d.oneIn(4) {
		l.OnUpdate = tick(components.Update)
	}
	if !d.oneIn(4) {
		l.OnDestroy = func(_ donburi.World, e donburi.Entity) { g.act("%s: OnDestroy of %s", name, g.readOwner(e)) }
	}
	g.note("    %s %s, owned by %s: Order %d, Tag %q%s", name, at.name, g.ownerNames[l.Owner], l.Order, l.Tag, mention(l.SkipPaused, "SkipPaused"))
	return l
}

func describeListener(_ *game, l *components.ListenerData) string {
	return fmt.Sprint("has Done ", l.Done())
}

func callListenerMethod(g *game, d dice, a *listener) {
	g.choose(d, a.name, option{"Stop", a.handle.Stop})
}

func editListenerField(g *game, d dice, a *listener) {
	l := a.handle
	g.choose(d, a.name,
		option{"Order = -2", func() { l.Order = -2 }},
		option{"Order = 2", func() { l.Order = 2 }},
		option{"SkipPaused is flipped", func() { l.SkipPaused = !l.SkipPaused }},
	)
}
