package release_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/toki/toki/internal/rig"
)

const module = "github.com/toki/toki/"

var record = flag.Bool("record", false, "add new exported names to api.txt")

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	list := exec.Command("go", append([]string{"list"}, args...)...)
	list.Dir, list.Stderr = root, os.Stderr
	out, err := list.Output()
	rig.Must(t, err)
	return lines(string(out))
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

func TestCorePackagesNeedNoEbitengine(t *testing.T) {
	deps := goList(t, "-deps", "./components/...", "./events", "./systems", "./systems/store")
	rig.Equal(t, "donburi is listed", slices.Contains(deps, "github.com/yohamta/donburi"), true)
	for _, dep := range deps {
		if strings.Contains(dep, "ebiten") {
			t.Errorf("they import %s", dep)
		}
	}
}

// api.txt has a line for each thing that a program may rely on. A line may be added, but never changed or removed.
//
// golang.org/x/exp/apidiff cannot take this test's place. It compares a generic type from another
// package by name alone, so it sees no change when EventType[A] becomes EventType[B], and each of
// toki's component and event types is of that kind.
func TestAPIOnlyGrows(t *testing.T) {
	data, err := os.ReadFile("api.txt")
	rig.Must(t, err)
	recorded, present := lines(string(data)), exportedAPI(t)
	for _, line := range recorded {
		if !keeps(present, line) {
			t.Errorf("breaking change: this is gone or different: %s", line)
		}
	}
	if *record && !t.Failed() {
		rig.Must(t, os.WriteFile("api.txt", []byte(strings.Join(present, "\n")+"\n"), 0o644))
		return
	}
	for _, line := range present {
		if !slices.Contains(recorded, line) {
			t.Errorf("not recorded; to keep it for good, run go test ./internal/release -record: %s", line)
		}
	}
}

// keeps reports whether an API still has what a line records. A pointer has the methods of its value too.
func keeps(api []string, line string) bool {
	return slices.Contains(api, line) || slices.Contains(api, strings.Replace(line, " pointer method ", " value method ", 1))
}

func exportedAPI(t *testing.T) (api []string) {
	public := []string{"./components/...", "./events/...", "./systems/..."}
	compiled := map[string]string{}
	for _, line := range goList(t, append([]string{"-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...) {
		path, file, _ := strings.Cut(line, " ")
		compiled[path] = file
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range goList(t, public...) {
		pkg, err := packages.Import(path)
		rig.Must(t, err)
		api = append(api, describePackage(pkg)...)
	}
	slices.Sort(api)
	return api
}

func describePackage(pkg *types.Package) (api []string) {
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			for _, line := range describe(pkg.Scope().Lookup(name)) {
				api = append(api, strings.TrimPrefix(pkg.Path(), module)+"."+name+line)
			}
		}
	}
	return api
}

func describe(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf(" const %s = %s", spell(object.Type()), object.Val())}
	case *types.Var:
		return []string{" var " + spell(object.Type())}
	case *types.Func:
		return []string{" " + spell(object.Type())}
	}
	t := object.Type()
	features := members(t)
	if _, isStruct := t.Underlying().(*types.Struct); !isStruct { // an interface cannot even gain a method
		return append(features, " type "+spell(t.Underlying()))
	}
	if types.Comparable(t) {
		features = append(features, " is comparable")
	}
	return append(features, " type struct")
}

// members describes the fields and methods of t, and of a field's type if that has no name.
func members(t types.Type) (features []string) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if _, nested := field.Type().(*types.Struct); nested && field.Exported() {
				for _, line := range members(field.Type()) {
					features = append(features, "."+field.Name()+line)
				}
			} else if field.Exported() {
				features = append(features, fmt.Sprintf(".%s field %s", field.Name(), spell(field.Type())))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m := method.Obj(); m.Exported() {
			receiver := "pointer"
			if types.NewMethodSet(t).Lookup(m.Pkg(), m.Name()) != nil {
				receiver = "value"
			}
			features = append(features, fmt.Sprintf(".%s %s method %s", m.Name(), receiver, spell(m.Type())))
		}
	}
	return features
}

// spell writes a type without the names of its parameters, which are free to change.
func spell(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	var typeParams, params, results []string
	for p := range signature.TypeParams().TypeParams() {
		typeParams = append(typeParams, fmt.Sprint(p, " ", spell(p.Constraint())))
	}
	for p := range signature.Params().Variables() {
		params = append(params, spell(p.Type()))
	}
	for r := range signature.Results().Variables() {
		results = append(results, spell(r.Type()))
	}
	if last := len(params) - 1; signature.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	list := func(open string, items []string, end string) string {
		if len(items) == 0 {
			return ""
		}
		return open + strings.Join(items, ", ") + end
	}
	return "func" + list("[", typeParams, "]") + "(" + strings.Join(params, ", ") + ")" + list(" (", results, ")")
}
