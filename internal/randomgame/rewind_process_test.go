package randomgame

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/toki/toki/internal/rig"
)

// sumsOfGames plays some games, and lists their sums. To compare two platforms, run this on each:
//
//	TOKI_PRINT_SUMS=1 go test ./internal/randomgame -run AnotherProcess -v
func sumsOfGames(t *testing.T) string {
	var sums []uint64
	for seed := range uint64(6) {
		g := newRewindableGame(seed)
		for turn := range uint64(30) {
			g.playTurn(seed<<32+turn, rewindable)
		}
		sums = append(sums, take(t, g).Sum())
	}
	return fmt.Sprintf("%x", sums)
}

func TestTheSumIsTheSameInAnotherProcess(t *testing.T) {
	if os.Getenv("TOKI_PRINT_SUMS") != "" {
		fmt.Println(sumsOfGames(t))
		return
	}
	if runtime.GOOS == "js" {
		t.Skip("it cannot start a process")
	}
	other := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	other.Env = append(os.Environ(), "TOKI_PRINT_SUMS=1")
	output, err := other.Output()
	rig.Must(t, err)
	theirs, _, _ := strings.Cut(string(output), "\n")
	newRewindableGame(0) // so that this process has other world ids
	rig.Equal(t, "the sums", sumsOfGames(t), theirs)
}
