package store_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/systems/store"
)

// home points the platform's usual place at a new folder, and returns that place.
func home(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, dir)
	}
	config, err := os.UserConfigDir()
	rig.Must(t, err)
	return config
}

func TestAppSavesInTheUsualPlace(t *testing.T) {
	config := home(t)
	for _, name := range []string{"arena", "My Game 2", "時の城", "игра", "..hidden"} {
		s, err := store.App(name)
		rig.Must(t, err)
		rig.Equal(t, "a missing save is nil", load(t, s) == nil, true)
		rig.Must(t, s.Save([]byte(name)))
		rig.Equal(t, "the file", string(load(t, store.File(filepath.Join(config, name, "timers.json")))), name)
	}
}

func TestAppNameNeverEscapesTheFolder(t *testing.T) {
	home(t)
	for _, name := range []string{"", ".", "..", "../x", "a/b", `a\b`, "/abs", "C:x", "a\x00", "a\n", "dot.", "space ", "\xff", strings.Repeat("x", 256)} {
		_, err := store.App(name)
		rig.WantError(t, err, strconv.Quote(name))
	}
}
