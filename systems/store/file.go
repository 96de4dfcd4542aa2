// Package store has the places that systems.Persist can save to.
//
//   - To save where the platform expects it: [App].
//   - To save to a path of your own: [File].
package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/toki/toki/internal/savefile"
	"github.com/toki/toki/systems"
)

// File returns a store that keeps its save at path, and makes the folder if need be. It writes a
// temporary file beside it, syncs it and renames it, so after a crash or a power cut the file is
// the old save or the new one. If path is a symbolic link, the file that it points to is replaced,
// or made.
//
// Games that share the file take turns to write it, by a lock that ends with its process.
func File(path string) systems.Store { return file(path) }

type file string

func (f file) Load() ([]byte, error) {
	in, err := os.Open(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.Close() }() // it was only read
	if info, err := in.Stat(); err == nil && info.Size() > savefile.MaxSize {
		return nil, fmt.Errorf("%s: %w", f, savefile.ErrTooLarge)
	}
	return io.ReadAll(io.LimitReader(in, savefile.MaxSize+1))
}

func (f file) Save(data []byte) error {
	path, err := f.prepare()
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	removeLeftovers(dir)
	temp, err := os.CreateTemp(dir, tempPrefix+"*")
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = temp.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	_, err = temp.Write(data)
	err = errors.Join(err, temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // or else a later save does
		return err
	}
	return syncDir(dir)
}

// prepare returns the path of the file to write, and makes its folder.
func (f file) prepare() (string, error) {
	path, err := followLinks(string(f))
	if err != nil {
		return "", err
	}
	return path, makeDir(filepath.Dir(path))
}

const tempPrefix = ".toki-unfinished-"

// removeLeftovers removes the temporary files of saves that were killed. A recent one may belong to
// another running copy of the game.
func removeLeftovers(dir string) {
	entries, _ := os.ReadDir(dir) // tidying up is no reason to fail a save
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), tempPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// makeDir is os.MkdirAll, but the new folders too outlast a power cut.
func makeDir(dir string) error {
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := makeDir(parent); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDir(parent)
}

func syncDir(dir string) error {
	if runtime.GOOS == "windows" { // it cannot sync a folder
		return nil
	}
	d, err := os.Open(dir)
	if err != nil {
		return err
	}
	err = d.Sync()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		err = nil // nor can some network file systems
	}
	return errors.Join(err, d.Close())
}
