package art_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/example/art"
)

// summary lists the states, with ! on those that finish, and their events and [windows].
func summary(s *art.Sprite) string {
	var out []string
	for _, state := range s.Sheet.States {
		text := state.Name
		if state.Mode == components.PlayOnce {
			text += "!"
		}
		for _, f := range state.Frames {
			if f.Until > f.At {
				text += fmt.Sprintf(":[%s]", f.Name)
			} else {
				text += ":" + f.Name
			}
		}
		out = append(out, text)
	}
	return strings.Join(out, " ")
}

// placed is where a cel is drawn when its sprite stands at the origin.
func placed(s *art.Sprite, index int) image.Rectangle {
	cel := s.Sheet.Cels[index]
	return image.Rectangle{Max: cel.Bounds.Size()}.Add(cel.Offset).Sub(s.Anchor)
}

func TestSheetsHaveWhatTheGamePlays(t *testing.T) {
	for sprite, want := range map[*art.Sprite]string{
		art.Hero:  "idle walk:step:step swing!:[hit]:[combo] dash hurt! die! backswing!:[hit]",
		art.Slime: "spawn! walk hurt! die!",
		art.Bat:   "spawn! walk hurt! die!",
		art.Chest: "closed ready open!",
		art.Coin:  "spin",
		art.Torch: "burn",
		art.Tiles: "floor floor-split floor-cracked floor-mossy wall-face wall-top heart-full heart-empty",
	} {
		if got := summary(sprite); got != want {
			t.Errorf("%s has %q, want %q", sprite.Sheet.Image, got, want)
		}
		for i, cel := range sprite.Sheet.Cels {
			if cel.Bounds.Empty() || !cel.Bounds.In(sprite.Image.Bounds()) {
				t.Errorf("%s: cel %d lies at %v in %v", sprite.Sheet.Image, i, cel.Bounds, sprite.Image.Bounds())
			}
		}
	}
}

func TestAnchorsAreAtTheFeet(t *testing.T) {
	for sprite, state := range map[*art.Sprite]string{
		art.Hero: "idle", art.Slime: "walk", art.Bat: "walk", art.Chest: "closed", art.Coin: "spin", art.Torch: "burn",
	} {
		r := placed(sprite, sprite.Still(state))
		if lean := r.Min.X + r.Max.X; r.Max.Y < 0 || r.Max.Y > 2 || lean < -6 || lean > 6 {
			t.Errorf("%s covers %v round its anchor", sprite.Sheet.Image, r)
		}
	}
}

func TestTheHitWindowShowsTheArc(t *testing.T) {
	swing := art.Hero.Sheet.States[2]
	if swing.Length != 300*time.Millisecond {
		t.Errorf("%s takes %v", swing.Name, swing.Length)
	}
	hit := swing.Frames[0]
	for _, cel := range swing.Cels {
		reach := placed(art.Hero, cel.Index).Max.X
		if cel.At < hit.At && reach > 12 || cel.At >= hit.At && cel.At < hit.Until && reach != 24 {
			t.Errorf("the cel at %v reaches %d px, with the window at %v to %v", cel.At, reach, hit.At, hit.Until)
		}
	}
}

func TestFloorsAndWallsFillTheirTile(t *testing.T) {
	for _, state := range art.Tiles.Sheet.States {
		r := placed(art.Tiles, art.Tiles.Still(state.Name))
		if !strings.HasPrefix(state.Name, "heart") && r != image.Rect(0, 0, 16, 16) {
			t.Errorf("%s covers %v", state.Name, r)
		}
	}
}
