package memory_test

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"unsafe"
	"weak"

	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/rig"
)

// saved is a snapshot with one list of roots.
type saved[T any] struct {
	memory.Snapshot
	roots memory.Roots[T]
}

func save[T any](rules *memory.Rules, roots ...*T) *saved[T] {
	s := new(saved[T])
	s.again(rules, roots...)
	return s
}

func (s *saved[T]) again(rules *memory.Rules, roots ...*T) {
	s.Begin(rules)
	s.roots.Open(&s.Snapshot)
	for _, root := range roots {
		s.roots.Add(root)
	}
	_ = s.End() // nothing here is refused
}

func (s *saved[T]) sum() uint64 {
	h := s.Hash()
	h.Group(&s.roots.Group)
	return h.Finish()
}

func none() *memory.Rules { return new(memory.Rules) }

func following[T any]() *memory.Rules {
	rules := none()
	memory.Follow[T](rules)
	return rules
}

type named struct{ names []string }

func (n named) String() string { return strings.Join(n.names, " ") }

type everything struct {
	flag    bool
	small   int8
	number  int
	real    float32
	wave    complex128
	text    string
	grid    [2][2]uint16
	lists   [2][]int
	nested  [][]string
	table   map[string][]int
	same    map[int]int
	boxed   any
	direct  any
	methods fmt.Stringer
	nothing struct{}
}

func sample() *everything {
	return &everything{
		flag: true, small: -3, number: -70000, real: 1.5, wave: 2i, text: "more than eight bytes",
		grid:    [2][2]uint16{{1, 2}, {3, 4}},
		lists:   [2][]int{{1}, {2, 3}},
		nested:  [][]string{{"a"}, nil, {"b", "c"}},
		table:   map[string][]int{"x": {1}, "y": {2}},
		same:    map[int]int{1: 2, 3: 4},
		boxed:   [1]any{[]byte("abc")},
		direct:  map[bool]string{true: "yes"},
		methods: named{[]string{"n"}},
		nothing: struct{}{},
	}
}

// changes has one change to each part of a sample, by the path of what it changes.
var changes = map[string]func(*everything){
	".flag":             func(e *everything) { e.flag = false },
	".small":            func(e *everything) { e.small++ },
	".number":           func(e *everything) { e.number++ },
	".real":             func(e *everything) { e.real++ },
	".wave":             func(e *everything) { e.wave = 2 },
	".text":             func(e *everything) { e.text = "more than eight byteS" },
	".grid[1][0]":       func(e *everything) { e.grid[1][0]++ },
	".lists[1][1]":      func(e *everything) { e.lists[1][1]++ },
	".lists[0]":         func(e *everything) { e.lists[0] = append(e.lists[0], 0) },
	".nested[2][0]":     func(e *everything) { e.nested[2][0] = "z" },
	`.table["y"][0]`:    func(e *everything) { e.table["y"][0]++ },
	`.table["x"][0]`:    func(e *everything) { e.table["x"], e.table["y"] = []int{2}, []int{2} },
	".same":             func(e *everything) { delete(e.same, 1) },
	".same[3]":          func(e *everything) { e.same[3] = 2 },
	".boxed[0][2]":      func(e *everything) { e.boxed.([1]any)[0].([]byte)[2]++ },
	".boxed":            func(e *everything) { e.boxed = 1 },
	".direct[true]":     func(e *everything) { e.direct.(map[bool]string)[true] = "no" },
	".methods.names[0]": func(e *everything) { e.methods.(named).names[0] = "m" },
	".methods":          func(e *everything) { e.methods = nil },
}

func TestEveryChangeIsUndone(t *testing.T) {
	value := sample()
	s := save(none(), value)
	for path, change := range changes {
		change(value)
		s.Restore()
		if !reflect.DeepEqual(value, sample()) {
			t.Fatalf("after a change to %s: %+v", path, value)
		}
	}
}

