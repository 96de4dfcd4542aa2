package systems

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/motion"
	"github.com/toki/toki/internal/steer"
	"github.com/yohamta/donburi"
)

// playTween begins the wait of Co.Tween. Like a child, the tween pauses and ends with the coroutine.
func (c *coroutineDriver) playTween(step tween.Step) {
	wait := c.beginWait()
	c.tween = c.rt.spawnTween(&components.TweenData{
		Step: step, Phase: components.Phase(c.Phase), Clock: components.ClockID(c.Clock.Time.ID), Owner: c.Owner,
		OnEnd: func(donburi.World, components.TweenEnd) {
			if !wait.stale() {
				c.tween = nil
				c.rt.Calls.Soon(wait.wake)
			}
		},
	})
	if c.State.Held {
		c.holdTween()
	}
}

// holdTween pauses the tween that c waits for if c is held, and otherwise resumes it.
func (c *coroutineDriver) holdTween() {
	switch {
	case c.tween == nil:
	case c.State.Held:
		c.tween.Obey(steer.Call{Op: motion.Pause})
	default:
		c.tween.Obey(steer.Call{Op: motion.Resume})
	}
}
