package store_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/store"
)

const childFolder = "TOKI_TEST_SAVE_FOLDER"

// TestMain is also the child process, which replaces one save with another until it is killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(childFolder)
	if dir == "" {
		os.Exit(m.Run())
	}
	three, err3 := store.File(filepath.Join(dir, "3")).Load()
	four, err4 := store.File(filepath.Join(dir, "4")).Load()
	s := store.File(filepath.Join(dir, "timers.json"))
	for err := errors.Join(err3, err4); ; err = errors.Join(s.Save(four), s.Save(three)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println() // the parent knows from this how long a round takes
	}
}

func TestKilledWhileSavingLeavesTheOldSaveOrTheNew(t *testing.T) {
	dir := t.TempDir()
	s := store.File(filepath.Join(dir, "timers.json"))
	rig.Must(t, s.Save(saveOf(t, 3)))
	for _, n := range []int{3, 4} {
		rig.Must(t, store.File(filepath.Join(dir, fmt.Sprint(n))).Save(saveOf(t, n)))
	}
	self, err := os.Executable()
	rig.Must(t, err)

	random, found := rand.New(rand.NewPCG(1, 2)), map[int]int{}
	const kills = 60
	for range kills {
		child := exec.Command(self)
		child.Env, child.Stderr = append(os.Environ(), childFolder+"="+dir), os.Stderr
		out, err := child.StdoutPipe()
		rig.Must(t, err)
		rig.Must(t, child.Start())
		nextRound := func() time.Time {
			_, err := io.ReadFull(out, make([]byte, 1))
			rig.Must(t, err)
			return time.Now()
		}
		began, ended := nextRound(), nextRound()
		moment := ended.Add(time.Duration(random.Float64() * float64(ended.Sub(began))))
		rig.Until(t, "a random moment of the next round", func() bool { return !time.Now().Before(moment) })
		rig.Must(t, child.Process.Kill())
		_ = child.Wait() // it says that the child was killed
		found[timersIn(t, s)]++
	}
	unfinished := strings.Count(names(t, dir), "unfinished")
	t.Logf("%d kills left three timers %d times, four %d times, and %d unfinished files", kills, found[3], found[4], unfinished)
	rig.Equal(t, "the count of whole saves", found[3]+found[4], kills)
	if unfinished == 0 {
		t.Error("no kill came in the middle of a write, so this has shown nothing")
	}
}
