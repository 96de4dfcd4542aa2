package anim

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/internal/clock"
)

var (
	savedStates = []State{
		{Name: "walk", Length: 200 * ms, Mode: Loop, Frames: []Frame{{Name: "step"}, {Name: "w", At: 0.25, Until: 0.75}, {Name: "step", At: 0.25}}},
		{Name: "swing", Length: 100 * ms, Next: "walk", Frames: []Frame{{Name: "w", Until: 1}, {Name: "w", At: 0.5, Until: 0.6}, {Name: "end", At: 1}}},
		{Name: "sway", Length: 77 * ms, Mode: PingPong, Laps: 5, Frames: []Frame{{Name: "step", At: 1.0 / 3}, {Name: "w", At: 0.5, Until: 1}}},
		{Name: "idle", Frames: []Frame{{Name: "w", Until: 0.5}}},
	}
	savedRules = []Rule{
		{From: []string{"walk", "swing"}, To: "swing", Request: "x", During: "w"},
		{To: "sway", Request: "y", KeepPosition: true},
		{From: []string{"sway"}, To: "idle", Request: "x", AtEnd: true},
	}
)

func (d *driver) callAny(r *rand.Rand) {
	state, t := savedStates[r.IntN(len(savedStates))].Name, d.moment()
	switch r.IntN(12) {
	case 0, 1:
		d.Play(state, t)
	case 2:
		d.Restart(t)
	case 3:
		d.Seek(float64(r.IntN(5))/4, t)
	case 4:
		d.Sync([]string{state, state, "unlisted"}[r.IntN(3)], float64(r.IntN(40))/8-1, t)
	case 5, 6:
		d.SetSpeed([]float64{1, -1, 0.3, 2, 0, -1.5, 1.0 / 7}[r.IntN(7)], t)
	case 7:
		d.Pause(t)
	case 8, 9:
		d.Resume(t)
	default:
		d.Request([]string{"x", "y"}[r.IntN(2)], time.Duration(r.IntN(4))*50*ms, t)
	}
}

// play takes random steps: calls, frames, and time that passes before the table's phase has run.
func (d *driver) play(r *rand.Rand, steps int) {
	for range steps {
		switch r.IntN(5) {
		case 0, 1:
			d.callAny(r)
		case 2:
			d.now += time.Duration(r.Int64N(int64(30 * ms)))
		default:
			d.run(d.now + []time.Duration{0, 25 * ms, 50 * ms, time.Duration(r.Int64N(int64(150 * ms)))}[r.IntN(4)])
		}
	}
}

func encoded(t *testing.T, d *driver) []byte {
	t.Helper()
	data, err := d.Save(d.now, d.now).Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// loadInto loads data at a time into a playhead that is being picked up.
func loadInto(d *driver, data []byte, now time.Duration) error {
	progress, err := Decode(data)
	if err != nil {
		return err
	}
	fitted, err := d.Table.Fit(progress)
	if err != nil {
		return err
	}
	d.now = now
	d.Waiting = true
	d.Load(fitted, clock.Moment{Now: now})
	d.Waiting = false
	return nil
}

func TestLoadedPlayheadGoesOnToTheNanosecond(t *testing.T) {
	for seed := range uint64(4000) {
		r := rand.New(rand.NewPCG(seed, 1))
		original, loaded := drive(t, savedStates, savedRules...), drive(t, savedStates, savedRules...)
		original.play(r, r.IntN(20))
		data := encoded(t, original)
		if err := loadInto(loaded, data, original.now); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, data)
		}
		original.log = nil
		for _, d := range []*driver{original, loaded} {
			d.play(rand.New(rand.NewPCG(seed, 2)), 12)
		}
		if !slices.Equal(loaded.log, original.log) || loaded.Position(loaded.now) != original.Position(original.now) ||
			loaded.TimeInState(loaded.now) != original.TimeInState(original.now) {
			t.Fatalf("seed %d: from %s\n got: %s\nwant: %s", seed, data, loaded.log, original.log)
		}
	}
}

func TestSaveFromInsideACallback(t *testing.T) {
	for seed := range uint64(1500) {
		r := rand.New(rand.NewPCG(seed, 3))
		original, loaded := drive(t, savedStates, savedRules...), drive(t, savedStates, savedRules...)
		original.play(r, r.IntN(12))
		var data []byte
		end, left := original.now+sec, r.IntN(8)
		original.onEvent = func() {
			if left == 0 {
				data = encoded(t, original)
				original.log = nil
				if err := loadInto(loaded, data, original.now); err != nil {
					t.Fatalf("seed %d: %v\n%s", seed, err, data)
				}
			}
			left--
		}
		original.run(end)
		if data == nil {
			continue
		}
		loaded.deliver(end) // as the original did when its callback returned
		loaded.run(end)
		if !slices.Equal(loaded.log, original.log) {
			t.Fatalf("seed %d: from %s\n got: %s\nwant: %s", seed, data, loaded.log, original.log)
		}
	}
}

// Whatever loads must play on without a panic or an endless frame.
func TestEditedSaveIsRefusedOrPlays(t *testing.T) {
	values := []string{
		`0`, `1`, `-1`, `0.5`, `1e300`, `2147483647`, `9223372036854775807`, `true`, `false`, `null`, `"0s"`, `"1ns"`, `"1h"`, `"-1h"`,
		`"2562047h47m16.854775807s"`, `"-2562047h47m16.854775808s"`, `"idle"`, `"sway"`, `"lap ended"`, `"finishing"`, `"at callbacks"`, `"opened"`,
	}
	played := 0
	for seed := range uint64(4000) {
		r := rand.New(rand.NewPCG(seed, 4))
		original, loaded := drive(t, savedStates, savedRules...), drive(t, savedStates, savedRules...)
		original.play(r, r.IntN(20))
		fields := strings.Split(string(encoded(t, original)), ",")
		for range 1 + r.IntN(2) {
			field := &fields[r.IntN(len(fields))]
			key, value := (*field)[:strings.LastIndex(*field, ":")+1], (*field)[strings.LastIndex(*field, ":")+1:]
			*field = key + values[r.IntN(len(values))] + value[len(strings.TrimRight(value, "]}")):]
		}
		if loadInto(loaded, []byte(strings.Join(fields, ",")), 0) != nil {
			continue
		}
		played++
		loaded.onEvent = func() {
			if len(loaded.log) > 100_000 {
				t.Fatalf("seed %d: endless events from %s", seed, strings.Join(fields, ","))
			}
		}
		loaded.play(r, 6)
	}
	if played < 300 {
		t.Errorf("only %d edited saves were loaded", played)
	}
}
