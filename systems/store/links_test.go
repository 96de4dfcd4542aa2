package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/store"
)

// makeLinks makes symbolic links in the current folder, from pairs of a name and a target.
func makeLinks(t *testing.T, pairs string) {
	words := strings.Fields(filepath.FromSlash(pairs))
	for i := 0; i < len(words); i += 2 {
		if err := os.Symlink(words[i+1], words[i]); err != nil {
			t.Skip("this system has no links:", err)
		}
	}
}

func TestFileWritesTheTargetOfADanglingLink(t *testing.T) {
	for name, c := range map[string]struct{ links, path, target string }{
		"beside it":             {"save real.json", "save", "real.json"},
		"in a missing folder":   {"save cloud/game/real.json", "save", "cloud/game/real.json"},
		"a chain":               {"save a/next  a/next b/real.json", "save", "a/b/real.json"},
		"a link to the folder":  {"saves cloud/game", "saves/real.json", "cloud/game/real.json"},
		"up from a linked path": {"short a/b  a/b/save ../real.json", "short/save", "a/real.json"},
		"up within the target":  {"short a/b  save short/../real.json", "save", "a/real.json"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			rig.Must(t, os.MkdirAll("a/b", 0o700))
			makeLinks(t, c.links)
			rig.Must(t, store.File(c.path).Save([]byte("new")))
			rig.Equal(t, "the target", string(load(t, store.File(c.target))), "new")
			rig.Equal(t, "the save", string(load(t, store.File(c.path))), "new")
		})
	}
}

func TestLoopOfLinksIsAnErrorAndIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	makeLinks(t, "a b  b a")
	if err := store.File("a").Save([]byte("new")); err == nil || !strings.Contains(err.Error(), "loop") {
		t.Errorf("the error is %v, want one that names the loop", err)
	}
	_, err := os.Readlink("a")
	rig.Must(t, err)
}
