package overlay_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
)

// populateAction adds a scaled clock, a timer by the calendar, and a state table with transitions.
func (r *rig) populateAction() {
	monsters := systems.NewClock(r.w, components.Scaled).Named("monsters")
	monsters.ScaleFor(0.5, time.Second)
	monsters.ScaleFor(0.5, 2*time.Second)
	systems.StartTimer(r.w, components.TimerData{Tag: "gift", Clock: components.Wall, Schedule: components.Daily(4, 0, time.UTC)})

	hero := r.w.Entry(r.w.Create(components.StateEvents))
	components.StateEvents.SetValue(hero, components.StateEventsData{
		States:      []components.State{{Name: "idle", Length: time.Second}, {Name: "slash", Length: time.Second}},
		Transitions: []components.Transition{{From: []string{"slash"}, To: "idle", Request: "rest", AtEnd: true}, {To: "slash", Request: "attack"}},
	})
	table := components.StateEvents.Get(hero)
	r.run(1)
	table.Request("attack", time.Second)
	table.Request("rest", time.Second)
}

func TestNotesTellOfScalingsDatesTransitionsAndRequests(t *testing.T) {
	r := newRig(t)
	r.populateAction()
	r.press(ebiten.KeyF1)
	r.run(48)
	r.shows(
		`Clocks 4 `, `└ monsters .*\n +2 ScaleFor ×0\.25 +1\.50s`,
		`Timers 1 `, `gift on Wall .*\n +next Sun 9 Sep 2001 04:00 UTC`,
		`States 1 `, `slash .*\n +\[1\] from idle on attack *\n +request rest waits +0\.51s`,
	)
	r.find("gift")
	r.shows("next Sun")
	r.hides("request")
	r.find("slash")
	r.shows("request rest")
	r.hides("next Sun")
	r.run(200)
	r.hides("ScaleFor", "request")
}

func TestTweensAndTheirEndsAreShown(t *testing.T) {
	r := newRig(t)
	start := func(tag string, step tween.Step) *components.TweenData {
		return systems.StartTween(r.w, components.TweenData{Tag: tag, Step: step})
	}
	move := func() tween.Step { return tween.To(new(float64), 1, time.Second) }
	start("fade", move())
	start("later", tween.Seq(tween.Wait(time.Second), move()))
	start("held", move()).Pause()
	bob := start("bob", move().Repeat(components.Forever))
	door := start("door", move())
	r.press(ebiten.KeyF1)
	r.run(39)
	door.Reverse()
	r.run(10)
	r.shows("Tweens 5 ", `fade +====____ +0\.50s`, `later +waits +1\.50s`, `held +paused +1\.00s`, `bob +moves endless`, `door back +==______ +0\.30s`)
	r.shows(`door .*\n.* bob `)

	bob.Stop()
	r.run(50)
	r.shows("tween stop bob", `1\.00s tween end fade`)
	r.find("bob")
	r.shows("Tweens 0 ", "tween stop bob")
	r.find("lat")
	r.shows("Tweens 1 ", "later")
	r.hides("fade", "held")
}
