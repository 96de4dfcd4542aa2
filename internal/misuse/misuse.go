// Package misuse is how toki answers a call that cannot be right.
package misuse

import "fmt"

// Check panics if err is not nil. The error should name the value and the remedy.
func Check(err error) {
	if err != nil {
		fail(err)
	}
}

func fail(err error) { panic(fmt.Errorf("toki: %w", err)) }

// Panicf is Check with a new error.
func Panicf(format string, args ...any) {
	Check(fmt.Errorf(format, args...))
}
