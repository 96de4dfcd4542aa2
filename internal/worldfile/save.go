package worldfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/document"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// savedLayout is a layout that is about to be written.
type savedLayout struct {
	entities []string
	columns  []savedColumn // by name
}

type savedColumn struct {
	name    string
	first   int  // among the roots
	omitted bool // it has no values to write
}

type saver struct {
	*file
	*document.Writer
	saved    []savedLayout
	roots    []document.Root
	types    []donburi.IComponentType
	problems []error
	unplaced error // which the writer reports with its place, if it comes upon that
}

// Save returns a world as bytes, or all the reasons why it cannot be saved exactly. It changes nothing.
func Save(w donburi.World, settings Settings) ([]byte, error) {
	f, err := open(w, settings)
	if err != nil {
		return nil, err
	}
	s := &saver{file: f}
	s.listLayouts()
	sections := len(s.roots)
	s.listTime()
	s.Writer = f.codec.NewWriter(s.roots, f.knownTypes(s.types))

	s.printf(`{"format":%q,"version":%d,`+"\n"+`"layouts":[`, format, version)
	for i := range s.saved {
		s.comma(i)
		s.writeLayout(&s.saved[i])
	}
	free := make([]string, len(f.free))
	for i, e := range f.free {
		free[i] = storage.EntityText(e.Ready())
	}
	s.printf("],\n\"free\":%s,\n\"program\":%s,\n\"time\":{", asJSON(free), asJSON(s.placeholders()))
	for i := range s.roots[sections:] {
		s.comma(i)
		s.printf("\n%q:", s.roots[sections+i].Component)
		s.Root(&s.roots[sections+i])
	}
	s.printf("},\n\"objects\":")
	s.Objects()
	if f.archive.Dated {
		wall := f.archive.World.Clocks.BuiltIn(clock.Wall).SaveWall()
		s.printf(",\n\"savedAt\":%q", wall.Date.Time.UTC().Format(time.RFC3339Nano))
		s.printf(`,"frameBegan":%d,"frameLength":%d`, wall.Since, wall.Length)
		if back := wall.Date.Back; back.By != 0 {
			s.printf(`,"setBackFrom":%q,"setBackBy":%d`, back.From.UTC().Format(time.RFC3339Nano), back.By)
		}
	}
	s.printf("}\n")
	if len(s.Out) > mostBytes {
		s.problems = append(s.problems, tooLarge(len(s.Out)))
	}
	if err := errors.Join(append(s.problems, cmp.Or(s.Err(), s.unplaced))...); err != nil {
		return nil, err
	}
	return s.Out, nil
}

func (s *saver) printf(format string, args ...any) { s.Out = fmt.Appendf(s.Out, format, args...) }

func (s *saver) comma(i int) {
	if i > 0 {
		s.Out = append(s.Out, ',')
	}
}

func asJSON[T any](plain T) []byte {
	data, _ := json.Marshal(plain) // text and numbers cannot fail
	return data
}

func (s *saver) listLayouts() {
	program := map[unsafe.Pointer]bool{}
	for _, l := range s.archive.Program {
		program[l.Value] = true
	}
	size := 0
	for _, l := range s.layouts {
		size += len(l.Types) * len(l.Entities)
	}
	s.roots = make([]document.Root, 0, size+len(s.archive.Kinds)+2)
	for i := range s.layouts {
		l := &s.layouts[i]
		saved, types := savedLayout{entities: make([]string, len(l.Entities))}, l.Types
		if isFixture(l) {
			if types = types[:1]; len(l.Entities) > 1 || len(l.Types) > 2 || l.IsAnchor() && len(l.Types) > 1 {
				s.refuseFixture(l)
				continue
			}
		}
		for row, e := range l.Entities {
			saved.entities[row] = storage.EntityText(e)
		}
		for j, c := range types {
			column := savedColumn{s.nameOf(c), len(s.roots), len(l.Entities) == 0 || s.Excluded[c] || c.Typ().Size() == 0 && !l.IsBus()}
			for row, value := range l.Values[j] {
				root := document.Root{Entity: saved.entities[row], Component: column.name, Type: c.Typ(), At: value, Omitted: column.omitted || program[value]}
				if l.IsBus() {
					root.Type, root.At = l.Queue()
				}
				s.roots = append(s.roots, root)
			}
			saved.columns = append(saved.columns, column)
			s.useType(c)
		}
		slices.SortFunc(saved.columns, func(a, b savedColumn) int { return cmp.Compare(a.name, b.name) })
		if len(types) > 0 {
			s.saved = append(s.saved, saved)
		}
	}
	if len(s.saved) > mostLayouts {
		s.problems = append(s.problems, fmt.Errorf("the world has %d layouts of components, and the limit is %d", len(s.saved), mostLayouts))
	}
}

