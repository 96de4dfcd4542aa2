package rig

import (
	"runtime"
	"strings"
	"time"
)

// WantError checks that err is the plugin's, and has each of parts in its text.
func WantError(t T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	for _, part := range append(parts, "toki: ") {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q is not in: %v", part, err)
		}
	}
}

// Caught returns what fn panics with, or nil.
func Caught(fn func()) (value any) {
	defer func() { value = recover() }()
	fn()
	return nil
}

// WantMisuse checks that fn panics with an error as for WantError.
func WantMisuse(t T, fn func(), parts ...string) {
	t.Helper()
	err, _ := Caught(fn).(error)
	WantError(t, err, parts...)
}

// Equal checks a value.
func Equal[V comparable](t T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Must stops the test on an error.
func Must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Until yields to other goroutines until a condition holds. It fails only one that never does.
func Until(t T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); runtime.Gosched() {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Goroutines returns a check that no more goroutines exist than do now.
func Goroutines(t T) (noneLeft func()) {
	before := runtime.NumGoroutine()
	return func() {
		t.Helper()
		Until(t, "no goroutine is left", func() bool { return runtime.NumGoroutine() <= before })
	}
}
