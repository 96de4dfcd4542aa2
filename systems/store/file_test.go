package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
)

func load(t *testing.T, s systems.Store) []byte {
	t.Helper()
	data, err := s.Load()
	rig.Must(t, err)
	return data
}

// saveOf returns a save of n timers, large enough that writing it takes many system calls' time.
func saveOf(t *testing.T, n int) []byte {
	g := rig.New(t)
	for i := range n {
		systems.StartTimer(g.W, components.TimerData{Delay: time.Hour, Key: fmt.Sprint(i), Data: strings.Repeat("x", 100_000)})
	}
	data, err := systems.SaveTimers(g.W)
	rig.Must(t, err)
	return data
}

func timersIn(t *testing.T, s systems.Store) int {
	t.Helper()
	g := rig.New(t)
	rig.Must(t, systems.LoadTimers(g.W, load(t, s)))
	return systems.ContinueTimers(g.W, systems.All)
}

func names(t *testing.T, dir string) string {
	entries, err := os.ReadDir(dir)
	rig.Must(t, err)
	var all []string
	for _, e := range entries {
		all = append(all, e.Name())
	}
	return strings.Join(all, " ")
}

func TestFileMakesItsFolderAndReplacesItsFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "ゲーム", "saves")
	s := store.File(filepath.Join(dir, "timers.json"))
	rig.Equal(t, "a missing save is nil", load(t, s) == nil, true)
	for _, data := range []string{"a long first save", "short", ""} {
		rig.Must(t, s.Save([]byte(data)))
		got := load(t, s)
		rig.Equal(t, "the save", string(got), data)
		rig.Equal(t, "it is nil", got == nil, false)
	}
	rig.Equal(t, "the folder", names(t, dir), "timers.json")
}

func TestFileKeepsALinkAndItsTargetsMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "synced.json"), filepath.Join(dir, "timers.json")
	rig.Must(t, os.WriteFile(target, []byte("old"), 0o640))
	if err := os.Symlink(target, link); err != nil {
		t.Skip("this system has no links:", err)
	}
	before, err := os.Stat(target)
	rig.Must(t, err)
	rig.Must(t, store.File(link).Save([]byte("new")))
	rig.Equal(t, "the target", string(load(t, store.File(target))), "new")
	after, err := os.Stat(target)
	rig.Must(t, err)
	rig.Equal(t, "the mode", after.Mode(), before.Mode())
}

func TestFileErrorsNameThePath(t *testing.T) {
	dir := t.TempDir()
	blocker := filepath.Join(dir, "blocker")
	rig.Must(t, os.WriteFile(blocker, []byte("kept"), 0o600))
	rig.Must(t, os.MkdirAll(filepath.Join(dir, "folder", "inner"), 0o700))
	for _, path := range []string{filepath.Join(blocker, "timers.json"), filepath.Join(dir, "folder")} {
		if err := store.File(path).Save([]byte("new")); err == nil || !strings.Contains(err.Error(), dir) {
			t.Errorf("saving to %s: %v", path, err)
		}
	}
	rig.WantError(t, systems.Persist(rig.New(t).W, store.File(filepath.Join(dir, "folder"))), "folder")
	rig.Equal(t, "the folder", names(t, dir), "blocker folder")
}

func TestFilePastTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.json")
	rig.Must(t, os.WriteFile(path, nil, 0o600))
	rig.Must(t, os.Truncate(path, 128<<20+1))
	rig.WantError(t, systems.Persist(rig.New(t).W, store.File(path)), "huge.json", "128 MiB")
}

func TestOldLeftoversOfKilledSavesAreRemoved(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{".toki-unfinished-old", ".toki-unfinished-recent", "notes.txt"} {
		rig.Must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
		if long := time.Unix(1e9, 0); !strings.HasSuffix(name, "recent") {
			rig.Must(t, os.Chtimes(filepath.Join(dir, name), long, long))
		}
	}
	rig.Must(t, store.File(filepath.Join(dir, "timers.json")).Save(nil))
	rig.Equal(t, "the folder", names(t, dir), ".toki-unfinished-recent notes.txt timers.json")
}
