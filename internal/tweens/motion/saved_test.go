package motion_test

import (
	"fmt"
	"image/color"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/toki/toki/components/ease"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
	dmath "github.com/yohamta/donburi/features/math"
	"pgregory.net/rapid"
)

type (
	level int8
	meter float32
)

// scene has a variable of each sort.
type scene struct {
	X     float64
	Level level
	Meter meter
	Count uint64
	Place dmath.Vec2
	Tint  color.RGBA
	Thing any
}

// stage is a tween with its variables, and what it has called.
type stage struct {
	player
	scene
	state *motion.State
}

func mixThings(a, b any, t float64) any { return fmt.Sprintf("%.8v %v %.3f", a, b, t) }

func (g *stage) draw(t *rapid.T, depth int) tween.Step {
	d := rig.OneOf[time.Duration](t, "length", 7, 20, 31, 0)
	if depth == 0 {
		return rig.OneOf(t, "step",
			tween.To(&g.X, 9, d), tween.By(&g.X, 0.1, d), tween.FromTo(&g.Meter, 2, 3, d), tween.By(&g.Level, -50, d),
			tween.By(&g.Count, 1<<60+1, d), tween.Vec(&g.Place, dmath.Vec2{X: 4, Y: 5}, d), tween.Shake(&g.Place, 3, d),
			tween.Color(&g.Tint, color.RGBA{R: 9, A: 200}, d), tween.With(&g.Thing, any(3), d, mixThings), tween.Wait(d),
			tween.Func(d, func(share float64) { g.log = append(g.log, fmt.Sprint(share)) }), g.note("a"), tween.Emit("b", level(2)),
			tween.Degrees(&g.X, 350, d), tween.Radians(&g.X, -3, d),
		)
	}
	a := g.draw(t, depth-1)
	switch rig.OneOf(t, "group", "Seq", "Stagger", "Repeat", "Yoyo", "Ease", "Accumulate", "Forever", "Seq") {
	case "Seq":
		return tween.Seq(a, g.draw(t, depth-1))
	case "Stagger":
		return tween.Stagger(d, a, g.draw(t, depth-1))
	case "Repeat":
		return a.Repeat(rig.OneOf(t, "times", 2, 3, 1))
	case "Accumulate":
		if sum, err := motion.Step(a.Repeat(4)).Accumulate(); err == nil {
			return tween.Step(sum)
		}
	case "Yoyo":
		return a.Yoyo()
	case "Ease":
		return a.Ease(ease.OutBack)
	}
	return tween.Seq(a, tween.Wait(5)).Repeat(motion.Forever)
}

// drawCommand leaves jumps and overdue happenings unfinished, so that saves fall between any two happenings.
func drawCommand(t *rapid.T) func(g *stage) {
	d := time.Duration(rapid.IntRange(0, 45).Draw(t, "time"))
	speed := rig.OneOf(t, "speed", 0.3, 1, 2.5, 0, math.Pi)
	frame := func(g *stage) {
		g.land(g.state)
		g.frame(g.now + d)
	}
	one := func(g *stage) {
		if due := g.state.Due(); due != ticks.Never {
			g.now = max(g.now, due)
			g.take(g.state)
		}
	}
	return rig.OneOf(t, "command", frame, one, frame, one, one,
		func(g *stage) { g.state.Reverse(g.now) },
		func(g *stage) { g.state.Seek(g.now, d*2) },
		func(g *stage) { g.state.SetSpeed(g.now, speed) },
		func(g *stage) { g.state.Pause(g.now) },
		func(g *stage) { g.state.Resume(g.now) },
		func(g *stage) { g.state.Restart(g.now) },
		func(g *stage) { g.state.Complete(g.now) },
		func(g *stage) { g.state.Stop(g.now) },
		func(g *stage) {
			for _, track := range g.state.Held() {
				g.state.GiveUp(track, g.now)
				break
			}
		},
	)
}

// rebuild takes a step apart and builds it again. edit may change each part.
func rebuild(step motion.Step, edit func(*motion.Part)) (_ motion.Step, err error) {
	part := step.Describe()
	for i := range part.Steps {
		if part.Steps[i], err = rebuild(part.Steps[i], edit); err != nil {
			return motion.Step{}, err
		}
	}
	edit(&part)
	return motion.Build(part)
}

func spell(step motion.Step) string {
	part := step.Describe()
	text := ""
	for _, each := range part.Steps {
		text += spell(each)
	}
	for _, value := range part.Values {
		text += fmt.Sprintf("%T ", value)
	}
	variable := fmt.Sprintf("%T %p", part.Variable, part.Variable)
	part.Steps, part.Variable = nil, nil
	return fmt.Sprintf("(%s %v %s)", variable, part, text)
}

func drawPlayed(t *rapid.T) (*stage, motion.Step) {
	g := &stage{scene: scene{X: 1, Level: 100, Count: 5}}
	step := g.draw(t, rig.OneOf(t, "depth", 3, 4, 2, 1, 0))
	g.state = g.start(step)
	for range rapid.IntRange(0, 15).Draw(t, "commands") {
		drawCommand(t)(g)
	}
	return g, motion.Step(step)
}

