package aseprite_test

import (
	"fmt"
	"image"
	"log"
	"strings"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/aseprite"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

const knightJSON = `{
 "frames": [
  {"frame": {"x": 0, "y": 0, "w": 12, "h": 16}, "spriteSourceSize": {"x": 4, "y": 8, "w": 12, "h": 16}, "sourceSize": {"w": 32, "h": 24}, "duration": 100},
  {"frame": {"x": 12, "y": 0, "w": 24, "h": 20}, "spriteSourceSize": {"x": 6, "y": 4, "w": 24, "h": 20}, "sourceSize": {"w": 32, "h": 24}, "duration": 50},
  {"frame": {"x": 36, "y": 0, "w": 20, "h": 16}, "spriteSourceSize": {"x": 6, "y": 8, "w": 20, "h": 16}, "sourceSize": {"w": 32, "h": 24}, "duration": 250}
 ],
 "meta": {
  "image": "knight.png",
  "frameTags": [{"name": "swing", "from": 0, "to": 2, "direction": "forward", "repeat": "1", "data": "damage=3"}],
  "slices": [{"name": "hit", "keys": [
   {"frame": 1, "bounds": {"x": 20, "y": 8, "w": 10, "h": 8}},
   {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}
  ]}]
 }
}`

func ExampleDecode() {
	sheet, err := aseprite.Decode(strings.NewReader(knightJSON))
	if err != nil {
		log.Fatal(err)
	}
	swing := sheet.States[0]
	fmt.Println(swing.Name, "takes", swing.Length, "and draws from", sheet.Image)
	fmt.Println("the sprite is", sheet.Size, "and the note says", sheet.Notes["swing"])
	for _, c := range swing.Cels {
		cel := sheet.Cels[c.Index]
		fmt.Println("from", c.At, "show", cel.Bounds, "at", cel.Offset)
	}
	for _, f := range swing.Frames {
		fmt.Println(f.Name, "is open from", f.At, "until", f.Until)
	}
	// Output:
	// swing takes 400ms and draws from knight.png
	// the sprite is (32,24) and the note says damage=3
	// from 0 show (0,0)-(12,16) at (4,8)
	// from 0.25 show (12,0)-(36,20) at (6,4)
	// from 0.375 show (36,0)-(56,16) at (6,8)
	// hit is open from 0.25 until 0.375
}

// One long frame holds the whole swing, and the blow still lands once, on the side that the knight faces.
func ExampleSheet_Slice() {
	sheet, err := aseprite.Decode(strings.NewReader(knightJSON))
	if err != nil {
		log.Fatal(err)
	}
	position := image.Pt(100, 50) // of the untrimmed sprite's top left corner
	enemy := image.Rect(92, 56, 104, 72)

	for _, facesLeft := range []bool{false, true} {
		w := donburi.NewWorld()
		anim := components.StateEvents.Get(w.Entry(w.Create(components.StateEvents)))
		struck := false

		anim.States, anim.Phase = sheet.States, components.FixedUpdate
		anim.OnEvent = func(_ donburi.World, e components.StateEvent) {
			if e.Kind == components.WindowOpened && e.Frame == "hit" {
				struck = false // a new blow
			}
		}
		systems.AddListener(w, components.ListenerData{OnFixedUpdate: func(donburi.World, components.Tick) {
			hit, ok := sheet.Slice("hit", anim.Cel())
			box := hit.Bounds
			if facesLeft {
				box.Min.X, box.Max.X = sheet.Size.X-box.Max.X, sheet.Size.X-box.Min.X
			}
			if ok && !struck && box.Add(position).Overlaps(enemy) {
				struck = true
				fmt.Println("hit with", box)
			}
		}})

		fmt.Println("faces left:", facesLeft)
		systems.AdvanceBy(w, 400*time.Millisecond)
	}
	// Output:
	// faces left: false
	// faces left: true
	// hit with (2,8)-(12,16)
}
