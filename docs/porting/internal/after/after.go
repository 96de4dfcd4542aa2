// Package after is package before, ported to toki.
package after

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

const tps = components.Rate(60)

func Install(e *ecs.ECS, play ecs.System) *components.Clock {
	systems.Install(e, systems.Config{TPS: int(tps)}, systems.WhileRunning(components.Scaled, play))
	return systems.Clock(e.World, components.Scaled)
}

type Hero struct {
	Health int
	hurt   components.Cooldown
}

func (h *Hero) Hit(clock *components.Clock) {
	if !h.hurt.Active() {
		h.Health--
		h.hurt.SetRemaining(clock, tps.Ticks(45))
	}
}

type Turret struct{ Reload components.Cooldown }

func NewTurret(clock *components.Clock) Turret {
	t := Turret{Reload: components.Cooldown{Length: tps.Ticks(20)}}
	t.Reload.Start(clock)
	return t
}

func (t *Turret) Update(clock *components.Clock, seesHero bool, shoot func()) {
	if seesHero && t.Reload.Try(clock) {
		shoot()
	}
}

type Guard struct {
	Mood   string
	InMood components.Stopwatch
}

func (g *Guard) SetMood(clock *components.Clock, mood string) {
	g.Mood = mood
	g.InMood.Start(clock)
}

func (g *Guard) Update(clock *components.Clock) {
	if g.Mood == "alert" && tps.InTicks(g.InMood.Elapsed()) >= 10 {
		g.SetMood(clock, "chasing")
	}
}

// Moving says whether a fighter's stick is pushed.
var Moving = donburi.NewComponentType[bool]()

func moving(w donburi.World, e donburi.Entity) bool { return Moving.GetValue(w.Entry(e)) }
func still(w donburi.World, e donburi.Entity) bool  { return !moving(w, e) }

var fighter = components.StateEventsData{
	States: []components.State{
		{Name: "idle"},
		{Name: "run"},
		{Name: "punch", Length: tps.Ticks(24), Next: "idle", Frames: []components.Frame{{Name: "combo", At: 0.5, Until: 1}}},
		{Name: "kick", Length: tps.Ticks(30), Next: "idle"},
	},
	Transitions: []components.Transition{
		{From: []string{"idle", "run"}, To: "punch", Request: "attack"},
		{From: []string{"punch"}, To: "kick", Request: "attack", During: "combo"},
		{From: []string{"idle"}, To: "run", When: moving},
		{From: []string{"run"}, To: "idle", When: still},
	},
}

func NewFighter(w donburi.World) *donburi.Entry {
	entry := w.Entry(w.Create(Moving, components.StateEvents))
	components.StateEvents.SetValue(entry, fighter)
	return entry
}

func Attack(entry *donburi.Entry) {
	components.StateEvents.Get(entry).Request("attack", tps.Ticks(9))
}

type Curtain struct{ Alpha float64 }

func (c *Curtain) Close(w donburi.World, then func()) {
	systems.Tween(w, tween.FromTo(&c.Alpha, 0, 1, tps.Ticks(30)).Ease(ease.InQuad), tween.Call(then))
}

func HitStop(clock *components.Clock) { clock.ScaleFor(0, tps.Ticks(4)) }
