package clock

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/internal/ticks"
)

func scaleInSlot(c *State, scale float64, d time.Duration, slot string) *Scaling {
	s := new(Scaling)
	c.ScaleFor(s, scale, d)
	s.InSlot(slot)
	return s
}

func TestLoadedClockHasTheSameFuture(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		frame := ticks.PerSecond([]int{7, 60, 144}[r.IntN(3)])
		c := New(Scaled, new(Stepper))
		c.SetScale([]float64{1, 0.3, 2}[r.IntN(3)])
		for range 12 {
			s := scaleInSlot(c, []float64{0, 0.3, 0.7, 1.1, 3}[r.IntN(5)], time.Duration(1+r.IntN(4))*time.Second/8, []string{"", "", "a", "b"}[r.IntN(4)])
			switch r.IntN(4) {
			case 0:
				s.Stop()
			case 1:
				c.Advance(frame, false)
			}
		}
		p, handles := c.Progress()
		data, err := json.Marshal(p)
		var read Progress
		if err != nil || json.Unmarshal(data, &read) != nil || read.Check() != nil {
			t.Fatalf("seed %d: %s does not load", seed, data)
		}
		loaded := New(Scaled, new(Stepper))
		replaced := scaleInSlot(loaded, 5, time.Hour, "a")
		again := make([]*Scaling, len(handles))
		for i := 0; i < len(again); i += 2 {
			again[i] = new(Scaling)
		}
		loaded.Load(read, again)
		for range 40 {
			want, _ := c.Progress()
			if got, _ := loaded.Progress(); !reflect.DeepEqual(got, want) || replaced.Remaining() != 0 {
				t.Fatalf("seed %d: the loaded clock has %v, want %v", seed, got, want)
			}
			for i := 0; i < len(again); i += 2 {
				if got, want := again[i].Remaining(), handles[i].Remaining(); got != want {
					t.Fatalf("seed %d: handle %d has %v left, want %v", seed, i, got, want)
				}
			}
			c.Advance(frame, false)
			loaded.Advance(frame, false)
			if loaded.span != c.span || loaded.Held != c.Held {
				t.Fatalf("seed %d: a frame is %v long, want %v", seed, loaded.span, c.span)
			}
		}
	}
}

func TestProgressDoesNotDependOnHistory(t *testing.T) {
	a, b := New(Scaled, new(Stepper)), New(Scaled, new(Stepper))
	scaleInSlot(a, 2, 3*time.Second, "x")
	a.Advance(ticks.Exact{Whole: 2 * time.Second}, false)
	scaleInSlot(a, 2, time.Second, "w")
	scaleInSlot(a, 9, time.Second, "").Stop()
	scaleInSlot(a, 0.5, time.Second, "")
	scaleInSlot(b, 0.5, time.Second, "")
	scaleInSlot(b, 2, time.Second, "w")
	scaleInSlot(b, 2, time.Second, "x")

	before := slices.Clone(a.scalings.list)
	want := Progress{Scale: 1, Scalings: []ScalingProgress{{0.5, "", 1e9, 0}, {2, "w", 1e9, 0}, {2, "x", 1e9, 0}}}
	for _, c := range []*State{a, b} {
		if got, _ := c.Progress(); !reflect.DeepEqual(got, want) {
			t.Errorf("Progress is %v, want %v", got, want)
		}
	}
	if !slices.Equal(a.scalings.list, before) {
		t.Error("Progress changed the clock")
	}
}

func TestCheckNamesTheDamage(t *testing.T) {
	for want, p := range map[string]Progress{
		"cannot be -1":       {Scale: -1},
		"cannot be NaN":      {Scale: math.NaN()},
		"scaling 2: a clock": {Scalings: []ScalingProgress{{1, "", 1, 0}, {math.Inf(1), "", 1, 0}}},
		"has 0 nanoseconds":  {Scalings: []ScalingProgress{{1, "", 0, 0}}},
		"has -5 nanoseconds": {Scalings: []ScalingProgress{{1, "", -5, 1}}},
		`the slot "a"`:       {Scalings: []ScalingProgress{{1, "a", 1, 0}, {1, "a", 2, 0}}},
	} {
		if err := p.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check of %v is %v, want %q", p, err, want)
		}
	}
}

func TestRefreshedSlotDoesNotGrow(t *testing.T) {
	for _, paused := range []bool{false, true} {
		c := New(Scaled, new(Stepper))
		for range 1000 {
			scaleInSlot(c, 0.5, 3*time.Second, "frost")
			c.Advance(ticks.PerSecond(60), paused)
		}
		if room := cap(c.scalings.list); room > 4 {
			t.Errorf("the list has room for %d scalings (paused: %v)", room, paused)
		}
	}
}
