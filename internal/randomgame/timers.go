package randomgame

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

type timer = actor[components.TimerData]

var timers = kind[components.TimerData]{
	name: "timer", component: components.Timer,
	settings: timerSettings, describe: describeTimer, steer: callTimerMethod, edit: editTimerField,
}

var (
	startTimer    = Move{"start a timer", func(g *game, d dice) { timers.spawn(g, d, systems.StartTimer) }}
	putTimer      = Move{"put a timer on an entity", func(g *game, d dice) { timers.put(g, d) }}
	steerTimer    = Move{"steer a timer", timers.steerRecent}
	steerNewTimer = Move{"steer a timer before pickup", timers.steerNew}
)

var steerTimersByTag = Move{"steer timers by tag", func(g *game, d dice) {
	tag := d.group()
	if g.roams() {
		tag = pick(d, tag, tag, tag, tag, "", systems.All)
	}
	changed := 0
	g.choose(d, fmt.Sprintf("tag %q", tag),
		option{"PauseTimers", func() { changed = systems.PauseTimers(g.world, tag) }},
		option{"ResumeTimers", func() { changed = systems.ResumeTimers(g.world, tag) }},
		option{"ResumeTimers", func() { changed = systems.ResumeTimers(g.world, tag) }},
		option{"StopTimers", func() { changed = systems.StopTimers(g.world, tag) }},
	)
	g.note("    that changed %d", changed)
}}

var hurryTimer = Move{"make a timer due now, merged or quiet", func(g *game, d dice) {
	recent(g, d, func(a *timer) {
		g.choose(d, a.name,
			option{"SetRemaining 0", func() { a.handle.SetRemaining(0) }},
			option{"Merge", func() { a.handle.Merge = true }},
			option{"Quiet", func() { a.handle.Quiet = true }},
		)
	})
}}

// What a timer has left at a move counts from the other clock's Now, which depends on where frames fall.
var moveTimer = Move{"move a timer to another clock", func(g *game, d dice) {
	recent(g, d, func(a *timer) {
		t, to := a.handle, g.place(d)
		if t.Schedule != nil || t.Key != "" && !to.builtIn() || t.Phase != components.Update && to.clock == components.Wall {
			return
		}
		t.OnClock(to.clock)
		g.note("    %s joins what runs %s, and %s", a.name, to.name, describeTimer(g, t))
	})
}}

var editTimer = Move{"edit a timer", func(g *game, d dice) {
	recent(g, d, func(a *timer) { editTimerField(g, d, a) })
}}

var useHelper = Move{"call After or Every", func(g *game, d dice) {
	a := &timer{name: g.newName("timer")}
	wait := g.delay(d)
	fire := func() { g.act("%s fires", a.name) }
	g.choose(d, fmt.Sprint(a.name, " of ", wait),
		option{"After", func() { a.handle = systems.After(g.world, wait, fire) }},
		option{"Every", func() { a.handle = systems.Every(g.world, wait, fire) }},
	)
	enlist(g, a, describeTimer)
}}

var tryCooldown = Move{"try the cooldown", func(g *game, _ dice) {
	cd := &g.roam.cooldown
	g.note("    %v left, progress %.9f", cd.Remaining(g.clock), cd.Progress(g.clock))
	g.note("    Try gives %v", cd.Try(g.clock))
}}

// delay returns a time to wait, which in a roaming game may be zero or less.
func (g *game) delay(d dice) time.Duration {
	if g.roams() && d.oneIn(6) {
		return pick(d, 0, 0, -ms)
	}
	return d.duration()
}

func timerSettings(g *game, d dice, name string) components.TimerData {
	at := g.place(d)
	t := components.TimerData{
		Delay:     g.delay(d),
		Interval:  pick(d, 0, d.duration()),
		Times:     pick(d, 0, 0, 3, components.Forever),
		Immediate: d.oneIn(7),
		Despawn:   d.oneIn(5),
		Keep:      d.oneIn(3),
		Tag:       d.group(),
		Data:      name,
		Clock:     at.clock,
		Phase:     at.phase,
		Owner:     g.someOwner(d),
		OnFire: func(_ donburi.World, f components.Firing) {
			g.act("%s of %s fires: N %d, Count %d, Last %v, At %v, Tag %q, Key %q, %v left",
				name, g.ownerNames[f.Owner], f.N, f.Count, f.Last, f.At, f.Tag, f.Key, f.Timer.Remaining())
		},
	}
	if g.roams() {
		t.Merge = d.oneIn(4)
		t.Manual = d.oneIn(8)
		t.Quiet = d.oneIn(6)
		if at.builtIn() && d.oneIn(4) {
			t.Key = d.key()
		}
	}
	g.note("    %s %s, owned by %s: Delay %v, Interval %v, Times %d, Tag %q, Key %q%s",
		name, at.name, g.ownerNames[t.Owner], t.Delay, t.Interval, t.Times, t.Tag, t.Key,
		mention(t.Immediate, "Immediate")+mention(t.Despawn, "Despawn")+mention(t.Keep, "Keep")+
			mention(t.Merge, "Merge")+mention(t.Manual, "Manual")+mention(t.Quiet, "Quiet"))
	return t
}

// mention returns a word to add to a list if it applies, and otherwise nothing.
func mention(applies bool, word string) string {
	if applies {
		return ", " + word
	}
	return ""
}

func describeTimer(g *game, t *components.TimerData) string {
	return fmt.Sprintf("has %v left, progress %.9f, fired %d%s", t.Remaining(), t.Progress(), t.Fired(),
		mention(t.Running(), "Running")+mention(t.Paused(), "Paused")+mention(t.Done(), "Done")+
			mention(t.Completed(), "Completed")+mention(g.roams() && t.JustFired(), "JustFired"))
}

func callTimerMethod(g *game, d dice, a *timer) {
	t := a.handle
	left := d.duration()
	g.choose(d, a.name,
		option{"Start", t.Start},
		option{"Restart", t.Restart},
		option{"Reset", t.Reset},
		option{"Stop", t.Stop},
		option{"Pause", t.Pause},
		option{"Resume", t.Resume},
		option{"Complete", t.Complete},
		option{"SetRemaining " + left.String(), func() { a.handle.SetRemaining(left) }},
	)
}

func editTimerField(g *game, d dice, a *timer) {
	t := a.handle
	interval := d.duration()
	g.choose(d, a.name,
		option{"Interval = " + interval.String(), func() { t.Interval = interval }},
		option{"Times = 2", func() { t.Times = 2 }},
		option{"Times = 5", func() { t.Times = 5 }},
		option{`Tag = "y"`, func() { t.Tag = "y" }},
		option{"Data is edited", func() { t.Data = "edited " + a.name }},
		option{"Keep is flipped", func() { t.Keep = !t.Keep }},
		option{"Despawn is flipped", func() { t.Despawn = !t.Despawn }},
		option{"Phase = LateUpdate", func() { t.Phase = components.LateUpdate }},
	)
}