func TestFlatValuesOfEverySize(t *testing.T) {
	for size := range 70 {
		var s memory.Snapshot
		var g memory.Group
		// The values are neighbours, with a byte between them that must be left alone.
		live := []byte(strings.Repeat("a", size) + "-" + strings.Repeat("b", size) + "-")
		want := strings.ReplaceAll(string(live), "-", "x")
		s.Begin(none())
		g.Open(&s, reflect.ArrayOf(size, reflect.TypeFor[byte]()))
		g.AddAll([]unsafe.Pointer{unsafe.Pointer(&live[0]), nil, unsafe.Pointer(&live[size+1])})
		_ = s.End() // nothing here is refused
		copy(live, strings.Repeat("x", len(live)))
		s.Restore()
		rig.Equal(t, "the bytes", string(live), want)
	}
}

func TestSlicesAndMapsKeepTheirIdentity(t *testing.T) {
	type holder struct {
		list []int
		hit  map[int]bool
	}
	list, hit := []int{1, 2, 3}, map[int]bool{1: true}
	a, b := &holder{list, hit}, &holder{list[1:], hit}
	s := save(none(), a, b)
	list[1] = 9
	hit[2] = true
	*a = holder{}
	b.list = append(b.list, 4)
	s.Restore()
	rig.Equal(t, "the contents", fmt.Sprint(list, hit), "[1 2 3] map[1:true]")
	rig.Equal(t, "the first's element", &a.list[1], &list[1])
	rig.Equal(t, "the second's element", &b.list[0], &list[1])
	a.hit[5] = true
	rig.Equal(t, "seen by the other", b.hit[5] && hit[5], true)
}

func TestAnEmptyMapIsEmptiedAgain(t *testing.T) {
	m := map[int]int{}
	s := save(none(), &m)
	m[1] = 1
	s.Restore()
	rig.Equal(t, "the length", len(m), 0)
}

type node struct {
	value int
	next  *node
}

func TestAPointerIsFollowedUnlessShared(t *testing.T) {
	for want, rules := range map[int]*memory.Rules{1: none(), 2: sharing[node]()} {
		target := &node{value: 1}
		target.next = &node{next: target}
		root := &struct{ direct, wrapped any }{target, struct{ a, b *node }{b: target}}
		s := save(rules, root)
		target.value = 2
		root.direct = nil
		s.Restore()
		rig.Equal(t, "the pointer", root.direct.(*node), target)
		rig.Equal(t, "the value", target.value, want)
	}
}

func TestChainsAndCyclesNeedNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	type wrapper struct{ inner any }
	for name, wrap := range map[string]func(any) any{
		"pointers":   func(inner any) any { return &wrapper{inner} },
		"interfaces": func(inner any) any { return wrapper{inner} },
		"slices":     func(inner any) any { return []any{inner} },
		"maps":       func(inner any) any { return map[int]any{0: inner} },
	} {
		end := []any{1, nil}
		var chain any = end
		for range 30_000 {
			chain = wrap(chain)
		}
		end[1] = chain
		rules := following[wrapper]()
		first := save(rules, &chain)
		end[0] = 2
		second := save(rules, &chain)
		d := difference(first, second)
		if first.sum() == second.sum() || d == nil || d.First != "1" || len(d.Path) > 200 {
			t.Errorf("%s: the difference is %v", name, d)
		}
		first.Restore()
		rig.Equal(t, name, end[0].(int), 1)
	}
}

type tagged struct {
	before  byte
	skipped []int `checkpoint:"-"`
	gap     byte  `checkpoint:"-"`
	after   byte
	kept    []int `checkpoint:"keep"`
	quiet   []int `checkpoint:"nosum"`
}

func TestTags(t *testing.T) {
	for name, around := range map[string]func(*[1]tagged) any{
		"in an array": func(v *[1]tagged) any { return v },
		"in a slice":  func(v *[1]tagged) any { return v[:] },
	} {
		values := [1]tagged{{1, []int{1}, 1, 1, []int{1}, []int{1}}}
		root, v, rules := around(&values), &values[0], following[[1]tagged]()
		s := save(rules, &root)
		v.skipped[0], v.kept[0], v.quiet[0] = 2, 2, 2
		*v = tagged{1, []int{3}, 3, 1, nil, nil}
		rig.Equal(t, name+": the sum", save(rules, &root).sum(), s.sum())
		v.before, v.after = 3, 3
		s.Restore()
		rig.Equal(t, name, fmt.Sprint(*v), "{1 [3] 3 1 [2] [1]}")
	}
	rig.WantMisuse(t, func() {
		save(none(), &struct {
			n int `checkpoint:"skip"`
		}{1})
	}, `"skip"`, "field n", `"keep"`)
}

