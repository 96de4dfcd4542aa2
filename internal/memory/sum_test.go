package memory_test

import (
	"fmt"
	"math"
	"testing"
	"unsafe"

	"github.com/toki/toki/internal/memory"
	"github.com/toki/toki/internal/rig"
)

func difference[T any](first, second *saved[T]) *memory.Difference {
	values := memory.Compare(&first.Snapshot, &second.Snapshot)
	for i := range first.roots.Pointers() {
		d := values.Root(&first.roots.Group, &second.roots.Group, i)
		if d != nil {
			return d
		}
	}
	return nil
}

// wantSame checks that two values have one sum and no difference.
func wantSame[T any](t *testing.T, rules *memory.Rules, a, b T) {
	t.Helper()
	first, second := save(rules, &a), save(rules, &b)
	rig.Equal(t, "the second sum", second.sum(), first.sum())
	rig.Equal(t, "the difference", difference(first, second), nil)
}

// wantDifferent checks that two values have two sums, and the difference as "path: first / second".
func wantDifferent[T any](t *testing.T, rules *memory.Rules, a, b T, want string) {
	t.Helper()
	first, second := save(rules, &a), save(rules, &b)
	d := difference(first, second)
	if d == nil || first.sum() == second.sum() {
		t.Fatalf("the difference is %v, and the sums are %x and %x", d, first.sum(), second.sum())
	}
	rig.Equal(t, "the difference", fmt.Sprintf("%s: %s / %s", d.Path, d.First, d.Second), want)
}

// Peers on other platforms, and of other builds, must come to the same number.
func TestTheSumIsFixed(t *testing.T) {
	rig.Equal(t, "the sum", fmt.Sprintf("%016x", save(none(), sample()).sum()), "4fea6b9431270f0a")
}

func TestEveryChangeIsSummedAndNamed(t *testing.T) {
	rules := none()
	wantSame(t, rules, sample(), sample())
	for path, change := range changes {
		value := sample()
		first := save(rules, value)
		change(value)
		second := save(rules, value)
		rig.Equal(t, path+": the first sum, worked out afterwards", first.sum(), save(rules, sample()).sum())
		rig.Equal(t, path+": the sums are equal", first.sum() == second.sum(), false)
		rig.Equal(t, "the path", difference(first, second).Path, path)
	}
}

func TestWhatTheSumIgnores(t *testing.T) {
	wantSame(t, sharing[node](), &node{value: 1}, &node{value: 2})
	wantSame(t, none(), func() {}, func() { t.Fail() })
	wantSame(t, none(), uintptr(1), 2)
	wantSame(t, none(), math.NaN(), math.Float64frombits(0xfff8000000000000))
	wantSame(t, none(), nil, make([]int, 0, 8))
	wantSame(t, none(), nil, map[int]int{})

	var box any = named{[]string{"a"}}
	wantSame(t, none(), [2]any{box, box}, [2]any{box, box.(named)})

	type padded struct {
		A byte
		B int32
	}
	clean, dirty := new(padded), new(padded)
	(*[8]byte)(unsafe.Pointer(dirty))[1] = 0xff
	rig.Equal(t, "the sum with other padding", save(none(), dirty).sum(), save(none(), clean).sum())
}

func TestWhatTheSumTellsApart(t *testing.T) {
	wantDifferent(t, none(), nil, &node{}, ": nil / not nil")
	wantDifferent(t, following[node](), &node{}, nil, ": not nil / nil")
	wantDifferent[any](t, none(), int32(1), uint32(1), ": of type int32 / of type uint32")
	wantDifferent(t, none(), [2]string{"ab", ""}, [2]string{"a", "b"}, `[0]: "ab" / "a"`)
	wantDifferent(t, none(), [2][]int{{1}, {2}}, [2][]int{{2}, {1}}, "[0][0]: 1 / 2")
	wantDifferent(t, none(), [2]any{named{[]string{"a"}}, named{}}, [2]any{named{}, named{[]string{"a"}}}, "[0].names: of length 1 / of length 0")
	wantDifferent(t, none(), map[int]int{1: 1, 2: 2}, map[int]int{1: 1, 2: 3}, "[2]: 2 / 3")

	shared := []int{1}
	wantDifferent(t, none(), [2][]int{shared, shared}, [2][]int{{1}, {1}}, "[1]: shared with an earlier value / not shared with it")

	rules := none()
	d := difference(save(rules, &map[int]int{1: 0}), save(rules, &map[int]int{2: 0}))
	if *d != (memory.Difference{Path: "[1]", First: "present", Second: "missing"}) && *d != (memory.Difference{Path: "[2]", First: "missing", Second: "present"}) {
		t.Errorf("the difference of keys is %v", d)
	}
}

// Keys that are pointers cannot be sorted, and these lead to each other.
func TestTheSumOfAGraphIgnoresMapOrder(t *testing.T) {
	type place struct {
		id    int
		roads map[*place][]int
	}
	build := func(last int) *place {
		places := make([]*place, 30)
		for i := range places {
			places[i] = &place{id: i, roads: map[*place][]int{}}
		}
		for i, p := range places {
			for _, step := range []int{1, 7, 11, 29} {
				p.roads[places[(i+step)%len(places)]] = []int{step}
			}
		}
		places[15].id = last
		return places[0]
	}
	rules := following[place]()
	want := save(rules, build(15)).sum()
	for range 20 {
		rig.Equal(t, "the sum", save(rules, build(15)).sum(), want)
	}
	rig.Equal(t, "another graph has that sum", save(rules, build(16)).sum() == want, false)
}

func TestATypeCanSupplyItsSum(t *testing.T) {
	type timer struct {
		wall bool
		left []int
	}
	rules := none()
	memory.SumWith(rules, func(h *memory.Hash, saved *timer) {
		if !saved.wall {
			memory.SumFields(h, saved)
		}
	})
	game := &timer{left: []int{1}}
	rig.Equal(t, "the sum with one that adds nothing", save(rules, &timer{wall: true}, game).sum(), save(rules, game).sum())
	wantDifferent(t, rules, *game, timer{left: []int{2}}, ".left[0]: 1 / 2")

	memory.SumWith(rules, func(h *memory.Hash, saved *timer) { memory.Sum(h, &saved.left) })
	wantSame(t, rules, *game, timer{true, []int{1}})
	wantDifferent(t, rules, *game, timer{left: []int{2}}, ": one memory_test.timer / another")
}

func TestASumCanReadTheSavedCopyOfARoot(t *testing.T) {
	rules := none()
	var read []int
	memory.SumWith(rules, func(h *memory.Hash, pointer **node) {
		target := memory.Saved(h, *pointer)
		if target != nil {
			read = append(read, target.value)
		}
	})
	a := &node{value: 1, next: &node{value: 5}}
	b := &node{next: a}
	s := save(rules, a, b)
	a.value = 2
	s.sum()
	s.again(rules, b, a)
	s.sum()
	rig.Equal(t, "what was read", fmt.Sprint(read), "[1 2]")
}
