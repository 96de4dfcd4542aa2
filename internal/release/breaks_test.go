package release_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/toki/toki/internal/rig"
)

const released = `package p

import "sync/atomic"

type holder struct{ state *int }

type Timer struct {
	holder
	Tag   string
	until int64
}

func (Timer) Done() bool { return false }

func (*Timer) Stop() {}

func Start(delay int) {}

type Store interface{ Load() }

const First, Second = 0, 1

var Fired *atomic.Pointer[Timer]
`

func TestTheAPIRecordTellsABreakFromAHarmlessChange(t *testing.T) {
	imports := importer.Default()
	describeSource := func(source string) []string {
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, "p.go", source, 0)
		rig.Must(t, err)
		config := types.Config{Importer: imports}
		pkg, err := config.Check("p", positions, []*ast.File{file}, nil)
		rig.Must(t, err)
		return describePackage(pkg)
	}
	recorded := describeSource(released)
	for _, change := range []struct {
		what, from, to string
		breaks         bool
	}{
		{"another type argument", "Pointer[Timer]", "Pointer[string]", true},
		{"a private field that cannot be compared", "until int64", "until func()", true},
		{"an embedded type that cannot be compared", "state *int", "state []int", true},
		{"a field of another type", "Tag   string", "Tag int", true},
		{"a pointer receiver", "(Timer) Done", "(*Timer) Done", true},
		{"a function made private", "Start", "start", true},
		{"a variadic parameter added", "delay int", "delay int, more ...int", true},
		{"a method added to an interface", "Load()", "Load(); Save()", true},
		{"constants swapped", "0, 1", "1, 0", true},
		{"a value receiver", "(*Timer) Stop", "(Timer) Stop", false},
		{"the embedded type renamed", "holder", "handle", false},
		{"other private fields", "until int64", "left, length int", false},
		{"a parameter renamed", "delay", "after", false},
		{"a function added", "func Start", "func Stop() {}\nfunc Start", false},
	} {
		rig.Equal(t, change.what+" applies", strings.Contains(released, change.from), true)
		present := describeSource(strings.ReplaceAll(released, change.from, change.to))
		gone := slices.ContainsFunc(recorded, func(line string) bool { return !keeps(present, line) })
		rig.Equal(t, change.what+" is a break", gone, change.breaks)
	}
}
