package overlay_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems/overlay"
)

// A tick is the world's frame and the overlay's work short of drawing, which needs a display and is
// bounded by the rows that fit. Ticks that take a snapshot are the long ones, and are also reported alone.
func BenchmarkTick(b *testing.B) {
	for _, timers := range []int{100, 100_000} {
		for _, mode := range []string{"unwrapped", "hidden", "showing"} {
			b.Run(fmt.Sprintf("timers=%d/%s", timers, mode), func(b *testing.B) {
				r := newRigAt(b, 60)
				r.swarm(timers)
				game := r.wrapped
				switch mode {
				case "unwrapped":
					game = r
				case "showing":
					r.press(ebiten.KeyF1)
				}
				var long time.Duration
				seen, readings := 1, 0
				for b.Loop() {
					start := time.Now()
					r.must(game.Update())
					if mode == "showing" && overlay.Readings(game) != seen {
						seen = overlay.Readings(game)
						overlay.LayOut(game, 960, 540)
						long, readings = long+time.Since(start), readings+1
					}
				}
				if readings > 0 {
					b.ReportMetric(float64(long)/float64(readings), "ns/snapshot-tick")
				}
			})
		}
	}
}
