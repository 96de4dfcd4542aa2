package systems

import (
	"cmp"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/yohamta/donburi"
)

// ClockInfo is a clock in a Snapshot.
type ClockInfo struct {
	ID     components.ClockID
	Name   string             // from Clock.Named
	Parent components.ClockID // of a built-in clock, its own ID
	Depth  int                // 0 for a built-in clock
	Owner  donburi.Entity
	Now    time.Duration
	Scale  float64 // its own
	Paused bool    // by itself or from above

	// Its own calls of ScaleFor that are in force. With none, all three are 0.
	Scalings  int
	ScaledBy  float64       // the product of their scales
	ScaledFor time.Duration // until the last of them ends
}

func (rt *runtime) inspectClocks(limit int) (infos []ClockInfo, total int) {
	children := map[*lifecycle.Clock][]*lifecycle.Clock{}
	for _, c := range rt.Clocks.All() {
		if !c.Time.Stopped {
			total++
			children[c.Clock] = append(children[c.Clock], c)
		}
	}
	var walk func(parent *lifecycle.Clock, depth int, parentPaused bool)
	walk = func(parent *lifecycle.Clock, depth int, parentPaused bool) {
		for _, c := range children[parent] {
			if len(infos) >= limit {
				return
			}
			paused := parentPaused || c.PausedItself()
			info := ClockInfo{
				ID: components.ClockID(c.Time.ID), Name: c.Name, Parent: components.ClockID(cmp.Or(parent, c).Time.ID), Depth: depth,
				Owner: c.Owner, Now: c.Time.Now(), Scale: c.Time.Scale, Paused: paused,
			}
			info.Scalings, info.ScaledBy, info.ScaledFor = c.Time.Scalings()
			infos = append(infos, info)
			walk(c, depth+1, paused)
		}
	}
	walk(nil, 0, false)
	return infos, total
}
