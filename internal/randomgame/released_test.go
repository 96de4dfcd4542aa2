package randomgame_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/toki/toki/internal/randomgame"
	"github.com/toki/toki/internal/rig"
)

// The digests were recorded from the first release, with:
//
//	go run ./internal/randomgame/trace -from 1 -to 400 > internal/randomgame/testdata/released.txt
func TestTracesAreThoseOfTheFirstRelease(t *testing.T) {
	defer rig.Goroutines(t)()
	recorded, err := os.ReadFile("testdata/released.txt")
	rig.Must(t, err)
	var differing []uint64
	games := 0
	for line := range strings.Lines(string(recorded)) {
		var seed uint64
		var want string
		_, err := fmt.Sscan(line, &seed, &want)
		rig.Must(t, err)
		games++
		outcome := randomgame.Trace(seed)
		if outcome.Story.Digest() != cmp.Or(corrected[seed], want) {
			differing = append(differing, seed)
		}
		for _, fault := range outcome.Faults {
			t.Errorf("seed %d: %s", seed, fault)
		}
		if outcome.Leaked != 0 || len(outcome.Unclosed) > 0 {
			t.Errorf("seed %d left %d entities, and never closed %q", seed, outcome.Leaked, outcome.Unclosed)
		}
	}
	rig.Equal(t, "the count of games", games, 400)
	if len(differing) > 0 {
		t.Errorf("%d games tell another story: seeds %v\nto see where, compare the output of this with that of an earlier commit:\n"+
			"go run ./internal/randomgame/trace -seed %d -full", len(differing), differing[:min(len(differing), 20)], differing[0])
	}
}

// corrected has the digests of the games in which a result of the first release was wrong or meaningless.
var corrected = map[uint64]string{
	270: "5f3a4c5416fa", // FindTimer picked up a copy that was written back; now it only reads
	338: "123ac7ea9a44", // the Alpha of a stopped clock, after FixedRate has changed
}
