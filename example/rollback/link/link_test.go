package link_test

import (
	"testing"

	"github.com/toki/toki/example/rollback/link"
)

func TestMessagesComeInOrderWithinTheLagAndJitter(t *testing.T) {
	l := link.New[int](1)
	l.Lag = 5
	l.Jitter = 4
	next, delays := 0, map[int]bool{}
	for tick := range 500 {
		l.End(0).Send(tick)
		for sent, ok := l.End(1).Receive(); ok; sent, ok = l.End(1).Receive() {
			if sent != next || tick-sent < 5 || tick-sent > 9 {
				t.Fatalf("message %d came in tick %d, where %d was next", sent, tick, next)
			}
			delays[tick-sent] = true
			next++
		}
		if _, ok := l.End(0).Receive(); ok {
			t.Fatal("a message came back to its sender")
		}
		l.Tick()
	}
	if len(delays) != 5 {
		t.Errorf("the delays were %v, want each from 5 to 9", delays)
	}
}