func (s *saver) refuseFixture(l *storage.Layout) {
	if len(l.Entities) > 0 {
		s.problems = append(s.problems, fmt.Errorf("the entity that keeps %s has been copied, or given another component; leave it as it was made", s.nameOf(l.Types[0])))
	}
}

// useType refuses a component type that a load could take for another.
func (s *saver) useType(c donburi.IComponentType) {
	if slices.Contains(s.types, c) {
		return
	}
	name := s.nameOf(c)
	sameName := func(other donburi.IComponentType) bool { return other != c && s.nameOf(other) == name }
	unnamedTag := name == "Tag" && c.Typ() == reflect.TypeFor[donburi.Tag]()
	if slices.ContainsFunc(s.types, sameName) || unnamedTag && slices.ContainsFunc(donburi.AllComponentTypes(), sameName) {
		err := fmt.Errorf("two component types have the name %q; give each its own, with SetName or as in donburi.NewTag(\"Player\")", name)
		if !slices.ContainsFunc(s.problems, func(old error) bool { return old.Error() == err.Error() }) {
			s.problems = append(s.problems, err)
		}
	}
	s.types = append(s.types, c)
}

// listTime adds a root for each part of toki's own state.
func (s *saver) listTime() {
	a := s.archive
	if a.World == nil {
		return
	}
	world, err := a.Save()
	s.center.SaveFlags(&world)
	clocks := a.SaveClocks()
	s.problems = append(s.problems, err)
	s.roots = append(s.roots,
		document.Root{Component: clocksSection, Type: reflect.TypeOf(clocks), At: unsafe.Pointer(&clocks)},
		document.Root{Component: worldSection, Type: reflect.TypeFor[lifecycle.SavedWorld](), At: unsafe.Pointer(&world)})
	for _, k := range a.Kinds {
		root, err := k.List(true)
		if s.roots = append(s.roots, root); err != nil {
			s.unplaced = fmt.Errorf("one of its %s %w", k.Name(), err)
		}
	}
}

const (
	clocksSection = "clocks"
	worldSection  = "world"
)

// placeholder stands for a listener of the program's, so that a load can give that its entity.
type placeholder struct {
	Entity    string `json:"entity"`
	Component string `json:"component"`
	Hears     string `json:"hears"`
	Serial    uint64 `json:"serial"`
}

func (f *file) placeholders() []placeholder {
	all := []placeholder{}
	slices.SortStableFunc(f.archive.Program, func(a, b lifecycle.ProgramListener) int { return cmp.Compare(a.Serial, b.Serial) })
	for _, l := range f.archive.Program {
		c, _ := l.Kind.Types()
		all = append(all, placeholder{storage.EntityText(l.Entity), f.nameOf(c), l.Label, l.Serial})
	}
	return all
}

func (s *saver) writeLayout(l *savedLayout) {
	s.printf("\n{\"entities\":%s,\"components\":{", asJSON(l.entities))
	for i, column := range l.columns {
		s.comma(i)
		if s.printf("\n %s:", asJSON(column.name)); column.omitted {
			s.printf("null")
			continue
		}
		s.Out = append(s.Out, '[')
		for row := range l.entities {
			s.comma(row)
			if root := &s.roots[column.first+row]; root.Omitted {
				s.printf("null")
			} else {
				s.Root(root)
			}
		}
		s.Out = append(s.Out, ']')
	}
	s.printf("}}")
}
