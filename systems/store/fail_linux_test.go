package store_test

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/store"
)

// limit lowers one of the process's limits while fn runs.
func limit(t *testing.T, resource int, to uint64, fn func()) {
	var old syscall.Rlimit
	rig.Must(t, syscall.Getrlimit(resource, &old))
	rig.Must(t, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: to, Max: old.Max}))
	defer func() { rig.Must(t, syscall.Setrlimit(resource, &old)) }()
	fn()
}

func TestFailureAtEachStageOfTheWriteKeepsTheOldSave(t *testing.T) {
	dir := t.TempDir()
	s, four := store.File(filepath.Join(dir, "timers.json")), saveOf(t, 4)
	rig.Must(t, s.Save(saveOf(t, 3)))
	for stage, c := range map[string]struct {
		resource int
		to       int
	}{
		"creating the file": {syscall.RLIMIT_NOFILE, 0},
		"the first byte":    {syscall.RLIMIT_FSIZE, 0},
		"the middle":        {syscall.RLIMIT_FSIZE, len(four) / 2},
		"the last byte":     {syscall.RLIMIT_FSIZE, len(four) - 1},
	} {
		var err error
		limit(t, c.resource, uint64(c.to), func() { err = s.Save(four) })
		if err == nil {
			t.Errorf("no error from a failure at %s", stage)
		}
		rig.Equal(t, "the count of timers after a failure at "+stage, timersIn(t, s), 3)
		rig.Equal(t, "the folder", names(t, dir), "timers.json")
	}
	rig.Must(t, s.Save(four))
	rig.Equal(t, "the count of timers", timersIn(t, s), 4)
}
