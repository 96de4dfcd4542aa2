package randomgame

import (
	"image/color"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

// pawn is the component of a Whole's own entities.
type pawn struct {
	x      float64
	Cells  [2]int
	Tint   color.RGBA
	Offset math.Vec2
	Span   span
	Rival  *pawn
	Scores map[string]*int
	Trail  []float32

	Timer    components.TimerData
	Anim     components.StateEventsData
	Tween    components.TweenData
	Listener components.ListenerData
	Cooldown components.Cooldown
	Watch    components.Stopwatch
}

type span struct{ from, to float64 }

// wholeCalls is what a Whole has given names.
type wholeCalls struct {
	plain    func()
	delta    func(time.Duration)
	onFire   func(donburi.World, components.Firing)
	onEvent  func(donburi.World, components.StateEvent)
	onEnd    func(donburi.World, components.TweenEnd)
	onTick   func(donburi.World, components.Tick)
	hear     func(shout)
	progress func(float64)
	mix      func(a, b span, t float64) span
	states   []components.State
	rules    []components.Transition
}

func wholeStates(length time.Duration) []components.State {
	return []components.State{
		{Name: "idle", Length: length, Mode: components.PlayLoop, Frames: []components.Frame{{Name: "step", At: 0.5, Data: 7}}},
		{Name: "swing", Length: 333_333_333, Next: "idle", Frames: []components.Frame{{Name: "hit", At: 0.2, Until: 0.7}}},
		{Name: "sway", Length: 77_000_001, Mode: components.PlayPingPong, Laps: 3},
	}
}

func (g *Whole) nameCalls() {
	w, c := g.World, &g.calls
	rewind.Name(w, "outside", g.Outside)
	c.plain = rewind.Name(w, "plain", func() { g.act(2, "a plain call") })
	c.delta = rewind.Name(w, "delta", func(dt time.Duration) { g.note("a listener of %v", dt) })
	c.onFire = rewind.Name(w, "fire", func(_ donburi.World, f components.Firing) {
		g.act(2, "%v fires on %v: N %d, Count %d, Last %v, Key %q, Data %v", f.Owner, f.Timer.Clock, f.N, f.Count, f.Last, f.Key, f.Data)
	})
	c.onEvent = rewind.Name(w, "event", func(_ donburi.World, e components.StateEvent) {
		g.act(6, "%v: %v in %s, %q %v, lap %d", e.Entity, e.Kind, e.State, e.Frame, e.Data, e.Lap)
	})
	c.onEnd = rewind.Name(w, "end", func(_ donburi.World, e components.TweenEnd) { g.act(3, "a tween of %v ends: %v", e.Owner, e.Completed) })
	c.onTick = rewind.Name(w, "tick", func(_ donburi.World, t components.Tick) { g.note("%v ticks by %v", t.Owner, t.Delta) })
	c.hear = rewind.Name(w, "hear", func(s shout) { g.note("a shout of %d, by one that is there: %v", s.Loud, s.By != nil && s.By.Valid()) })
	c.progress = rewind.Name(w, "progress", func(t float64) { g.note("a Func at %v", t) })
	c.mix = rewind.Name(w, "mix", func(a, b span, t float64) span { return [...]span{a, {a.from, b.to}, b}[int(min(max(t, 0), 1)*2)] })
	c.states = rewind.Name(w, "states", wholeStates(100*ms))
	c.rules = rewind.Name(w, "rules", []components.Transition{
		{To: "swing", Request: "x"},
		{From: []string{"sway"}, To: "idle", When: rewind.Name(w, "when", func(donburi.World, donburi.Entity) bool { return g.Passive || dice{g.director().Dice}.oneIn(9) })},
	})
}

// keep adds a handle to a list, and forgets the oldest of many.
func keep[T any](list *[]T, handle T) T {
	*list = append(slices.Clone((*list)[max(len(*list)-7, 0):]), handle)
	return handle
}

func (g *Whole) move(d dice) {
	w, dir := g.World, g.director()
	dir.Pawns = slices.DeleteFunc(dir.Pawns, func(e *donburi.Entry) bool { return !e.Valid() || !e.HasComponent(pawnType) })
	if len(dir.Pawns) == 0 || len(dir.Pawns) < 6 && d.oneIn(10) {
		dir.Pawns = append(dir.Pawns, w.Entry(w.Create(pawnType, transform.Transform)))
		dir.Graves = append(dir.Graves, pawnType.Get(dir.Pawns[len(dir.Pawns)-1]))
	}
	entry := pick(d, dir.Pawns...)
	pick(d, g.movePawn, g.movePawn, g.moveClock, g.moveTimer, g.moveTimer, g.moveTable, g.moveTable, g.moveTween, g.moveTween, g.moveListener)(d, dir, entry)
}

// place returns a clock and a phase. It is never Wall, whose times differ from one world to the next.
func (g *Whole) place(d dice, dir *director) (components.ClockID, components.Phase) {
	id := pick(d, components.Scaled, components.Scaled, components.Unscaled)
	if d.oneIn(3) {
		amongLatest(d, dir.Clocks, func(c *components.Clock) { id = c.ID() })
	}
	return id, d.phase()
}

func (g *Whole) movePawn(d dice, dir *director, entry *donburi.Entry) {
	w, p, other := g.World, pawnType.Get(entry), pick(d, dir.Pawns...)
	id, _ := g.place(d, dir)
	on := systems.Clock(w, pick(d, id, id, components.Wall))
	pick(d,
		func() { systems.Despawn(w, entry.Entity()) },
		func() { p.Rival, p.Trail = pawnType.Get(other), append(slices.Clone(p.Trail), float32(p.x)) },
		func() { p.Scores = map[string]*int{"own": new(int), "rival's": &pawnType.Get(other).Cells[1]} },
		func() { p.Cooldown.Length = d.duration(); g.note("Try gives %v", p.Cooldown.Try(on)) },
		func() { g.note("Repeat gives %v", p.Cooldown.Repeat(systems.Clock(w, id))) },
		func() { p.Watch.Start(on) },
		func() { pick(d, p.Watch.Pause, p.Watch.Resume)() },
		func() { dir.Copy, dir.CopyOf = *p, entry },
		func() { pick(d, dir.Copy.Timer.Restart, dir.Copy.Anim.Pause, dir.Copy.Tween.Pause)() },
		func() {
			if dir.CopyOf == entry {
				*p = dir.Copy
			}
		},
		func() {
			if entry.HasComponent(marked) {
				entry.RemoveComponent(marked)
			} else {
				entry.AddComponent(marked)
			}
		},
		func() { events.Emit(w, d.group(), shout{entry, d.below(9)}) },
		func() { shouted.Publish(w, shout{entry, d.below(9)}) },
	)()
}

func (g *Whole) moveClock(d dice, dir *director, entry *donburi.Entry) {
	id, _ := g.place(d, dir)
	c := systems.Clock(g.World, id)
	if id == components.Unscaled || d.oneIn(4) {
		c = keep(&dir.Clocks, systems.NewClock(g.World, id).Named(d.group()))
	}
	pick(d,
		func() { c.SetScale(pick(d, 1, 0.3, 2)) },
		func() {
			keep(&dir.Scalings, c.ScaleFor(pick(d, 0, 0.5, 1.7), d.duration()/4).InSlot(pick(d, "", "frost")))
		},
		func() { amongLatest(d, dir.Scalings, (*components.Scaling).Stop) },
		c.Resume, c.Resume,
		func() {
			if c.ID() != components.Scaled {
				pick(d, c.Pause, c.Stop, func() { c.OwnedBy(entry.Entity()) })()
			}
		},
	)()
}

func (g *Whole) moveTimer(d dice, dir *director, entry *donburi.Entry) {
	t := components.TimerData{
		Delay: pick(d, 0, d.duration()), Interval: pick(d, 0, d.duration()), Times: pick(d, 0, 3), OnFire: g.calls.onFire, Data: d.below(9),
		Owner: entry.Entity(), Immediate: d.oneIn(7), Manual: d.oneIn(7), Keep: d.oneIn(3), Merge: d.oneIn(3), Despawn: d.oneIn(15),
	}
	if t.Clock, t.Phase = g.place(d, dir); t.Clock == components.Scaled && d.oneIn(3) {
		t.Key = d.group()
	} else if d.oneIn(9) {
		t.Clock, t.Phase = components.Wall, components.Update
	}
	steer := func(t *components.TimerData) {
		pick(d, t.Start, t.Restart, t.Reset, t.Stop, t.Pause, t.Resume, t.Complete, func() { t.SetRemaining(50 * ms) }, func() { t.OnClock(components.Unscaled) })()
	}
	pick(d,
		func() { keep(&dir.Timers, systems.StartTimer(g.World, t)) },
		func() { keep(&dir.Timers, systems.After(g.World, d.duration(), g.calls.plain)) },
		func() { *keep(&dir.Timers, &pawnType.Get(entry).Timer) = t },
		func() { amongLatest(d, dir.Timers, steer) },
		func() { amongLatest(d, dir.Timers, steer) },
		func() {
			g.note("paused %d", pick(d, systems.PauseTimers, systems.ResumeTimers, systems.ResumeTimers)(g.World, systems.All))
		},
	)()
}

func (g *Whole) moveTable(d dice, dir *director, entry *donburi.Entry) {
	if s := &pawnType.Get(entry).Anim; s.States == nil || d.oneIn(12) {
		*keep(&dir.Tables, s) = components.StateEventsData{States: g.calls.states, Transitions: pick(d, nil, g.calls.rules), OnEvent: g.calls.onEvent}
		s.Clock, s.Phase = g.place(d, dir)
	}
	amongLatest(d, dir.Tables, func(s *components.StateEventsData) {
		state := pick(d, "idle", "swing", "sway")
		if !s.Has(state) {
			return
		}
		pick(d, s.Restart, s.Pause, s.Resume, s.Resume,
			func() { s.Play(state) },
			func() { s.Play(state) },
			func() { s.Seek(pick(d, 0, 0.3, 1)) },
			func() { s.SetSpeed(pick(d, 1, -1, 0.3, 2, 0)) },
			func() { s.Request(d.group(), d.duration()) },
			func() { s.Sync(state, pick(d, 0.1, 0.6, 1.2)) },
			func() { s.States = wholeStates(d.duration()) },
			func() { keep(&dir.Hooks, s.On(state, pick(d, 0, 0.4, 1), g.calls.plain)) },
			func() { amongLatest(d, dir.Hooks, (*components.FrameCallback).Stop) },
		)()
	})
}

func (g *Whole) step(d dice, p *pawn, depth int) tween.Step {
	if length := d.duration(); depth == 0 || d.oneIn(2) {
		return pick(d,
			tween.To(&p.x, 9, length), tween.By(&p.x, 1, length).Ease(ease.OutQuad), tween.FromTo(&p.Cells[1], 3, 90, length),
			tween.To(g.Outside, 5, length), tween.Color(&p.Tint, color.RGBA{R: 200, A: 255}, length), tween.Shake(&p.Offset, 2, length),
			tween.With(&p.Span, span{1, 2}, length, g.calls.mix), tween.Func(length, g.calls.progress), tween.Call(g.calls.plain), tween.Wait(length),
			tween.Degrees(&p.x, 350, length), tween.Emit("y", shout{Loud: 1}),
		)
	}
	a, b := g.step(d, p, depth-1), g.step(d, p, depth-1)
	return pick(d, tween.Seq(a, b, a), tween.All(a, b), tween.Stagger(20*ms, a, b), a.Yoyo(), a.Repeat(3), tween.By(&p.x, 2, 20*ms).Repeat(9).Accumulate(),
		tween.Seq(a, tween.Wait(50*ms)).Repeat(components.Forever))
}

func (g *Whole) moveTween(d dice, dir *director, entry *donburi.Entry) {
	p := pawnType.Get(entry)
	t := components.TweenData{Step: g.step(d, p, 2), Owner: entry.Entity(), Slot: pick(d, "", "move"), OnEnd: g.calls.onEnd}
	t.Clock, t.Phase = g.place(d, dir)
	steer := func(t *components.TweenData) {
		pick(d, t.Pause, t.Resume, t.Resume, t.Restart, t.Reverse, t.Stop, t.Complete, func() { t.Seek(70 * ms) }, func() { t.SetSpeed(pick(d, 0.3, 2)) },
			func() { t.OnClock(components.Unscaled) })()
	}
	pick(d,
		func() { keep(&dir.Tweens, systems.StartTween(g.World, t)) },
		func() { *keep(&dir.Tweens, &p.Tween) = t },
		func() { amongLatest(d, dir.Tweens, steer) },
		func() { amongLatest(d, dir.Tweens, steer) },
	)()
}

func (g *Whole) moveListener(d dice, dir *director, entry *donburi.Entry) {
	w, e := g.World, entry.Entity()
	l := components.ListenerData{OnUpdate: g.calls.onTick, OnLateUpdate: g.calls.onTick, Order: d.below(3), Owner: e}
	l.Clock, _ = g.place(d, dir)
	add := func(handle stopper) { keep(&dir.Stoppers, handle) }
	pick(d,
		func() { add(systems.AddListener(w, l)) },
		func() { pawnType.Get(entry).Listener = l },
		func() { add(systems.OnFixedUpdate(w, g.calls.delta).OwnedBy(e)) },
		func() { add(systems.OnDestroy(w, e, g.calls.plain)) },
		func() { add(events.On(w, d.group(), g.calls.hear).OwnedBy(e).WithOrder(d.below(3) - 1)) },
		func() { add(events.Listen(w, shouted, g.calls.hear).OwnedBy(e).Once()) },
		func() { amongLatest(d, dir.Stoppers, stopper.Stop) },
		func() { amongLatest(d, dir.Stoppers, stopper.Stop) },
	)()
}

// tell notes what the getters show.
func (g *Whole) tell() {
	dir := g.director()
	for entry := range pawnType.Iter(g.World) {
		p := pawnType.Get(entry)
		g.note("%v: %v %v %v %v %v, %v left, %v counted; %v", entry.Entity(), p.x, p.Cells, p.Tint, p.Offset, p.Span, p.Cooldown.Left(), p.Watch.Elapsed(), *g.Outside)
	}
	for _, t := range dir.Timers {
		g.note("a timer: %v left, %d fired, %v %v %v %v", t.Remaining(), t.Fired(), t.Running(), t.Paused(), t.Completed(), t.JustFired())
	}
	for _, s := range dir.Tables {
		g.note("a table: %s at %v of lap %d, after %v, %v %v", s.State(), s.Position(), s.Lap(), s.TimeInState(), s.Finished(), s.InWindow("hit"))
	}
	for _, t := range dir.Tweens {
		g.note("a tween: %v %v", t.Progress(), t.Done())
	}
	for _, c := range dir.Clocks {
		g.note("a clock: %v %v %v", c.Now(), c.Delta(), c.Paused())
	}
	for _, s := range dir.Scalings {
		g.note("a scaling: %v", s.Remaining())
	}
}
