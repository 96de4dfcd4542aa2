package systems_test

import (
	"bytes"
	"runtime"

	"github.com/toki/toki/internal/rig"
)

// writerIdle returns a function that waits until no store is being written. Counting goroutines would not
// do: one that is left over from the last test can end in the meantime.
func writerIdle(t rig.T) func() {
	stacks := make([]byte, 1<<20)
	return func() {
		t.Helper()
		rig.Until(t, "no store is being written", func() bool {
			return !bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("savefile.(*Writer)"))
		})
	}
}
