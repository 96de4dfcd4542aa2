package rig

import (
	"flag"
	"os"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// thorough is true with TOKI_SOAK=1, as in CI.
func thorough() bool { return os.Getenv("TOKI_SOAK") == "1" }

// Soak reports whether a slow test is to run at its full size: with TOKI_SOAK=1, and without -short.
func Soak() bool { return thorough() && !testing.Short() }

// SoakOnly skips a test unless Soak is true.
func SoakOnly(t *testing.T, why string) {
	t.Helper()
	if !Soak() {
		t.Skipf("%s; set TOKI_SOAK=1 to run it", why)
	}
}

// Property checks a property with a fixed seed, so that every run tries the same cases: that many with
// TOKI_SOAK=1, and otherwise the first fifth. The flags -rapid.seed and -rapid.checks try others, and more.
func Property(t *testing.T, checks string, property func(*rapid.T)) {
	t.Helper()
	if !thorough() {
		all, err := strconv.Atoi(checks)
		Must(t, err)
		checks = strconv.Itoa((all + 4) / 5)
	}
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": checks, "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			Must(t, f.Value.Set(value))
			defer func() { Must(t, f.Value.Set(f.DefValue)) }()
		}
	}
	rapid.Check(t, property)
}

// OneOf draws one of values.
func OneOf[V any](t *rapid.T, label string, values ...V) V {
	return rapid.SampledFrom(values).Draw(t, label)
}
