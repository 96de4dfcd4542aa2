package randomgame

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// savedKinds make the members of a Saved game.
var savedKinds = []func(g *savedGame, d dice, name string) member{
	timerMember, timerMember, scheduledMember,
	tableMember, tableMember, cooldownMember, stopwatchMember, tweenMember, tweenMember,
}

func (g *savedGame) timerSettings(d dice, name string) components.TimerData {
	t := components.TimerData{
		Tag: name, Delay: d.duration(), Interval: pick(d, 0, d.duration(), d.duration()),
		Times: pick(d, 0, 0, 3, components.Forever), Immediate: d.oneIn(7),
	}
	t.Clock, t.Phase = g.place(d)
	t.Merge = t.Clock == components.Wall && g.Away > time.Minute // for a short story
	return t
}

func timerMember(g *savedGame, d dice, name string) member {
	settings := g.timerSettings(d, name)
	settings.Merge = settings.Merge || d.oneIn(5)
	return g.startTimer(d, settings)
}

func scheduledMember(g *savedGame, d dice, name string) member {
	return g.startTimer(d, components.TimerData{
		Tag: name, Clock: components.Wall, Schedule: d.schedule(epoch), Times: pick(d, 0, 0, 3), Immediate: d.oneIn(5), Merge: d.oneIn(5),
	})
}

func (g *savedGame) startTimer(d dice, settings components.TimerData) member {
	settings.Manual = d.oneIn(8)
	var t *components.TimerData
	// A Wall component that was never picked up has no date to count the time away from.
	if settings.Clock == components.Wall || d.oneIn(2) {
		t = systems.StartTimer(g.world, settings)
	} else {
		t = putOnNewEntity(g.world, components.Timer, settings)
	}
	return g.steeredTimer(t)
}

func (g *savedGame) steeredTimer(t *components.TimerData) member {
	return member{
		name: t.Tag, progress: t,
		read: func() string { return readTimer(t) },
		steer: func(d dice) {
			left := pick(d, 0, d.duration(), d.duration())
			pick(d, t.Start, t.Start, t.Restart, t.Reset, t.Stop, g.unlessAtRate(t.Pause), t.Resume, t.Resume, func() { t.SetRemaining(left) })()
		},
	}
}

// keyedMember has no handle, since a loaded timer is another. Once it is done, it is no longer saved.
func keyedMember(g *savedGame, d dice, name string) member {
	settings := g.timerSettings(d, name)
	settings.Key = name
	settings.Clock %= components.Wall + 1 // a child clock cannot be saved
	systems.StartTimer(g.world, settings)
	return member{
		name: name,
		read: func() string { return readTimer(systems.FindTimer(g.world, name)) },
		steer: func(d dice) {
			if t := systems.FindTimer(g.world, name); !t.Done() {
				left := d.duration()
				pick(d, t.Restart, g.unlessAtRate(t.Pause), t.Resume, t.Resume, func() { t.SetRemaining(left) })()
			}
		},
	}
}

func readTimer(t *components.TimerData) string {
	return fmt.Sprintf("%v left, progress %.9f, fired %d%s", t.Remaining(), t.Progress(), t.Fired(),
		mention(t.Running(), "Running")+mention(t.Paused(), "Paused")+mention(t.Completed(), "Completed"))
}

func putOnNewEntity[T any](w donburi.World, c *donburi.ComponentType[T], value T) *T {
	entry := w.Entry(w.Create(body, c))
	c.SetValue(entry, value)
	return c.Get(entry)
}

var savedTransitions = []components.Transition{
	{To: "swing", Request: "x", During: "hit"},
	{To: "sway", Request: "y", AtEnd: true},
	{From: []string{"sway"}, To: "walk", Request: "x", KeepPosition: true},
}

func tableMember(g *savedGame, d dice, name string) member {
	return g.steeredTable(name, putOnNewEntity(g.world, components.StateEvents, g.tableSettings(d, name)))
}

func (g *savedGame) tableSettings(d dice, name string) components.StateEventsData {
	settings := components.StateEventsData{States: states, Initial: pick(d, states...).Name, Transitions: pick(d, nil, savedTransitions)}
	settings.Clock, settings.Phase = g.place(d)
	if settings.Clock == components.Wall { // a table is not charged the time away
		settings.Clock = components.Unscaled
	}
	settings.OnEvent = func(_ donburi.World, e components.StateEvent) {
		g.called(name, settings.Clock, e.At, fmt.Sprintf("%s %q in %q, Lap %d", stateEventNames[e.Kind], e.Frame, e.State, e.Lap))
	}
	return settings
}

func (g *savedGame) steeredTable(name string, s *components.StateEventsData) member {
	return member{
		name: name, progress: s,
		read: func() string { return describeTable(nil, s) },
		steer: func(d dice) {
			request := func() {
				group, keep := d.group(), d.duration()
				if g.Rate != 0 { // or one that is a frame long could run out within a nanosecond of its chance
					keep = keep.Round(ms)
				}
				s.Request(group, keep)
			}
			pick(d, s.Restart, g.unlessAtRate(s.Pause), s.Resume, s.Resume, request, request,
				func() { s.Play(pick(d, states...).Name) },
				func() { s.Seek(float64(d.below(5)) / 4) },
				g.unlessAtRate(func() { s.SetSpeed(pick(d, 1, -1, 0.3, 2, 0, -1.5)) }),
			)()
		},
	}
}

func cooldownMember(g *savedGame, d dice, name string) member {
	c := pick(d, g.clocks...)
	cd := &components.Cooldown{Length: 3 * d.duration()}
	cd.Continue(c)
	return member{
		name: name, progress: cd,
		loaded: func() { cd.Continue(c) },
		read:   func() string { return fmt.Sprintf("%v left, progress %.9f", cd.Left(), cd.Progress(c)) },
		steer: func(d dice) {
			pick(d,
				func() { g.note(name, "Try gives %v", cd.Try(c)) },
				func() { cd.Start(c) },
				func() { cd.Restart(3 * d.duration()) },
			)()
		},
	}
}

func stopwatchMember(g *savedGame, d dice, name string) member {
	c := pick(d, g.clocks...)
	s := new(components.Stopwatch)
	s.Start(c)
	return member{
		name: name, progress: s,
		loaded: func() { s.Continue(c) },
		read:   func() string { return s.Elapsed().String() },
		steer:  func(d dice) { pick(d, s.Restart, s.Pause, s.Resume, s.Resume)() },
	}
}
