package rewind_test

import (
	"testing"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"
)

func TestAHistoryIsTheLastRecords(t *testing.T) {
	rig.Property(t, "100", func(t *rapid.T) {
		w, size := donburi.NewWorld(), rapid.IntRange(1, 5).Draw(t, "size")
		health, history := Health.Get(spawn(w, 0)), rewind.NewHistory(w, size)
		var records []int
		now := 0
		t.Repeat(map[string]func(*rapid.T){
			"record": func(t *rapid.T) {
				now++
				health.Points = now
				rig.Must(t, history.Record())
				records = append(records, now)
				records = records[max(0, len(records)-size):]
			},
			"back": func(t *rapid.T) {
				n := rapid.IntRange(-1, size).Draw(t, "n")
				health.Points = -1
				if n < 0 || n >= len(records) {
					rig.WantError(t, history.Back(n), "cannot go back")
					rig.Equal(t, "the points", health.Points, -1)
					return
				}
				rig.Must(t, history.Back(n))
				records = records[:len(records)-n]
				rig.Equal(t, "the points", health.Points, records[len(records)-1])
			},
			"": func(t *rapid.T) { rig.Equal(t, "the length", history.Len(), len(records)) },
		})
	})
}

func TestAWarmHistoryDoesNotAllocate(t *testing.T) {
	w := donburi.NewWorld()
	w.CreateMany(100, Health, Sprite, Enemy)
	Hurt.Subscribe(w, func(donburi.World, Damage) {})
	history := rewind.NewHistory(w, 4)
	for range 4 {
		rig.Must(t, history.Record())
	}
	var err error
	rig.Equal(t, "allocations of Record", testing.AllocsPerRun(20, func() { err = history.Record() }), 0)
	rig.Must(t, err)
	rig.Equal(t, "allocations of Back", testing.AllocsPerRun(20, func() { err = history.Back(0) }), 0)
	rig.Must(t, err)
}
