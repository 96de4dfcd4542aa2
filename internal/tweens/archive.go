package tweens

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/tweens/motion"
	"github.com/yohamta/donburi"
)

// SavedStep is a step in a saved world. Part has what the other fields have not.
type SavedStep struct {
	Part     motion.Part
	Variable document.Place
	Orphan   document.Value // the variable instead, in a tween whose owner is gone; that may have been in the owner
	Values   []document.Value
	Steps    []*SavedStep
}

// SavedTween is a tween's state in a saved world.
type SavedTween struct {
	Step     *SavedStep
	Progress motion.Saved
	Starts   []document.Value // those of Progress

	Playing, Completed bool
	Moving             int32 // from 1, its turn among those that write their values

	// The settings as they were at its start.
	Tag, Slot string
	OnEnd     func(donburi.World, components.TweenEnd)
	Quiet     bool
}

type loadedTween = lifecycle.Loaded[components.TweenData, motion.State, SavedTween]

// Steps is the steps of one save or load. One that is used twice is saved once.
type Steps struct {
	saved  map[motion.Step]*SavedStep
	loaded map[*SavedStep]motion.Step
}

// ConvertSteps has a codec save and load steps. claim is told of the memory that playing one will take.
func ConvertSteps(c *document.Codec, claim func(n int, size uintptr) error) *Steps {
	const rowSize = 128
	s := &Steps{map[motion.Step]*SavedStep{}, map[*SavedStep]motion.Step{}}
	document.Convert(c,
		func(step *tween.Step) (*SavedStep, error) { return s.save(motion.Step(*step), false), nil },
		func(saved **SavedStep) (tween.Step, error) {
			step, err := s.load(*saved, 0)
			return tween.Step(step), cmp.Or(err, claim(step.Rows(), rowSize))
		})
	return s
}

func convertAll[From, To any](all []From, convert func(From) To) (converted []To) {
	for _, each := range all {
		converted = append(converted, convert(each))
	}
	return converted
}

func asValue(v any) document.Value { return v }
func asAny(v document.Value) any   { return v }

func (s *Steps) save(step motion.Step, orphan bool) *SavedStep {
	if s.saved[step] == nil && step != (motion.Step{}) {
		part := step.Describe()
		saved := &SavedStep{Variable: part.Variable, Values: convertAll(part.Values, asValue)}
		if orphan {
			saved.Variable, saved.Orphan = nil, part.Variable
		}
		for _, inner := range part.Steps {
			saved.Steps = append(saved.Steps, s.save(inner, orphan))
		}
		part.Variable, part.Values, part.Steps = nil, nil, nil
		saved.Part, s.saved[step] = part, saved
	}
	return s.saved[step]
}

func (s *Steps) load(saved *SavedStep, depth int) (motion.Step, error) {
	const deepest = 100_000
	if step, known := s.loaded[saved]; known || saved == nil {
		return step, nil
	}
	if depth > deepest {
		return motion.Step{}, errors.New("a tween's step holds itself")
	}
	part := saved.Part
	part.Variable, part.Values, part.Steps = saved.Variable, convertAll(saved.Values, asAny), nil
	if saved.Orphan != nil {
		part.Variable = saved.Orphan
	}
	for _, inner := range saved.Steps {
		step, err := s.load(inner, depth+1)
		if err != nil {
			return step, err
		}
		part.Steps = append(part.Steps, step)
	}
	step, err := motion.Build(part)
	s.loaded[saved] = step
	return step, err
}

// Archive adds tweens to a save or a load.
func (all *Tweens) Archive(a *lifecycle.Archive, steps *Steps) {
	turns := map[*driver]int32{}
	for _, m := range all.moving {
		for _, entry := range m.list {
			if entry.Tween != nil {
				turns[entry.Tween] = int32(len(turns) + 1)
			}
		}
	}
	save := func(s *motion.State, it *Item, now time.Duration) (SavedTween, error) {
		orphan := it != nil && it.Ended && it.Owner != donburi.Null && (all.CheckEntity(it.Owner) != nil || !all.Game.Valid(it.Owner))
		saved := SavedTween{Step: steps.save(s.Step(), orphan), Progress: s.Save(now)}
		saved.Starts, saved.Progress.Starts = convertAll(saved.Progress.Starts, asValue), nil
		if it != nil {
			t := it.Driver().(*driver)
			if saved.Playing, saved.Completed, saved.Moving = t.playing, t.completed, turns[t]; t.playing {
				saved.Tag, saved.Slot, saved.OnEnd, saved.Quiet = t.notes.tag, t.notes.slot, t.notes.onEnd, t.notes.quiet
			}
		}
		return saved, nil
	}
	load := func(saved *SavedTween, _ bool, now time.Duration) (s motion.State, err error) {
		step, err := steps.load(saved.Step, 0)
		if saved.Progress.Starts = convertAll(saved.Starts, asAny); err == nil {
			err = s.Load(step, saved.Progress, now)
		}
		return s, err
	}
	lifecycle.AddKind(a, all.Set, lifecycle.Saver[components.TweenData, motion.State, SavedTween]{
		Name: "tweens", Save: save, Load: load, Resume: all.resume,
	})
}

func (all *Tweens) resume(loaded []loadedTween) {
	all.slots, all.holders, all.moving = map[tweenSlot]*driver{}, map[tweenVariable]tweenHolder{}, [clock.Phases]movingTweens{}
	slices.SortStableFunc(loaded, func(a, b loadedTween) int { return cmp.Compare(a.Saved.Moving, b.Saved.Moving) })
	for _, l := range loaded {
		t, saved := l.Driver().(*driver), l.Saved
		t.playing, t.completed = saved.Playing && !t.Ended, saved.Completed
		if !t.playing {
			continue
		}
		t.notes = tweenNotes{saved.Tag, saved.Slot, saved.OnEnd, saved.Quiet}
		if slot, ok := t.slot(); ok {
			all.slots[slot] = t
		}
		for _, track := range t.State.Held() {
			all.holders[t.variable(track)] = tweenHolder{t, track}
		}
		t.carryOn(t.Schedule)
	}
}
