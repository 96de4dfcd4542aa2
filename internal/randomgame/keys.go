package randomgame

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

func (d dice) key() string { return pick(d, "chest", "crop", "shield") }

var continueTimer = Move{"continue a timer", func(g *game, d dice) {
	name := g.newName("timer")
	settings := timerSettings(g, d, name)
	settings.Key = d.key()
	settings.Clock = pick(d, components.Scaled, components.Unscaled)
	g.note("    but with Key %q, on built-in clock %d", settings.Key, settings.Clock)
	a := &timer{name: name, handle: systems.ContinueTimer(g.world, settings)}
	timers.tell(g, enlist(g, a, describeTimer))
}}

var findTimer = Move{"find a timer", func(g *game, d dice) {
	key := d.key()
	found := systems.FindTimer(g.world, key)
	if found == nil {
		g.note("    there is no %q", key)
		return
	}
	timers.tell(g, &timer{name: key, handle: found})
}}

const save = `{"version": 1, "savedAt": "2030-03-30T11:59:59Z", "timers": [
	{"key": "chest", "clock": "wall", "remaining": "310ms", "period": "400ms", "interval": "400ms", "tag": "x"},
	{"key": "crop", "clock": "scaled", "remaining": "131ms", "period": "170ms", "interval": "170ms", "times": 4, "fired": 1, "tag": "y"},
	{"key": "shield", "clock": "unscaled", "remaining": "91ms", "period": "1s", "delay": "1s", "paused": true, "tag": "x"}
]}`

func (g *game) loadTimers(d dice) {
	if err := systems.LoadTimers(g.world, []byte(save)); err != nil {
		g.fault("LoadTimers: %v", err)
	}
	tag := pick(d, "", "x", systems.All)
	g.note("three timers are loaded, and ContinueTimers(%q) wakes %d", tag, systems.ContinueTimers(g.world, tag))
}
