package main

import (
	"math/rand/v2"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// addSwarm starts n endless timers that do nothing, with periods from 1 to 10 s.
func addSwarm(w donburi.World, n int) {
	for range n {
		period := time.Second + rand.N(9*time.Second)
		systems.StartTimer(w, components.TimerData{Tag: "swarm", Delay: 1 + rand.N(period), Interval: period})
	}
}
