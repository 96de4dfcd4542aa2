//go:build !js && !android

package store

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/toki/toki/systems"
)

// gdata is not used here, because its write is not atomic.
func openApp(name string) (systems.Store, error) {
	if !filepath.IsLocal(name) {
		return nil, errors.New("the system reserves that name")
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return nil, err
	}
	return File(filepath.Join(dir, name, "timers.json")), nil
}
