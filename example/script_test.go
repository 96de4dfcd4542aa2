package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
)

// life is one world of a scripted minute, and its events.
type life struct {
	*arena.Arena
	events []entry
}

func (l *life) named(name string) []entry {
	return slices.DeleteFunc(slices.Clone(l.events), func(e entry) bool { return e.Name != name })
}

func scripted(t *testing.T, tps int) (first, second *life) {
	t.Helper()
	var lives []*life
	err := playMinute(tps, func(a *arena.Arena) {
		l := &life{Arena: a}
		lives = append(lives, l)
		record(a, func(e entry) { l.events = append(l.events, e) })
	})
	if err != nil || len(lives) != 2 {
		t.Fatalf("the minute had %d worlds, and the error %v", len(lives), err)
	}
	return lives[0], lives[1]
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestTheScriptedMinute(t *testing.T) {
	first, second := scripted(t, 60)

	rest := first.events
	for _, name := range []string{
		arena.Footstep, arena.FightBegan, arena.WaveBegan, arena.Dashed, arena.ChestOpened, arena.MonsterSpawned,
		arena.MonsterHit, arena.MonsterDead, arena.CoinTaken, arena.WaveCleared, arena.TimeScaled, arena.Paused,
		arena.Resumed, arena.HeroHurt, arena.GameOver,
	} {
		i := slices.IndexFunc(rest, func(e entry) bool { return e.Name == name })
		if i < 0 {
			t.Fatalf("%s is missing, or out of order", name)
		}
		rest = rest[i:]
	}

	kills := len(first.named(arena.MonsterDead))
	equal(t, "the kills that the quest heard", first.Quest.Total, kills)
	equal(t, "the first quest's goal", first.named(arena.QuestDone)[0].Payload, any(8))
	equal(t, "gold", first.Purse.Gold, len(first.named(arena.CoinTaken)))
	if first.Purse.Gold < kills {
		t.Errorf("%d kills paid %d gold", kills, first.Purse.Gold)
	}

	slow := first.named(arena.TimeScaled)
	equal(t, "the length of bullet time", slow[1].at-slow[0].at, 3*time.Second)

	paused, resumed := first.named(arena.Paused)[0], first.named(arena.Resumed)[0]
	equal(t, "game time in the pause", resumed.at-paused.at, 0)
	equal(t, "the chest's time in the pause", paused.Payload.(arena.Status).Chest-resumed.Payload.(arena.Status).Chest, 2*time.Second)

	wounds := first.named(arena.HeroHurt)
	last := wounds[len(wounds)-1]
	equal(t, "hearts at the end", last.Payload, any(0))
	equal(t, "the length of the hero's fall", first.named(arena.GameOver)[0].at-last.at, 1270*time.Millisecond)

	left := systems.Inspect(first.World).Totals
	equal(t, "what is live in the first world", left.Timers+left.States+left.Coroutines+left.Listeners, 0)
	equal(t, "the second world's first wave", second.named(arena.WaveBegan)[0].Payload, any(1))
	equal(t, "chests opened in the second world", len(second.named(arena.ChestOpened)), 0)
	carried := second.named(arena.ChestCounting)[0].Payload.(time.Duration)
	if atPause := resumed.Payload.(arena.Status).Chest; carried >= atPause || carried < arena.ChestRefill-time.Minute {
		t.Errorf("the chest had %v left after the pause, and %v in the second world", atPause, carried)
	}
}

// The script decides once a frame, so its fights differ. The opening, the
// wave's start and its spawns are a chain of deadlines on one clock, and may not.
func TestDeadlinesComeAtTheSameTimesAtAnyFrameRate(t *testing.T) {
	times := func(tps int) string {
		first, _ := scripted(t, tps)
		at := []time.Duration{first.named(arena.FightBegan)[0].at}
		for _, e := range first.named(arena.MonsterSpawned)[:5] {
			at = append(at, e.at)
		}
		return fmt.Sprint(at)
	}
	const want = "[4.76s 5.76s 6.617142857s 7.474285714s 8.331428571s 9.188571428s]" // then 6/7 s apart
	for _, tps := range []int{24, 30, 60, 144, 1000} {
		equal(t, fmt.Sprint(tps, " frames a second"), times(tps), want)
	}
}
