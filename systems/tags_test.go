package systems_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

// crowdOfTags returns a world with many timers, each with its number as Tag and Key.
func crowdOfTags() (donburi.World, []*components.TimerData) {
	w, timers := donburi.NewWorld(), make([]*components.TimerData, 1100)
	for i := range timers {
		timers[i] = systems.StartTimer(w, components.TimerData{Delay: time.Hour, Tag: strconv.Itoa(i), Key: strconv.Itoa(i)})
	}
	return w, timers
}

func askForTags(w donburi.World, calls int) {
	for range calls {
		systems.PauseTimers(w, "nobody's")
	}
}

func wantPausedByTag(t *testing.T, w donburi.World, tag string, want int) {
	t.Helper()
	if got := systems.PauseTimers(w, tag); got != want {
		t.Errorf("PauseTimers(%q) = %d, want %d", tag, got, want)
	}
}

func TestAnAssignedTagIsFoundAtOnceAfterManyCalls(t *testing.T) {
	w, timers := crowdOfTags()
	askForTags(w, 100)
	timers[0].Tag = "late"
	wantPausedByTag(t, w, "late", 1)
}

func TestManyCallsByTagFollowTheWorld(t *testing.T) {
	w, timers := crowdOfTags()
	removed, stripped := w.Entry(w.Create(components.Timer)), w.Entry(w.Create(components.Timer, components.Listener))
	components.Timer.SetValue(removed, components.TimerData{Delay: time.Hour, Tag: "gone"})
	components.Timer.SetValue(stripped, components.TimerData{Delay: time.Hour, Tag: "gone"})
	askForTags(w, 100)

	wantPausedByTag(t, w, "7", 1)
	wantPausedByTag(t, w, "7", 0)
	timers[8].Tag = "other"
	wantPausedByTag(t, w, "8", 0)
	removed.Remove()
	stripped.RemoveComponent(components.Timer)
	systems.After(w, time.Hour, nil).Tag = "9"
	components.Timer.SetValue(w.Entry(w.Create(components.Timer)), components.TimerData{Delay: time.Hour, Tag: "9"})
	wantPausedByTag(t, w, "gone", 0)
	wantPausedByTag(t, w, "9", 3)
	wantPausedByTag(t, w, "", 0)
	wantPausedByTag(t, w, "other", 1)
}

func TestManyCallsByTagAcrossARestore(t *testing.T) {
	w, timers := crowdOfTags()
	checkpoint, err := rewind.Take(w)
	if err != nil {
		t.Fatal(err)
	}
	timers[3].Tag = "undone"
	askForTags(w, 100)
	if err := checkpoint.Restore(); err != nil {
		t.Fatal(err)
	}
	wantPausedByTag(t, w, "3", 1)
}

func TestManyCallsOfContinueTimersLeaveANewComponentItsProgress(t *testing.T) {
	before, _ := crowdOfTags()
	systems.AdvanceBy(before, time.Minute)
	data, err := systems.SaveTimers(before)
	if err != nil {
		t.Fatal(err)
	}
	w := donburi.NewWorld()
	if err := systems.LoadTimers(w, data); err != nil {
		t.Fatal(err)
	}
	for i := range 100 {
		if got := systems.ContinueTimers(w, strconv.Itoa(i)); got != 1 {
			t.Fatalf("%d timers with the tag %d were woken", got, i)
		}
	}
	entry := w.Entry(w.Create(components.Timer))
	components.Timer.SetValue(entry, components.TimerData{Delay: time.Hour, Key: "500", Tag: "500"})
	woken := systems.ContinueTimers(w, "500")
	if left := components.Timer.Get(entry).Remaining(); woken != 0 || left != 59*time.Minute {
		t.Errorf("%d were woken, and the component has %v left; want 0 and 59m", woken, left)
	}
}
