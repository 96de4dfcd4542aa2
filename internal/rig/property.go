package rig

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Property checks a property with a fixed seed, so that every run tries the same cases. The flags
// -rapid.seed and -rapid.checks try others, and more.
func Property(t *testing.T, checks string, property func(*rapid.T)) {
	t.Helper()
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
