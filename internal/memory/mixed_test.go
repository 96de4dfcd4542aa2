package memory_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/rig"
)

type point struct{ x, y int }

func saveMixed(s *memory.Snapshot, m *memory.Mixed, rules *memory.Rules, roots ...any) {
	s.Begin(rules)
	m.Open(s)
	for _, root := range roots {
		m.Add(root)
	}
	_ = s.End() // nothing here is refused
}

func TestRootsOfMixedTypesAreSavedAndRestored(t *testing.T) {
	var s memory.Snapshot
	var m memory.Mixed
	a, list, b := &point{1, 2}, &[]int{3}, &point{4, 5}
	saveMixed(&s, &m, none(), a, list, b)
	a.x, (*list)[0], b.y = 0, 0, 0

	rig.Equal(t, "the saved field", *memory.SavedPart(&m, 2, &b.y), 5)
	s.Restore()
	rig.Equal(t, "the values", [3]int{a.x, (*list)[0], b.y}, [3]int{1, 3, 5})
}

func TestAMixedListLetsGoOfATypeThatIsNoLongerAdded(t *testing.T) {
	var s memory.Snapshot
	var m memory.Mixed
	rules, root := none(), new([64]int)
	watched := weak.Make(root)
	saveMixed(&s, &m, rules, root)
	for range 2 {
		saveMixed(&s, &m, rules, new(point))
	}
	runtime.GC()
	rig.Equal(t, "the old root was collected", watched.Value() == nil, true)
	runtime.KeepAlive(&m)
}

func TestAStructCanAskToBeFollowed(t *testing.T) {
	type cell struct {
		_ struct{} `checkpoint:"follow"`
		n int
	}
	target := &cell{n: 1}
	var held any = target
	s := save(none(), &held)
	target.n = 2
	s.Restore()
	rig.Equal(t, "the field", target.n, 1)
}
