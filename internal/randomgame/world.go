package randomgame

import "github.com/toki/toki/systems"

// explosion is what Explode panics with.
const explosion = "boom"

// Explode panics in whatever callback takes it.
var Explode = Move{"panic", func(*game, dice) { panic(explosion) }}

var explodeRarely = Move{"perhaps panic", func(g *game, d dice) {
	if d.oneIn(2) {
		g.note("    it does")
		panic(explosion)
	}
}}

var inspect = Move{"inspect the world", func(g *game, _ dice) {
	s := systems.Inspect(g.world)
	g.note("    %d clocks, %d timers, %d tables, %d coroutines", s.Totals.Clocks, s.Totals.Timers, s.Totals.States, s.Totals.Coroutines)
	for _, t := range s.Timers {
		g.note("    a timer of %s with Tag %q and Key %q has %v left%s", g.ownerNames[t.Owner], t.Tag, t.Key, t.Remaining, mention(t.Dormant, "Dormant"))
	}
	for _, c := range s.Coroutines {
		g.note("    %q of %s has %v left%s", c.Name, g.ownerNames[c.Owner], c.Remaining, mention(c.Paused, "Paused"))
	}
}}

var shutDownRarely = Move{"perhaps shut down", func(g *game, d dice) {
	if d.oneIn(8) {
		g.shutDown()
	}
}}

var setUpAgain = Move{"perhaps change the Config", func(g *game, d dice) {
	if g.down || !d.oneIn(3) {
		return
	}
	g.config.FixedRate = pick(d, 25, 50, 60)
	g.note("    Setup with FixedRate %d", g.config.FixedRate)
	systems.Setup(g.world, g.config)
}}

func (g *game) shutDown() {
	g.note("Shutdown")
	g.down = true
	if err := systems.Shutdown(g.world); err != nil {
		g.fault("Shutdown: %v", err)
	}
}
