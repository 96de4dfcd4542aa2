package randomgame

import (
	"fmt"
	"strings"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/aseprite"
)

// sheet gives every table its state "walk". Its window "hit" comes from a slice, which moves while it is open.
var sheet = func() *aseprite.Sheet {
	s, err := aseprite.Decode(strings.NewReader(`{
		"frames": [{"frame": {}, "duration": 50}, {"frame": {}, "duration": 50}, {"frame": {}, "duration": 50}, {"frame": {}, "duration": 50}],
		"meta": {
			"frameTags": [{"name": "walk", "from": 0, "to": 3}],
			"layers": [{"name": "feet", "cels": [{"frame": 0, "data": "step"}, {"frame": 2, "data": "dust"}]}],
			"slices": [{"name": "hit", "keys": [
				{"frame": 1, "bounds": {"x": 1, "w": 4, "h": 4}}, {"frame": 2, "bounds": {"x": 2, "w": 4, "h": 4}}, {"frame": 3, "bounds": {}}
			]}]
		}}`))
	if err != nil {
		panic(err)
	}
	s.States[0].Frames[2].Data = 7 // dust
	return s
}()

// describeBox tells where the table's picture has its slice, if it has.
func describeBox(s *components.StateEventsData) string {
	hit, ok := sheet.Slice("hit", s.Cel())
	return mention(ok, fmt.Sprint("box ", hit.Bounds))
}
