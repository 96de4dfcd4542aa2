package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

var rounds = 9

const turn = 200 * time.Millisecond

// side is one of two ways to do the same work.
type side struct {
	step  func()
	count *int   // what it has done, which must come out the same on both sides; optional
	close func() // optional

	before func() // is called before each step, and not timed; optional
}

// comparison is the median time of a step on each side, and the median of the rounds' ratios.
type comparison struct {
	first, second time.Duration
	ratio         float64 // first over second
}

// sameWork takes some steps on both sides, and returns an error unless they counted alike.
func sameWork(steps int, first, second side) error {
	for range steps {
		first.step()
		second.step()
	}
	if *first.count != *second.count || *first.count == 0 {
		return fmt.Errorf("the two sides did not do the same work: %d and %d", *first.count, *second.count)
	}
	return nil
}

// compare times two sides in turns, so that whatever else the machine does falls on both.
func compare(first, second side) comparison {
	var firsts, seconds, ratios []float64
	runtime.GC()
	for range rounds {
		a, b := first.mean(), second.mean()
		firsts, seconds, ratios = append(firsts, a), append(seconds, b), append(ratios, a/b)
	}
	for _, s := range []side{first, second} {
		if s.close != nil {
			s.close()
		}
	}
	return comparison{time.Duration(median(firsts) + 0.5), time.Duration(median(seconds) + 0.5), median(ratios)}
}

// mean returns the nanoseconds that a step takes, over one turn.
func (s side) mean() float64 {
	var spent time.Duration
	steps := 0
	for start, batch := time.Now(), 1; time.Since(start) < turn; steps += batch {
		if s.before != nil {
			s.before()
		} else {
			batch = 1 + steps/4 // so that reading the clock costs nothing
		}
		spent += s.time(batch)
	}
	return float64(spent) / float64(steps)
}

func (s side) time(steps int) time.Duration {
	start := time.Now()
	for range steps {
		s.step()
	}
	return time.Since(start)
}

// cold returns s with the processor's caches filled with something else before each step, as the
// rest of a heavy frame would leave them.
func cold(s side) side {
	other := make([]byte, 64<<20)
	s.before = func() {
		for i := 0; i < len(other); i += 64 {
			other[i]++
		}
	}
	return s
}

func median(all []float64) float64 {
	slices.Sort(all)
	return all[len(all)/2]
}

// short writes a duration with three digits.
func short(d time.Duration) string {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit).String()
}
