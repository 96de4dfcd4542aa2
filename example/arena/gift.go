package arena

import (
	"time"
	_ "time/tzdata" // browsers and Windows have no zone files of their own

	"github.com/toki/toki/components"
)

// dailyGift is a chest that fills at the first 04:00 after it was opened. It holds one gift, however
// long the player stays away.
var dailyGift = chestKind{
	pos: Vec{X: Width/2 + 68, Y: 84},
	lock: components.TimerData{
		Key: "gift", Tag: "gift", Clock: components.Wall,
		Schedule: components.Daily(4, 0, giftZone()), Times: 1,
	},
	opened: GiftOpened, counting: GiftCounting, ready: GiftReady,
}

// giftZone is the same for all players, so a change of the device's zone earns nothing.
func giftZone() *time.Location {
	zone, err := time.LoadLocation("Europe/London")
	if err != nil {
		panic(err) // the zones are in the program
	}
	return zone
}
