package ticks

import "time"

// Grid is a number of fixed steps a second, at most one a nanosecond. Step k ends at k/Grid s.
type Grid int64

// End returns the time at which step k ends.
func (g Grid) End(k int64) time.Duration {
	return mulDiv(time.Duration(k), uint64(time.Second), uint64(g))
}

// Fractional reports whether End rounded down to give end.
func (g Grid) Fractional(end time.Duration) bool {
	return end%time.Second*time.Duration(g)%time.Second != 0
}

// Ended returns how many steps have ended by time t.
func (g Grid) Ended(t time.Duration) int64 {
	if t < 0 {
		return 0
	}
	seconds, rest := int64(t/time.Second), int64(t%time.Second)
	return seconds*int64(g) + ((rest+1)*int64(g)-1)/int64(time.Second)
}

// Nearest returns d as a number of steps, with a half rounded up. d must not be negative.
func (g Grid) Nearest(d time.Duration) int64 {
	seconds, rest := int64(d/time.Second), int64(d%time.Second)
	return seconds*int64(g) + (rest*int64(g)+int64(time.Second/2))/int64(time.Second)
}
