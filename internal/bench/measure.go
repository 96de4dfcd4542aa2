package main

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// turn is how long a side runs in each round.
const turn = 200 * time.Millisecond

// measure returns the cells of a row that are measured.
func (r row) measure(rounds int) (baseline, toki, ratio string) {
	var baselines, tokis, ratios []string
	for _, p := range r.pairs {
		first, second := p.baseline(r.size), p.toki(r.size)
		if first.done != nil {
			check(sameWork(first, second))
		}
		if r.unit == timesTheMemory {
			a, b := first.bytes(), second.bytes()
			baselines, tokis = append(baselines, digits(a/1e6)+" MB"), append(tokis, digits(b/1e6)+" MB")
			ratios = append(ratios, digits(b/a)+"×")
		} else {
			a, b, times := compare(first, second, rounds)
			if r.unit == timesTheTime {
				times = 1 / times
			}
			baselines, tokis = append(baselines, duration(a)), append(tokis, duration(b))
			ratios = append(ratios, digits(times)+"×")
		}
		first.end()
		second.end()
	}
	unit := [...]string{timesTheTime: " the time", timesTheMemory: " the memory"}[r.unit]
	return strings.Join(baselines, " / "), strings.Join(tokis, " / "), strings.Join(ratios, " / ") + unit
}

// compare times two sides in turns, so that whatever else the machine does falls on both. It returns
// the median nanoseconds of a step on each, and the median of the rounds' ratios of first to second.
func compare(first, second side, rounds int) (a, b, ratio float64) {
	var firsts, seconds, ratios []float64
	runtime.GC()
	for range rounds {
		x, y := first.takeTurn(), second.takeTurn()
		firsts, seconds, ratios = append(firsts, x), append(seconds, y), append(ratios, x/y)
	}
	return median(firsts), median(seconds), median(ratios)
}

// takeTurn returns the mean nanoseconds of a step.
func (s side) takeTurn() float64 {
	start, steps := time.Now(), 0
	for time.Since(start) < turn {
		batch := 1 + steps/4 // so that reading the clock costs nothing
		s.run(batch)
		steps += batch
	}
	return float64(time.Since(start)) / float64(steps)
}

// bytes returns how much more memory is in use after a step than before it.
func (s side) bytes() float64 {
	before := heapInUse()
	s.step()
	after := heapInUse()
	runtime.KeepAlive(s)
	return after - before
}

func heapInUse() float64 {
	for range 3 { // a dropped world is freed in stages, by its cleanups
		runtime.GC()
		runtime.Gosched()
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func median(all []float64) float64 {
	slices.Sort(all)
	return all[len(all)/2]
}

// digits writes a number to three significant digits, and never with an exponent.
func digits(x float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func duration(nanoseconds float64) string {
	switch {
	case nanoseconds < 1e3:
		return digits(nanoseconds) + " ns"
	case nanoseconds < 1e6:
		return digits(nanoseconds/1e3) + " µs"
	}
	return digits(nanoseconds/1e6) + " ms"
}
