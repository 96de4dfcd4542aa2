package release_test

import (
	"cmp"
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

func TestEveryLineOfTheReadmesTableIsCompiled(t *testing.T) {
	spaces := regexp.MustCompile(`\s+`)
	code := spaces.ReplaceAllString(files(t, ".go")[filepath.Join(root, "docs/first/lines_test.go")], " ")
	_, table, _ := strings.Cut(files(t, ".md")[filepath.Join(root, "README.md")], "| I want to")
	table, _, _ = strings.Cut(table, "\n\n")
	lines := regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(table, -1)
	for _, line := range lines {
		if !strings.Contains(code, line[1]) {
			t.Errorf("this line is not in lines_test.go: %s", line[1])
		}
	}
	if len(lines) == 0 {
		t.Error("found no table")
	}
}

// anchors returns the fragments that lead to the headings of a page.
func anchors(page string) (found []string) {
	dropped := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		found = append(found, "#"+strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return found
}

func TestEveryLinkLeadsToAFile(t *testing.T) {
	link, code := regexp.MustCompile(`\]\(([\w./-]*)(#[\w-]+)?\)`), regexp.MustCompile("(?s)```.*?```")
	pages := files(t, ".md")
	for path, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(match[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if match[2] != "" && !slices.Contains(anchors(pages[target]), match[2]) {
				t.Errorf("%s: %s has no heading for %s", path, target, match[2])
			}
		}
	}
}