func TestKeptTypes(t *testing.T) {
	type table []named
	rules := none()
	memory.Keep[named](rules)
	shared := table{{[]string{"a"}}}
	root := &struct {
		all table
		one named
	}{shared, shared[0]}
	s := save(rules, root)
	shared[0].names[0] = "b"
	shared[0].names = []string{"c"}
	root.all, root.one = nil, named{}
	rig.Equal(t, "the sum", save(rules, root).sum(), s.sum())
	s.Restore()
	rig.Equal(t, "the root", fmt.Sprint(root.all, root.one), "[c] b")
}

func TestASnapshotKeepsTheRulesThatItWasSavedWith(t *testing.T) {
	rules, root := none(), &node{next: &node{value: 1}}
	s := save(rules, root)
	before := s.sum()
	memory.Follow[node](rules)
	rig.Equal(t, "the sum", s.sum(), before)
	s.again(rules, root)
	root.next.value = 2
	s.Restore()
	rig.Equal(t, "the followed value", root.next.value, 1)
}

// Under the race detector, this fails if Restore writes to what has not changed.
func TestUnchangedTablesCanBeSharedWithOtherGoroutines(t *testing.T) {
	shared := sample()
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			own := *shared
			for range 200 {
				save(none(), &own).Restore()
			}
		})
	}
	wg.Wait()
	rig.Equal(t, "unchanged", reflect.DeepEqual(shared, sample()), true)
}

func TestSavedPointersSurviveCollections(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	roots := make([]*node, 2000)
	for i := range roots {
		roots[i] = &node{next: &node{value: i}}
	}
	rules, s := none(), new(saved[node])
	for range 100 {
		s.again(rules, roots...)
		for _, root := range roots {
			root.next = &node{value: -1} // only the snapshot holds the old one now
		}
		s.Restore()
		s.again(rules) // and now only the root
	}
	for i, root := range roots {
		rig.Equal(t, "a value", root.next.value, i)
	}
}

func TestASmallerSaveLetsGo(t *testing.T) {
	rules, target := none(), &node{}
	watched := weak.Make(target)
	s := save(rules, &[]*node{nil}, &[]*node{target})
	s.again(rules, &[]*node{nil})
	runtime.GC()
	rig.Equal(t, "what is left", watched.Value(), nil)
	runtime.KeepAlive(s)
}

func TestAWarmSaveDoesNotAllocate(t *testing.T) {
	rules, roots := none(), []*everything{sample(), sample()}
	s := save(rules, roots...)
	rig.Equal(t, "allocations", testing.AllocsPerRun(10, func() { s.again(rules, roots...) }), 0)
}

// record is like a timer: 320 bytes, with pointers that are kept, interfaces, and empty slices.
type record struct {
	Numbers      [20]int64
	Neighbours   [6]*record
	Name         string
	Call         func()
	Owner, Data  any
	Waits, Marks []int
	Scratch      int `checkpoint:"-"`
}

func BenchmarkRecords(b *testing.B) {
	roots := make([]*record, 3000)
	for i := range roots {
		roots[i] = &record{Name: "timer", Owner: roots[i/2], Neighbours: [6]*record{roots[i/2]}}
	}
	rules := none()
	s := save(rules, roots...)
	for name, work := range map[string]func(){
		"save":    func() { s.again(rules, roots...) },
		"restore": s.Restore,
		"sum":     func() { s.sum() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(roots)), "ns/record")
		})
	}
}

func sharing[T any]() *memory.Rules {
	rules := none()
	memory.Share(rules, reflect.TypeFor[T]())
	return rules
}
