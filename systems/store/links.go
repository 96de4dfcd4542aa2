package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// followLinks is filepath.EvalSymlinks for a path that need not exist yet, nor need the targets of
// the links on the way to it. A loop of links is an error.
func followLinks(path string) (string, error) {
	const maxLinks = 255
	links := 0
	var follow func(path string) (string, error)
	follow = func(path string) (string, error) {
		// Not filepath.Dir or Join: they would cancel a ".." against a link to a folder elsewhere.
		dir, name := filepath.Split(strings.TrimRight(filepath.ToSlash(path), "/"))
		resolved, err := filepath.EvalSymlinks(path)
		switch {
		case err == nil:
			return resolved, nil
		case name == "" || !errors.Is(err, fs.ErrNotExist) && !isLink(path):
			return path, nil // if it cannot be written either, that error will say why
		}
		if dir != "" {
			dir, err = follow(dir)
			if err != nil {
				return "", err
			}
		}
		path = filepath.Join(dir, name)
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is no link, and is still to be made
		}
		links++
		if links > maxLinks {
			return "", fmt.Errorf("%s: its symbolic links lead round in a loop", path)
		}
		if dir != "" && !filepath.IsAbs(target) {
			target = dir + string(filepath.Separator) + target
		}
		return follow(target)
	}
	return follow(path)
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
