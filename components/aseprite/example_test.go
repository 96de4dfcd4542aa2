package aseprite_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/toki/toki/components/aseprite"
)

const knightJSON = `{
 "frames": [
  {"frame": {"x": 0, "y": 0, "w": 12, "h": 16}, "spriteSourceSize": {"x": 4, "y": 8, "w": 12, "h": 16}, "duration": 100},
  {"frame": {"x": 12, "y": 0, "w": 24, "h": 20}, "spriteSourceSize": {"x": 6, "y": 4, "w": 24, "h": 20}, "duration": 50},
  {"frame": {"x": 36, "y": 0, "w": 20, "h": 16}, "spriteSourceSize": {"x": 6, "y": 8, "w": 20, "h": 16}, "duration": 250}
 ],
 "meta": {
  "image": "knight.png",
  "frameTags": [{"name": "swing", "from": 0, "to": 2, "direction": "forward", "repeat": "1"}],
  "layers": [{"name": "sword", "cels": [{"frame": 1, "data": "[hit]"}]}]
 }
}`

func ExampleDecode() {
	sheet, err := aseprite.Decode(strings.NewReader(knightJSON))
	if err != nil {
		log.Fatal(err)
	}
	swing := sheet.States[0]
	fmt.Println(swing.Name, "takes", swing.Length, "and draws from", sheet.Image)
	for _, c := range swing.Cels {
		cel := sheet.Cels[c.Index]
		fmt.Println("from", c.At, "show", cel.Bounds, "at", cel.Offset)
	}
	for _, f := range swing.Frames {
		fmt.Println(f.Name, "is open from", f.At, "until", f.Until)
	}
	// Output:
	// swing takes 400ms and draws from knight.png
	// from 0 show (0,0)-(12,16) at (4,8)
	// from 0.25 show (12,0)-(36,20) at (6,4)
	// from 0.375 show (36,0)-(56,16) at (6,8)
	// hit is open from 0.25 until 0.375
}
