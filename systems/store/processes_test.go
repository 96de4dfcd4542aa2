package store_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
)

const (
	sharedPath = "TOKI_TEST_SHARED_PATH"
	playerName = "TOKI_TEST_PLAYER"
	keysEach   = 40
)

// keyedGame launches a game that saves at path.
func keyedGame(t *testing.T, path string) *rig.Game {
	g := rig.New(t)
	rig.Must(t, systems.Persist(g.W, store.File(path)))
	return g
}

// play is a child process. It loads the save, waits until its input ends, and then finishes one key
// and starts many.
func play(t *testing.T, path, name string) {
	g := keyedGame(t, path)
	systems.ContinueTimers(g.W, systems.All)
	fmt.Println("loaded")
	_, err := io.ReadAll(os.Stdin)
	rig.Must(t, err)
	systems.FindTimer(g.W, "for "+name).Stop()
	for i := range keysEach {
		key := fmt.Sprint(name, i)
		systems.StartTimer(g.W, components.TimerData{Delay: time.Hour, Key: key})
		rig.Must(t, systems.Flush(g.W))
		// A later write would mend a lost one, so look now.
		reader := rig.New(t)
		rig.Must(t, systems.LoadTimers(reader.W, load(t, store.File(path))))
		rig.Equal(t, key+" is stored", systems.FindTimer(reader.W, key) != nil, true)
	}
	rig.Must(t, systems.Shutdown(g.W))
}

func TestTwoProcessesShareAFile(t *testing.T) {
	if path := os.Getenv(sharedPath); path != "" {
		play(t, path, os.Getenv(playerName))
		return
	}
	path := filepath.Join(t.TempDir(), "timers.json")
	g := keyedGame(t, path)
	for _, key := range []string{"for a", "for b", "kept"} {
		systems.StartTimer(g.W, components.TimerData{Delay: time.Hour, Key: key})
	}
	rig.Must(t, systems.Shutdown(g.W))

	releaseA, awaitA := startPlayer(t, path, "a")
	releaseB, awaitB := startPlayer(t, path, "b")
	releaseA()
	releaseB()
	awaitA()
	awaitB()

	g = keyedGame(t, path)
	rig.Equal(t, "the count of timers", systems.ContinueTimers(g.W, systems.All), 2*keysEach+1)
	for key, want := range map[string]bool{"for a": false, "for b": false, "kept": true} {
		rig.Equal(t, key+" is stored", systems.FindTimer(g.W, key) != nil, want)
	}
	rig.Equal(t, "the folder", names(t, filepath.Dir(path)), "timers.json")
}

// childProcess returns a command that runs t alone, with env added to its environment.
func childProcess(t *testing.T, env ...string) *exec.Cmd {
	self, err := os.Executable()
	rig.Must(t, err)
	child := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), env...)
	return child
}

// startPlayer runs play in another process, and returns once that has loaded the save.
func startPlayer(t *testing.T, path, name string) (release, await func()) {
	child := childProcess(t, sharedPath+"="+path, playerName+"="+name)
	child.Stderr = os.Stderr
	in, err := child.StdinPipe()
	rig.Must(t, err)
	pipe, err := child.StdoutPipe()
	rig.Must(t, err)
	rig.Must(t, child.Start())
	out := bufio.NewReader(pipe)
	_, err = out.ReadString('\n')
	rig.Must(t, err)
	release = func() { rig.Must(t, in.Close()) }
	await = func() {
		report, err := io.ReadAll(out)
		rig.Must(t, err)
		if err := child.Wait(); err != nil {
			t.Errorf("process %s: %v\n%s", name, err, report)
		}
	}
	return release, await
}
