package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// build returns the game, and the script that loads it, which has to come from the same Go release.
func build() (game, loader []byte, err error) {
	dir, err := os.MkdirTemp("", "toki-wasm")
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	output := filepath.Join(dir, "game.wasm")
	if _, err := goTool("build", "-o", output, "github.com/toki/toki/example"); err != nil {
		return nil, nil, err
	}
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	game, gameErr := os.ReadFile(output)
	loader, loaderErr := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return game, loader, errors.Join(gameErr, loaderErr)
}

func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
