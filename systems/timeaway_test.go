package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
)

// factory is a chain of timers. The first makes a good in each period, and each other turns one good
// of the timer before it into one of its own, if there is one.
type factory struct {
	intervals []time.Duration
	stock     []int
	periods   []int
	calls     int
}

func newFactory(intervals ...time.Duration) *factory {
	return &factory{intervals: intervals, stock: make([]int, len(intervals)), periods: make([]int, len(intervals))}
}

func (f *factory) start(g *rig.Game, clock components.ClockID, phase components.Phase) {
	for i, interval := range f.intervals {
		systems.ContinueTimer(g.W, timerData{
			Key: fmt.Sprint(i), Interval: interval, Clock: clock, Phase: phase, Quiet: true,
			OnFire: func(_ world, firing components.Firing) { f.work(i, firing.Count) },
		})
	}
}

func (f *factory) work(stage, periods int) {
	f.calls++
	f.periods[stage] += periods
	made := periods
	if stage > 0 {
		made = min(made, f.stock[stage-1])
		f.stock[stage-1] -= made
	}
	f.stock[stage] += made
}

// away saves the factory as soon as it has started, and loads it some time later.
func (f *factory) away(t *testing.T, d time.Duration) *factory {
	g := launch(t, rig.Epoch)
	f.start(g, components.Wall, components.Update)
	g = relaunch(t, g, d)
	f.start(g, components.Wall, components.Update)
	g.Frame(0)
	return f
}

// play runs the factory in frames of a length, the last of which may be shorter.
func (f *factory) play(t *testing.T, d, frame time.Duration, clock components.ClockID, phase components.Phase) *factory {
	g := rig.New(t)
	f.start(g, clock, phase)
	for ; d > 0; d -= frame {
		g.Frame(min(d, frame))
	}
	return f
}

func TestProducerAndConsumerAfterTimeAway(t *testing.T) {
	for away, traps := range map[time.Duration]int{8*time.Hour + sec: 14_400, 2001 * sec: 1000} {
		rig.Equal(t, fmt.Sprint("the traps after ", away), newFactory(sec, 2*sec).away(t, away).stock[1], traps)
	}
}

func TestTimeAwayGivesExactlyWhatPlayGives(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		intervals := make([]time.Duration, 10)
		for i := range intervals { // round ones make ties
			intervals[i] = sec + time.Duration(random.IntN(12))*[]time.Duration{sec, 500 * ms, 377 * ms}[seed%3]
		}
		length := []time.Duration{8 * time.Hour, day}[seed/5]
		want := fmt.Sprint(newFactory(intervals...).play(t, length, time.Minute, components.Wall, components.Update).stock)
		rig.Equal(t, "the stock after time away", fmt.Sprint(newFactory(intervals...).away(t, length).stock), want)
		for _, phase := range []components.Phase{components.Update, components.FixedUpdate} {
			long := newFactory(intervals...).play(t, length, length, components.Scaled, phase)
			rig.Equal(t, "the stock after one long frame", fmt.Sprint(long.stock), want)
		}
	}
}

func TestLumpEndsBeforeAnyOtherDeadline(t *testing.T) {
	g, periods, calls := rig.New(t), 0, 0
	systems.StartTimer(g.W, timerData{Interval: sec, OnFire: func(_ world, f components.Firing) {
		periods += f.Count
		calls++
	}})
	systems.After(g.W, 5000*sec, func() { g.Log("%d", periods) })
	systems.Go(g.W, func(co *components.Co) {
		co.Wait(7000*sec + ms)
		g.Log("%d", periods)
	})
	g.Frame(day)
	g.Want("4999 7000")
	rig.Equal(t, "the count of calls", calls, 1002)
	rig.Equal(t, "the count of periods", periods, 86_400)
}

func TestYearAwayWithAThousandTimersIsBoundedAndLosesNoPeriod(t *testing.T) {
	rig.SoakOnly(t, "it makes two million calls")
	const year = 365 * day
	intervals := make([]time.Duration, 1000)
	for i := range intervals {
		intervals[i] = sec + time.Duration(i)*7*ms
	}
	f := newFactory(intervals...).away(t, year)
	for i, interval := range intervals {
		rig.Equal(t, "the count of periods", f.periods[i], int(year/interval))
	}
	singles := 999 * len(intervals)
	t.Logf("%d calls, of which %d are lumps", f.calls, f.calls-singles)
	if lumps := f.calls - singles; lumps > 1_010_000 {
		t.Errorf("there were %d lumps, want a million at most", lumps)
	}
}

func TestTotalsAfterAYearAreWithinATenthOfAPercent(t *testing.T) {
	const year = 365 * day
	traps := newFactory(sec, 2*sec, 3*sec).away(t, year).stock[2]
	if want := float64(year / (3 * sec)); math.Abs(float64(traps)-want) > want/1000 {
		t.Errorf("there are %d goods, want %.0f", traps, want)
	}
}

func TestTinyIntervalsThatTakeTurnsLumpByTheMillisecond(t *testing.T) {
	f := newFactory(1, 2).play(t, 100*ms, 100*ms, components.Scaled, components.Update)
	rig.Equal(t, "the periods", fmt.Sprint(f.periods), "[100000000 50000000]")
	if f.calls > 2*(1000+100) {
		t.Errorf("there were %d calls, want 1,000 and one a millisecond for each timer", f.calls)
	}
}