func TestALoadedTweenOfBuiltStepsHasTheSameFuture(t *testing.T) {
	rig.Property(t, "1000", func(t *rapid.T) {
		g, step := drawPlayed(t)
		saved, then, now := g.state.Save(g.now), g.scene, g.now
		var commands []func(*stage)
		for range 15 {
			commands = append(commands, drawCommand(t))
		}
		future := func() (story []string) {
			g.log, g.holders = nil, nil
			for _, command := range commands {
				command(g)
				story = append(story, fmt.Sprint(g.scene, g.notes(), g.state.Due(), g.state.Position(g.now), g.state.Save(g.now)))
			}
			return story
		}
		want := future()

		built, err := rebuild(step, func(*motion.Part) {})
		if err != nil {
			t.Fatal(err)
		}
		rig.Equal(t, "the built step", spell(built), spell(step))
		g.scene, g.now = then, now
		if err := g.state.Load(built, saved, now); err != nil {
			t.Fatal(err)
		}
		rig.Equal(t, "the variables after Load", g.scene, then)
		if again := g.state.Save(now); !reflect.DeepEqual(again, saved) {
			t.Fatalf("saved %+v, and then %+v", saved, again)
		}
		for i, got := range future() {
			rig.Equal(t, fmt.Sprint("after command ", i), got, want[i])
		}
	})
}

// damage sets one value somewhere in v to another.
func damage(t *rapid.T, v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[motion.Step]() {
			v.SetZero()
		} else {
			damage(t, v.Field(rapid.IntRange(0, v.NumField()-1).Draw(t, "field")))
		}
	case reflect.Slice:
		if i := rapid.IntRange(0, v.Len()).Draw(t, "index"); i < v.Len() {
			damage(t, v.Index(i))
		} else {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		}
	case reflect.Bool:
		v.SetBool(!v.Bool())
	case reflect.Int64:
		v.SetInt(rig.OneOf(t, "number", -1, 0, 1, 2, v.Int()+7, 1<<50, math.MaxInt64, math.MaxInt64-1, math.MinInt64))
	case reflect.Float64:
		v.SetFloat(rig.OneOf(t, "float", -1, math.NaN(), 1e-300, 1e300))
	case reflect.String:
		v.SetString(rig.OneOf(t, "word", "", "before", "inside", "after", "complete", "restart", "rewind", "seek", "seek back", "stop",
			"to", "fromto", "with", "group", "call", "wait", "shake"))
	case reflect.Interface:
		others := []any{nil, 1.5, level(1), "x", (*float64)(nil), new(string), new(float64), (func())(nil), mixThings, dmath.Vec2{}}
		v.Set(reflect.ValueOf(&others[rapid.IntRange(0, len(others)-1).Draw(t, "value")]).Elem())
	}
}

// playOn gives commands as the driver would, which skips the laps of a runaway.
func (g *stage) playOn(t *rapid.T) {
	for range 6 {
		for n := 0; g.state.Due() <= g.now && g.state.Due() < ticks.Never; n++ {
			g.state.Skip(g.now)
			g.take(g.state)
			if n > 100_000 {
				t.Fatal("the tween runs away")
			}
		}
		g.state.Write(g.now)
		g.state.Glide()
		g.state.Asked = motion.Asked{}
		rig.OneOf(t, "command", g.state.Reverse, g.state.Complete, g.state.Restart, g.state.Stop, g.state.Resume)(g.now)
		g.now += 9
	}
}

func TestDamagedProgressIsRefusedOrPlays(t *testing.T) {
	rig.Property(t, "2000", func(t *rapid.T) {
		g, step := drawPlayed(t)
		before, saved := g.state.Save(g.now), g.state.Save(g.now)
		for range rapid.IntRange(1, 3).Draw(t, "faults") {
			damage(t, reflect.ValueOf(&saved).Elem())
		}
		if err := g.state.Load(step, saved, g.now); err == nil {
			g.playOn(t)
		} else if !reflect.DeepEqual(g.state.Save(g.now), before) {
			t.Fatalf("the tween changed, after the error %q", err)
		}
	})
}

func TestADamagedPartIsRefusedOrPlays(t *testing.T) {
	rig.Property(t, "2000", func(t *rapid.T) {
		g := new(stage)
		step, err := rebuild(motion.Step(g.draw(t, rig.OneOf(t, "depth", 0, 1, 2))), func(part *motion.Part) {
			if rapid.Bool().Draw(t, "damaged") {
				damage(t, reflect.ValueOf(part).Elem())
			}
		})
		if err == nil {
			g.state = g.start(tween.Step(step))
			g.playOn(t)
		}
	})
}

func TestBuildRefusesAStepThatDoublesItself(t *testing.T) {
	step, doublings := motion.Call(func() {}), 0
	for err := error(nil); err == nil && doublings < 30; doublings++ {
		step, err = motion.Build(motion.Part{Verb: "group", Laps: 1, Steps: []motion.Step{step, step}, Offsets: []time.Duration{0, 0}})
	}
	rig.Equal(t, "doublings", doublings, 23)
}

func TestAFreshStepTakesANamedNumberFromABuiltOne(t *testing.T) {
	var p player
	var n level
	built, err := motion.Build(motion.To(&n, 100, 100).Describe())
	rig.Equal(t, "the error", err, nil)
	p.start(tween.Step(built))
	p.frame(50)
	p.start(tween.By(&n, -10, 10))
	p.frame(100)
	rig.Equal(t, "the number", n, 40)
}
