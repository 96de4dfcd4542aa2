package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

var rounds = 9

// side is one of two ways to do the same work.
type side struct {
	step  func()
	count *int   // what it has done, which must come out the same on both sides; optional
	close func() // optional
}

// comparison is the median time of a step on each side, and the median of the rounds' ratios.
type comparison struct {
	first, second time.Duration
	ratio         float64 // first over second
}

// compare times steps of two sides in turns, so that whatever else the machine does falls on both.
func compare(steps int, first, second side) (comparison, error) {
	var firsts, seconds, ratios []float64
	runtime.GC()
	for round := range rounds + 1 {
		a, b := first.time(steps), second.time(steps)
		if round > 0 { // the first warms up
			firsts, seconds, ratios = append(firsts, a), append(seconds, b), append(ratios, a/b)
		}
	}
	var err error
	if first.count != nil && (*first.count != *second.count || *first.count == 0) {
		err = fmt.Errorf("the two sides did not do the same work: %d and %d", *first.count, *second.count)
	}
	for _, s := range []side{first, second} {
		if s.close != nil {
			s.close()
		}
	}
	return comparison{time.Duration(median(firsts) + 0.5), time.Duration(median(seconds) + 0.5), median(ratios)}, err
}

func (s side) time(steps int) (nanoseconds float64) {
	start := time.Now()
	for range steps {
		s.step()
	}
	return float64(time.Since(start)) / float64(steps)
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
