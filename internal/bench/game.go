package main

import (
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// The game has n fighters, each with an animation, a timer and two cooldowns, and a tenth as many tweens.
// In every frame it reads each fighter's cel, and tries both cooldowns. Neither side publishes events.
const (
	shotCooldown = 400 * time.Millisecond
	dashCooldown = 2 * time.Second
)

type (
	fighterData struct {
		anim       components.StateEventsData
		timer      components.TimerData
		shot, dash components.Cooldown
	}
	weaponsByHandData struct{ shot, dash cooldownByHand }
	cooldownByHand    struct{ length, readyAt time.Duration }
)

var (
	fighter       = donburi.NewComponentType[fighterData]()
	weaponsByHand = donburi.NewComponentType[weaponsByHandData]()
)

func (c *cooldownByHand) try(now time.Duration) bool {
	if now < c.readyAt {
		return false
	}
	c.readyAt = now + c.length
	return true
}

// gameByHand is the baseline. One query does all that the fighters need.
func gameByHand(n int) side {
	w, done, next := donburi.NewWorld(), new(tally), exactFrames()
	onFrame, onFire := func(string) { done.calls++ }, func() { done.calls++ }
	places := staggered(n)
	for delay, period := range spread(n) {
		e, at := w.Entry(w.Create(animation, countdown, weaponsByHand)), places[0]
		places = places[1:]
		animation.SetValue(e, animationData{walkClip, at, onFrame})
		countdown.SetValue(e, countdownData{delay, period, onFire})
		weaponsByHand.SetValue(e, weaponsByHandData{cooldownByHand{shotCooldown, at}, cooldownByHand{dashCooldown, delay}})
	}
	slides := slideByHand[float64](w, n/10, done)
	fighters := donburi.NewQuery(filter.Contains(animation, countdown, weaponsByHand))
	var now time.Duration
	return side{done: done, step: func() {
		dt := next()
		now += dt
		fighters.Each(w, func(e *donburi.Entry) {
			a, c, arms := animation.Get(e), countdown.Get(e), weaponsByHand.Get(e)
			a.advance(dt)
			for c.left -= dt; c.left <= 0; c.left += c.period {
				c.onFire()
			}
			done.cels += a.cel()
			if arms.shot.try(now) {
				done.shots++
			}
			if arms.dash.try(now) {
				done.shots++
			}
		})
		slides()
	}}
}

func game(n int) side {
	w, done := newWorld(), new(tally)
	clock := systems.Clock(w, components.Scaled)
	table, onFire := walker(done), func(donburi.World, components.Firing) { done.calls++ }
	places := staggered(n)
	for delay, period := range spread(n) {
		f, at := fighter.Get(w.Entry(w.Create(fighter))), places[0]
		places = places[1:]
		startWalking(&f.anim, table, at)
		f.timer = components.TimerData{Delay: delay, Interval: period, Quiet: true, OnFire: onFire}
		f.shot.Length, f.dash.Length = shotCooldown, dashCooldown
		f.shot.SetRemaining(clock, at)
		f.dash.SetRemaining(clock, delay)
	}
	fighters := donburi.NewQuery(filter.Contains(fighter))
	return frames(w, done, slide[float64](w, n/10, done), func() {
		fighters.Each(w, func(e *donburi.Entry) {
			f := fighter.Get(e)
			done.cels += f.anim.Cel()
			if f.shot.Try(clock) {
				done.shots++
			}
			if f.dash.Try(clock) {
				done.shots++
			}
		})
	})
}
