package lifecycle_test

import (
	"testing"

	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/rig"
	"github.com/yohamta/donburi"
)

type (
	holderFirst struct {
		lifecycle.Holder[holderFirst, int]
		Setting int
	}
	holderSecond struct {
		Setting int
		lifecycle.Holder[holderSecond, int]
	}
)

// Package storage reads a component's holder at the component's own address.
func TestKindNeedsItsHolderAsTheFirstField(t *testing.T) {
	first := rig.Caught(func() { lifecycle.NewKind[int](donburi.NewComponentType[holderFirst](), 0, nil) })
	rig.Equal(t, "the panic with the holder first", first, nil)
	second := rig.Caught(func() { lifecycle.NewKind[int](donburi.NewComponentType[holderSecond](), 0, nil) })
	rig.Equal(t, "there is one with the holder second", second != nil, true)
}
