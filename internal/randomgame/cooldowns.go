package randomgame

import (
	"encoding/json"
	"reflect"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

// withOwn lets do change the game's one value of a type. The game keeps the value, and no pointer to it,
// as a component would.
func withOwn[T any](g *game, do func(*T)) {
	value, _ := g.actors[reflect.TypeFor[T]()].(T)
	do(&value)
	g.actors[reflect.TypeFor[T]()] = value
}

// reloaded returns a value as it comes out of a JSON save.
func reloaded[T any](g *game, value T) (loaded T) {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &loaded)
	}
	if err != nil {
		g.fault("saving and loading a %T: %v", value, err)
	}
	return loaded
}

var steerCooldown = Move{"steer a cooldown", func(g *game, d dice) {
	withOwn(g, func(cd *components.Cooldown) {
		c, length := systems.Clock(g.world, g.place(d).clock), g.delay(d)
		cd.Continue(c)
		g.choose(d, "the cooldown",
			option{"Try", func() { g.note("    it gives %v", cd.Try(c)) }},
			option{"Start", func() { cd.Start(c) }},
			option{"Restart " + length.String(), func() { cd.Restart(length) }},
			option{"SetRemaining " + length.String(), func() { cd.SetRemaining(c, length) }},
			option{"save, load and Continue", func() {
				left := cd.Remaining(c)
				*cd = reloaded(g, *cd)
				cd.Continue(c)
				if lost := left - cd.Remaining(c); lost < 0 || lost > 1 { // a save rounds to the nanosecond
					g.fault("a cooldown was saved with %v left, and loaded with %v", left, cd.Remaining(c))
				}
			}},
		)
		g.note("    it has %v left, progress %.9f%s", cd.Left(), cd.Progress(c), mention(cd.Active(), "Active"))
	})
}}

var holdTrigger = Move{"hold a trigger", func(g *game, _ dice) {
	withOwn(g, func(cd *components.Cooldown) { g.note("    %d shots are due", cd.Repeat(g.clock)) })
}}

var steerStopwatch = Move{"steer a stopwatch", func(g *game, d dice) {
	withOwn(g, func(s *components.Stopwatch) {
		c := systems.Clock(g.world, g.place(d).clock)
		s.Continue(c)
		g.note("    the stopwatch shows %v", s.Elapsed())
		g.choose(d, "the stopwatch",
			option{"Start", func() { s.Start(c) }},
			option{"Restart", s.Restart},
			option{"Pause", s.Pause},
			option{"Resume", s.Resume},
			option{"save, load and Continue", func() {
				elapsed := s.Elapsed()
				*s = reloaded(g, *s)
				s.Continue(c)
				if gained := s.Elapsed() - elapsed; gained < 0 || gained > 1 {
					g.fault("a stopwatch was saved at %v, and loaded at %v", elapsed, s.Elapsed())
				}
			}},
		)
	})
}}
