package randomgame

import (
	"encoding/json"
	"regexp"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

var (
	// calendarMoves keep to the promise: loaded progress counts from the moment of loading.
	calendarMoves = []Move{saveTimer, loadTimer}
	// unrulyCalendarMoves use the Wall clock, which is not the game's one clock.
	unrulyCalendarMoves = []Move{startScheduledTimer, setDeviceClock, setDeviceClock}
)

// timerSave is what MarshalJSON returned.
type timerSave struct{ data []byte }

var saveTimer = Move{"save a timer's progress", func(g *game, d dice) {
	recent(g, d, func(a *timer) {
		data, err := json.Marshal(a.handle)
		if err != nil {
			g.fault("saving %s: %v", a.name, err)
			return
		}
		name := g.newName("save")
		g.note("    %s of %s is %s", name, a.name, data)
		enlist(g, &actor[timerSave]{name: name, handle: &timerSave{data}}, nil)
	})
}}

// refusedByTimer matches the errors for a timer that was set to zero, badly edited or ended.
var refusedByTimer = regexp.MustCompile("no settings|settings cannot be right|has ended")

var loadTimer = Move{"load progress into a timer", func(g *game, d dice) {
	recent(g, d, func(save *actor[timerSave]) {
		recent(g, d, func(a *timer) {
			g.note("    %s loads %s", a.name, save.name)
			err := json.Unmarshal(save.handle.data, a.handle)
			if err != nil && !refusedByTimer.MatchString(err.Error()) {
				g.fault("loading %s: %v", save.name, err)
			}
			timers.tell(g, a)
		})
	})
}}

var startScheduledTimer = Move{"start a timer with a Schedule", func(g *game, d dice) {
	name := g.newName("timer")
	settings := timerSettings(g, d, name)
	settings.Delay = 0
	settings.Interval = 0
	settings.Clock = components.Wall
	settings.Phase = pick(d, components.Update, components.LateUpdate)
	settings.Merge = d.oneIn(3)
	settings.Schedule = d.schedule(g.wall)
	g.note("    but on Wall, and next due at %v", settings.Schedule.Next(g.wall))
	enlist(g, &timer{name: name, handle: systems.StartTimer(g.world, settings)}, describeTimer)
}}

var setDeviceClock = Move{"set the device's clock", func(g *game, d dice) {
	step := pick(d, time.Hour, 30*time.Hour, 200*time.Hour, -time.Hour, -50*time.Hour)
	g.note("    by %v", step)
	g.wall = g.wall.Add(step)
}}

// schedule returns one that has occurrences in the days after now.
func (d dice) schedule(now time.Time) components.Schedule {
	hour, minute := d.below(24), d.below(60)
	return pick(d,
		components.Daily(hour, minute, time.UTC),
		components.Daily(hour, minute, time.FixedZone("", -5*3600)),
		components.Weekly(time.Weekday(d.below(7)), hour, minute, time.UTC),
		components.Monthly(31, hour, minute, time.UTC),
		components.OnceAt(now.Add(time.Duration(hour)*time.Hour)),
	)
}
