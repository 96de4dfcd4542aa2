package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// build returns each game's program, and the script that loads them, which has to come from the same
// Go release.
func build() (programs map[game][]byte, loader []byte, err error) {
	dir, err := os.MkdirTemp("", "toki-wasm")
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	programs = map[game][]byte{}
	output := filepath.Join(dir, "game.wasm")
	for _, g := range games {
		if _, err := goTool("build", "-o", output, g.importPath()); err != nil {
			return nil, nil, err
		}
		programs[g], err = os.ReadFile(output)
		if err != nil {
			return nil, nil, err
		}
	}
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	loader, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return programs, loader, err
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
