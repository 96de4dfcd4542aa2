package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestCommittedSheetsAreCurrent(t *testing.T) {
	fresh := t.TempDir()
	if err := generate(fresh); err != nil {
		t.Fatal(err)
	}
	want, got := contents(t, fresh), contents(t, filepath.Join("..", "sheets"))
	if len(got) != len(want) {
		t.Errorf("%d files are committed and %d generated", len(got), len(want))
	}
	for name := range want {
		if !reflect.DeepEqual(got[name], want[name]) {
			t.Errorf("%s is out of date; run go generate ./example/art", name)
		}
	}
}

// contents leaves out what is not the generator's doing: compression differs between Go releases,
// and Git may change line ends.
func contents(t *testing.T, dir string) map[string]any {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]any{}
	for _, entry := range entries {
		name := entry.Name()
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		switch filepath.Ext(name) {
		case ".json":
			files[name] = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		case ".png":
			if files[name], err = png.Decode(bytes.NewReader(data)); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
	return files
}
