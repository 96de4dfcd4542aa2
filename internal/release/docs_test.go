package release_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toki/toki/internal/rig"
)

const root = "../.."

// files returns the text of each file in the repository with an extension.
func files(t *testing.T, extension string) map[string]string {
	texts := map[string]string{}
	rig.Must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != extension {
			return err
		}
		data, err := os.ReadFile(path)
		texts[path] = strings.ReplaceAll(string(data), "\r", "")
		return err
	}))
	return texts
}

var indents = regexp.MustCompile(`(?m)^[ \t]+`)

func TestEverySnippetIsFromCompiledCode(t *testing.T) {
	code := indents.ReplaceAllString(strings.Join(slices.Collect(maps.Values(files(t, ".go"))), "\n"), "")
	snippet, found := regexp.MustCompile("(?s)```go(\n.*?\n)```"), 0
	for path, text := range files(t, ".md") {
		for _, match := range snippet.FindAllStringSubmatch(text, -1) {
			if found++; !strings.Contains(code, indents.ReplaceAllString(match[1], "")) {
				t.Errorf("%s has lines that are in no Go file:%s", path, match[1])
			}
		}
	}
	if found == 0 {
		t.Error("found no snippet")
	}
}

func TestEveryLinkLeadsToAFile(t *testing.T) {
	link, code := regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`), regexp.MustCompile("(?s)```.*?```")
	for path, text := range files(t, ".md") {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
