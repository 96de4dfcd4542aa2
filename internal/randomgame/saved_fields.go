package randomgame

import (
	"fmt"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// savedData is a component of the game's own, which is saved whole and loaded in place, with no Continue.
type savedData struct {
	Timers      [1]components.TimerData
	Anim, Brain components.StateEventsData
	Stun        components.Cooldown
	Abilities   []components.Cooldown
	Age, Charge components.Stopwatch
}

var savedComponent = donburi.NewComponentType[savedData]()

// fieldMembers makes an entity with a savedData, and returns a member for each field.
func fieldMembers(g *savedGame, d dice, name string) []member {
	timer := g.timerSettings(d, name+" timer")
	if timer.Clock == components.Wall && g.Break == 0 { // before pickup it has no date to count the time away from
		timer.Clock = components.Unscaled
	}
	s := putOnNewEntity(g.world, savedComponent, savedData{
		Timers:    [1]components.TimerData{timer},
		Anim:      g.tableSettings(d, name+" anim"),
		Brain:     g.tableSettings(d, name+" brain"),
		Abilities: []components.Cooldown{{}, {Length: 3 * d.duration()}},
	})
	// What has no clock when it is loaded goes on by one of these three. What has one keeps it, even a child clock.
	roots, ageClock := g.clocks[:components.Wall+1], pick(d, g.clocks...)
	s.Age.Start(ageClock)
	members := []member{
		g.steeredTimer(&s.Timers[0]),
		g.steeredTable(name+" anim", &s.Anim),
		g.steeredTable(name+" brain", &s.Brain),
		g.cooldownField(name+" stun", roots, func() *components.Cooldown { return &s.Stun }),
		g.cooldownField(name+" ability", roots, func() *components.Cooldown { return &s.Abilities[1] }),
		stopwatchField(name+" age", &s.Age, ageClock),
		stopwatchField(name+" charge", &s.Charge, roots...),
	}
	for i := range members {
		members[i].progress = nil
	}
	members[0].progress = s
	return members
}

// cooldownField finds its cooldown afresh each time, since a decoder may replace a slice.
func (g *savedGame) cooldownField(name string, clocks []*components.Clock, find func() *components.Cooldown) member {
	return member{
		name: name,
		read: func() string { return fmt.Sprintf("%v left, progress %.9f", find().Left(), find().Progress(clocks[0])) },
		steer: func(d dice) {
			cd, c := find(), pick(d, clocks...)
			pick(d,
				func() { g.note(name, "Try gives %v", cd.Try(c)) },
				func() { cd.Start(c) },
				func() { cd.SetRemaining(c, 3*d.duration()) },
			)()
		},
	}
}

func stopwatchField(name string, s *components.Stopwatch, clocks ...*components.Clock) member {
	return member{
		name: name,
		read: func() string { return s.Elapsed().String() },
		steer: func(d dice) {
			if d.oneIn(3) {
				s.Start(pick(d, clocks...))
			} else {
				pick(d, s.Pause, s.Resume)()
			}
		},
	}
}
