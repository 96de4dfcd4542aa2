package randomgame

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

type table = actor[components.StateEventsData]

var tables = kind[components.StateEventsData]{
	name: "table", component: components.StateEvents,
	settings: tableSettings, describe: describeTable, steer: callTableMethod, edit: editTableField,
}

var (
	putTable      = Move{"put a state table on an entity", func(g *game, d dice) { tables.put(g, d) }}
	steerTable    = Move{"steer a state table", tables.steerRecent}
	steerNewTable = Move{"steer a state table before pickup", tables.steerNew}
)

var syncTable = Move{"sync a state table", func(g *game, d dice) {
	recent(g, d, func(a *table) {
		state := pick(d, "walk", "swing", "sway", "idle", "unknown")
		laps := float64(d.below(40))/8 - 1
		for range 1 + d.below(2) {
			g.note("    %s: Sync %q %v", a.name, state, laps)
			a.handle.Sync(state, laps)
			laps += pick(d, 0.25, 1.5, -0.5)
		}
		tables.tell(g, a)
	})
}}

var states = []components.State{
	sheet.States[0], // walk
	{
		Name: "swing", Length: 100 * ms, Next: "walk",
		Frames: []components.Frame{{Name: "hit", Until: 1}, {Name: "step", At: 1}},
	},
	{
		Name: "sway", Length: 77 * ms, Mode: components.PlayPingPong, Laps: 5,
		Frames: []components.Frame{{Name: "step", At: 1.0 / 3}, {Name: "hit", At: 0.5, Until: 1}},
	},
	{Name: "idle", Frames: []components.Frame{{Name: "hit", Until: 0.5}}},
}

var stateEventNames = map[components.StateEventKind]string{
	components.StateEntered:  "StateEntered",
	components.FrameReached:  "FrameReached",
	components.WindowOpened:  "WindowOpened",
	components.WindowClosed:  "WindowClosed",
	components.StateLooped:   "StateLooped",
	components.StateFinished: "StateFinished",
	components.StateExited:   "StateExited",
}

func tableSettings(g *game, d dice, name string) components.StateEventsData {
	at := g.place(d)
	initial := pick(d, states...).Name
	g.note("    %s %s: Initial %q", name, at.name, initial)
	return components.StateEventsData{
		States: states, Initial: initial, Clock: at.clock, Phase: at.phase,
		OnEvent: func(_ donburi.World, e components.StateEvent) {
			subject := name + " on " + g.ownerNames[e.Entity]
			g.balance(subject, e)
			g.act("%s: %s %q in %q, Lap %d, At %v, Data %v", subject, stateEventNames[e.Kind], e.Frame, e.State, e.Lap, e.At, e.Data)
		},
	}
}

// balance checks that a table's states and windows open and close by turns.
func (g *game) balance(subject string, e components.StateEvent) {
	key := fmt.Sprintf("%s, %q", subject, e.Frame)
	switch e.Kind {
	case components.StateEntered, components.WindowOpened:
		if g.open[key] {
			g.fault("%s is opened twice, by %+v", key, e)
		}
		g.open[key] = true
	case components.StateExited, components.WindowClosed:
		if !g.open[key] {
			g.fault("%s is closed while it is not open, by %+v", key, e)
		}
		delete(g.open, key)
	}
}

func describeTable(_ *game, s *components.StateEventsData) string {
	return fmt.Sprintf("is in %q at %.9f for %v, speed %v, cel %d%s", s.State(), s.Position(), s.TimeInState(), s.Speed(), s.Cel(),
		mention(s.InWindow("hit"), "InWindow")+mention(s.Finished(), "Finished")+mention(s.Paused(), "Paused")+describeBox(s))
}

func callTableMethod(g *game, d dice, a *table) {
	s := a.handle
	state := pick(d, states...).Name
	position := float64(d.below(5)) / 4
	speed := pick(d, 1, -1, 0.3, 2, 0, -1.5)
	if !s.Has(state) { // it was set to zero
		return
	}
	play := option{"Play " + state, func() { s.Play(state) }}
	g.choose(d, a.name,
		play,
		play,
		option{"Restart", s.Restart},
		option{"Pause", s.Pause},
		option{"Resume", s.Resume},
		option{"Resume", s.Resume},
		option{fmt.Sprint("Seek ", position), func() { s.Seek(position) }},
		option{fmt.Sprint("SetSpeed ", speed), func() { s.SetSpeed(speed) }},
		option{fmt.Sprint("On ", state, " ", position), func() { addFrameCallback(g, s, state, position) }},
		option{"stop a frame callback", func() { stopFrameCallback(g, d) }},
	)
}

func addFrameCallback(g *game, s *components.StateEventsData, state string, position float64) {
	name := g.newName("frame callback")
	handle := s.On(state, position, func() { g.act("%s is called", name) })
	enlist(g, &actor[components.FrameCallback]{name: name, handle: handle}, nil)
}

func stopFrameCallback(g *game, d dice) {
	recent(g, d, func(a *actor[components.FrameCallback]) {
		g.note("    %s: Stop", a.name)
		a.handle.Stop()
	})
}

func editTableField(g *game, _ dice, a *table) {
	g.note("    %s: Quiet is flipped", a.name)
	a.handle.Quiet = !a.handle.Quiet
}
