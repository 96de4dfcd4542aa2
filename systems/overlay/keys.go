package overlay

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/internal/misuse"
)

var usualKeys = []ebiten.Key{
	ebiten.KeyF1, ebiten.KeyF2, ebiten.KeyF3, ebiten.KeyF4, ebiten.KeyF6, ebiten.KeyF7, ebiten.KeyF8, ebiten.KeyF9, ebiten.KeyF10,
}

// keymap gives the key that is in use for each of the usual ones.
type keymap map[ebiten.Key]ebiten.Key

func newKeymap(changes map[ebiten.Key]ebiten.Key) keymap {
	for usual := range changes {
		if !slices.Contains(usualKeys, usual) {
			misuse.Panicf("overlay.Options.Keys replaces %v, which the inspector does not use; its keys are %v", usual, usualKeys)
		}
	}
	keys, jobs := keymap{}, keymap{}
	for _, usual := range usualKeys {
		key, changed := changes[usual]
		if !changed {
			key = usual
		}
		if key.String() == "" {
			misuse.Panicf("overlay.Options.Keys replaces %v with %d, which is not a key", usual, key)
		}
		if other, taken := jobs[key]; taken {
			misuse.Panicf("overlay.Options.Keys leaves %v with the jobs of both %v and %v; give each a key of its own", key, other, usual)
		}
		keys[usual], jobs[key] = key, usual
	}
	return keys
}

// pressed reports whether the key with a usual one's job went down. Only function keys have a job while
// a tag is being typed.
func (k keymap) pressed(d *devices, usual ebiten.Key, typing bool) bool {
	key := k[usual]
	return d.pressed(key) && (!typing || ebiten.KeyF1 <= key && key <= ebiten.KeyF24)
}
