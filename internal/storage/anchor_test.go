package storage_test

import (
	"testing"

	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

func TestAnchorKeepsAValueForEachWorld(t *testing.T) {
	anchor := storage.NewAnchor[record]("anchor")
	first, second := donburi.NewWorld(), donburi.NewWorld()
	mine, yours := new(record), new(record)
	anchor.Tie(first, mine)
	_, everHad := anchor.Find(second)
	rig.Equal(t, "had, at first", everHad, false)
	e := anchor.Tie(second, yours)
	second.Entry(e).AddComponent(extra)
	found, _ := anchor.Find(first)
	rig.Equal(t, "the first world's", found, mine)
	found, _ = anchor.Find(second)
	rig.Equal(t, "the second's, in another layout", found, yours)
}

func TestAnchorRemembersThatItWasThere(t *testing.T) {
	anchor, w := storage.NewAnchor[record]("anchor"), donburi.NewWorld()
	w.Remove(anchor.Tie(w, new(record)))
	found, everHad := anchor.Find(w)
	rig.Equal(t, "the removed value", found, nil)
	rig.Equal(t, "had, at last", everHad, true)

	next := new(record)
	anchor.Tie(w, next)
	found, _ = anchor.Find(w)
	rig.Equal(t, "the next value", found, next)
	rig.Equal(t, "layouts", len(w.Archetypes()), 1)
}

func TestAnchorIsNotCopiedWithItsLayout(t *testing.T) {
	anchor, first, second := storage.NewAnchor[record]("anchor"), donburi.NewWorld(), donburi.NewWorld()
	e := anchor.Tie(first, new(record))
	second.Create(first.Entry(e).Archetype().ComponentTypes()...)
	found, everHad := anchor.Find(second)
	rig.Equal(t, "the second world's value", found, nil)
	rig.Equal(t, "had", everHad, false)
}
