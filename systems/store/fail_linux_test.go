package store_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/store"
)

const mayLowerLimits = "TOKI_TEST_MAY_LOWER_LIMITS"

// limit lowers one of the process's limits while fn runs. Call it only in a child process: the one
// that go test starts logs each file that it opens, and fails if the limit refuses that log.
func limit(t *testing.T, resource int, to uint64, fn func()) {
	var old syscall.Rlimit
	rig.Must(t, syscall.Getrlimit(resource, &old))
	rig.Must(t, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: to, Max: old.Max}))
	defer func() { rig.Must(t, syscall.Setrlimit(resource, &old)) }()
	fn()
}

func TestFailureAtEachStageOfTheWriteKeepsTheOldSave(t *testing.T) {
	if os.Getenv(mayLowerLimits) == "" {
		if report, err := childProcess(t, mayLowerLimits+"=1").CombinedOutput(); err != nil {
			t.Errorf("the process with lowered limits: %v\n%s", err, report)
		}
		return
	}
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
