package systems_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/toki/toki/events"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// fakePlayer stands in for Ebitengine's audio.Player. That one's position goes on growing through an
// audio.InfiniteLoop, is a guess between buffers that can step back, and after a seek is a whole sample.
type fakePlayer struct{ position time.Duration }

func (p *fakePlayer) Position() time.Duration { return p.position }

func (p *fakePlayer) SetPosition(to time.Duration) error {
	if to < 0 {
		return errors.New("negative position")
	}
	p.position = to.Truncate(time.Second / 44100)
	return nil
}

func followMusic(w donburi.World, player *fakePlayer) func(time.Duration) error {
	const bpm = 140
	next := 0
	systems.OnUpdate(w, func(time.Duration) {
		for ; time.Duration(next)*time.Minute/bpm < player.Position(); next++ {
			events.Emit(w, "beat", next)
		}
	})
	seek := func(to time.Duration) error {
		err := player.SetPosition(to)
		if err == nil {
			next = int((to*bpm + time.Minute - 1) / time.Minute) // the first beat from there
		}
		return err
	}
	return seek
}

func Example_music() {
	w, player := donburi.NewWorld(), new(fakePlayer)
	seek := followMusic(w, player)
	events.On(w, "beat", func(n int) { fmt.Print(n, " ") })
	playFor := func(d time.Duration) {
		player.position += d
		systems.Advance(w)
	}

	playFor(time.Second)
	_ = seek(time.Minute)
	playFor(time.Second)
	_ = seek(0)
	playFor(time.Second)
	// Output: 0 1 2 140 141 142 0 1 2
}

func TestMusicGivesEachBeatOnceAndNoneForAJump(t *testing.T) {
	beat := func(n int) time.Duration { return time.Duration(n) * time.Minute / 140 }
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		g, player := rig.New(t), new(fakePlayer)
		seek := followMusic(g.W, player)
		var got, want []int
		events.On(g.W, "beat", func(n int) { got = append(got, n) })
		g.Frame(0)
		rig.Equal(t, "the beats before the music plays", len(got), 0)

		var from time.Duration
		for range 8 {
			frame, reached := sec/time.Duration([]int{2, 60, 144}[r.IntN(3)]), from
			for range 100 {
				// Most frames play. Some stall, step back, or are long.
				player.position += []time.Duration{frame, frame, frame, frame, frame, frame, 0, 0, -30 * ms, sec}[r.IntN(10)]
				reached = max(reached, player.position)
				g.Frame(frame)
			}
			for n := 0; beat(n) < reached; n++ {
				if beat(n) >= from {
					want = append(want, n)
				}
			}
			rig.Equal(t, "a seek before the start fails", seek(-sec) != nil, true)
			g.Frame(frame)
			from = []time.Duration{0, beat(r.IntN(300)), beat(r.IntN(300)) + 1, time.Duration(r.Int64N(int64(time.Minute)))}[r.IntN(4)]
			rig.Must(t, seek(from))
		}
		rig.Equal(t, fmt.Sprint("the beats of seed ", seed), fmt.Sprint(got), fmt.Sprint(want))
	}
}
