package randomgame

import (
	"fmt"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

var tweenMoves = []Move{startTween, putTween, steerTween, steerTweenLater, readVariables, stopTweensByTag, tweenInCoroutine}

var unrulyTweenMoves = []Move{rewriteTween, startTweenOfFuncs}

type playing = actor[components.TweenData]

var tweens = kind[components.TweenData]{
	name: "tween", component: components.Tween,
	settings: tweenSettings, describe: describeTween, steer: callTweenMethod, edit: editTweenField,
}

var (
	startTween = Move{"start a tween", func(g *game, d dice) { tweens.spawn(g, d, systems.StartTween) }}
	putTween   = Move{"put a tween on an entity", func(g *game, d dice) { tweens.put(g, d) }}
	steerTween = Move{"steer a tween", tweens.steerRecent}
)

var steerTweenLater = Move{"start a tween, and steer it on its way", func(g *game, d dice) {
	name := g.newName("tween")
	a := &playing{name: name, handle: systems.StartTween(g.world, tweenSettings(g, d, name))}
	enlist(g, a, nil)
	for range 1 + d.below(5) {
		seed := d.source.Uint64()
		g.later(d, func() { tweens.steerAndTell(g, newDice(seed), a) })
	}
}}

// A callback finds a variable as the last run left it. A step that takes it over reads it at that
// exact time.
var readVariables = Move{"read a variable later, by taking it over", func(g *game, d dice) {
	v, at := variablesOf(g), g.place(d)
	float := &v.floats[d.below(2)]
	step := pick(d,
		tween.Seq(tween.By(float, 0, 0), tween.Call(func() { g.note("a float is %v", *float) })),
		tween.Seq(tween.By(&v.whole, 0, 0), tween.Call(func() { g.note("the whole number is %v", v.whole) })),
	)
	g.later(d, func() {
		systems.StartTween(g.world, components.TweenData{Step: step, Clock: at.clock, Phase: at.phase})
	})
}}

// later calls fn from a timer.
func (g *game) later(d dice, fn func()) {
	at := g.place(d)
	systems.StartTimer(g.world, components.TimerData{
		Delay: d.duration() + d.duration()/3, Clock: at.clock, Phase: at.phase, Quiet: true,
		OnFire: func(donburi.World, components.Firing) { fn() },
	})
}

var stopTweensByTag = Move{"perhaps stop tweens by tag", func(g *game, d dice) {
	if tag := d.group(); d.oneIn(3) {
		g.note("    StopTweens %q", tag)
		g.note("    that stopped %d", systems.StopTweens(g.world, tag))
	}
}}

var tweenInCoroutine = Move{"play a tween in a coroutine", func(g *game, d dice) {
	name, at := g.newName("coroutine"), g.place(d)
	step := drawStep(g, d, name, 2)
	g.note("    %s plays %s", name, step.text)
	handle := systems.StartCoroutine(g.world, components.CoroutineData{
		Name: name, Clock: at.clock, Phase: at.phase, Owner: g.someOwner(d),
		Run: func(co *components.Co) {
			co.Tween(step.Step)
			g.act("%s goes on after its tween", name)
		},
	})
	enlist(g, &coroutine{name: name, handle: handle}, nil)
}}

var rewriteTween = Move{"change a tween's component", func(g *game, d dice) {
	pick(d, tweens.rewrite, tweens.replace, tweens.writeBack, tweens.steerNew)(g, d)
}}

var startTweenOfFuncs = Move{"start a tween that makes moves in every run", func(g *game, d dice) {
	name, at := g.newName("tween"), g.place(d)
	step := tween.Func(d.duration(), func(share float64) { g.act("%s is at %.3f", name, share) })
	handle := systems.StartTween(g.world, components.TweenData{Step: tween.All(step, step.Yoyo()), Clock: at.clock, Phase: at.phase})
	enlist(g, &playing{name: name, handle: handle}, nil)
}}

// variables is what a game's tweens move. They are few, so that tweens often take one over.
type variables struct {
	floats [2]float64
	whole  int16
	offset dmath.Vec2
}

func variablesOf(g *game) (v *variables) {
	recent(g, newDice(0), func(a *actor[variables]) { v = a.handle })
	if v == nil {
		v = enlist(g, &actor[variables]{handle: new(variables)}, nil).handle
	}
	return v
}

// drawnStep is a step, and how it reads in the story.
type drawnStep struct {
	tween.Step
	text string
}

func drawStep(g *game, d dice, name string, depth int) drawnStep {
	if depth == 0 || d.oneIn(4) {
		return drawSingleStep(g, d, name)
	}
	a := drawStep(g, d, name+"a", depth-1)
	switch d.below(9) {
	case 0:
		return drawnStep{a.Yoyo(), a.text + ".Yoyo"}
	case 1:
		times := pick(d, 2, 3, components.Forever)
		return drawnStep{tween.Seq(a.Step, tween.Wait(50*ms)).Repeat(times), fmt.Sprintf("%s.Repeat(%d)", a.text, times)}
	case 2:
		return drawnStep{a.Ease(pick[ease.Func](d, ease.OutQuad, ease.InOutBack)), a.text + ".Ease"}
	case 3:
		times, lap := pick(d, 2, 3, components.Forever), drawSingleStep(g, d, name+"b")
		sum := tween.Seq(lap.Step, tween.Wait(50*ms)).Repeat(times).Accumulate()
		return drawnStep{tween.Seq(a.Step, sum), fmt.Sprintf("Seq(%s, %s.Repeat(%d).Accumulate)", a.text, lap.text, times)}
	}
	b := drawStep(g, d, name+"b", depth-1)
	both := "(" + a.text + ", " + b.text + ")"
	return pick(d,
		drawnStep{tween.Seq(a.Step, b.Step), "Seq" + both},
		drawnStep{tween.Seq(a.Step, b.Step), "Seq" + both},
		drawnStep{tween.All(a.Step, b.Step), "All" + both},
		drawnStep{tween.Stagger(20*ms, a.Step, b.Step), "Stagger" + both},
	)
}

func drawSingleStep(g *game, d dice, name string) drawnStep {
	v, i, to := variablesOf(g), d.below(2), float64(d.below(200)-100)
	length := pick(d, d.duration(), d.duration(), d.duration(), 0)
	describe := func(verb string) string { return fmt.Sprintf("%s(float %d, %v, %v)", verb, i, to, length) }
	return pick(d,
		drawnStep{tween.To(&v.floats[i], to, length), describe("To")},
		drawnStep{tween.By(&v.floats[i], to, length), describe("By")},
		drawnStep{tween.FromTo(&v.floats[i], -to, to, length), describe("FromTo")},
		drawnStep{tween.By(&v.whole, int16(to), length), fmt.Sprintf("By(whole, %v, %v)", to, length)},
		drawnStep{tween.Degrees(&v.floats[i], 4*to, length), describe("Degrees of 4 times")},
		drawnStep{tween.Radians(&v.floats[i], to, length), describe("Radians")},
		drawnStep{tween.Shake(&v.offset, to, length), fmt.Sprintf("Shake(%v, %v)", to, length)},
		drawnStep{tween.Emit(d.group(), int(to)), "Emit"},
		drawnStep{tween.Wait(length), fmt.Sprintf("Wait(%v)", length)},
		drawnStep{tween.Call(func() { g.note("%s calls", name) }), "Call"},
		drawnStep{tween.Call(func() { g.act("%s calls", name) }), "Call"},
	)
}

func tweenSettings(g *game, d dice, name string) components.TweenData {
	at, step := g.place(d), drawStep(g, d, name, 3)
	t := components.TweenData{
		Step: step.Step, Clock: at.clock, Phase: at.phase, Owner: g.someOwner(d),
		Tag: d.group(), Slot: pick(d, "", "", d.group()), Despawn: d.oneIn(8),
		OnEnd: func(_ donburi.World, e components.TweenEnd) {
			g.act("%s of %s ends: At %v, Tag %q%s", name, g.ownerNames[e.Owner], e.At, e.Tag, mention(e.Completed, "Completed"))
		},
	}
	g.note("    %s %s, owned by %s: %s, Tag %q, Slot %q%s", name, at.name, g.ownerNames[t.Owner], step.text, t.Tag, t.Slot, mention(t.Despawn, "Despawn"))
	return t
}

func describeTween(_ *game, t *components.TweenData) string {
	return fmt.Sprintf("has progress %.9f at %v%s", t.Progress(), t.Elapsed(), mention(t.Done(), "Done")+mention(t.Paused(), "Paused"))
}

func callTweenMethod(g *game, d dice, a *playing) {
	t := a.handle
	to, speed := pick(d, time.Duration(0), d.duration(), d.duration()), pick(d, 0, 0.3, 1, 2.5)
	owner, slot, at := g.someOwner(d), d.group(), g.place(d)
	g.choose(d, a.name,
		option{"Stop", t.Stop},
		option{"Complete", t.Complete},
		option{"Pause", t.Pause},
		option{"Resume", t.Resume},
		option{"Restart", t.Restart},
		option{"Reverse", t.Reverse},
		option{"Reverse", t.Reverse},
		option{"Seek " + to.String(), func() { t.Seek(to) }},
		option{fmt.Sprint("SetSpeed ", speed), func() { t.SetSpeed(speed) }},
		option{fmt.Sprintf("InSlot %q of %s", slot, g.ownerNames[owner]), func() { t.InSlot(owner, slot) }},
		option{"OnClock, as for what runs " + at.name, func() {
			if at.clock != components.Wall { // which has no fixed steps
				t.OnClock(at.clock)
			}
		}},
	)
}

func editTweenField(g *game, d dice, a *playing) {
	t, step := a.handle, drawStep(g, d, a.name, 1)
	g.choose(d, a.name,
		option{"Step = " + step.text, func() { t.Step = step.Step }},
		option{`Slot = "x"`, func() { t.Slot = "x" }},
		option{"Phase = LateUpdate", func() { t.Phase = components.LateUpdate }},
	)
}
