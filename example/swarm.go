package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// maxSwarm keeps a slip of the finger from taking all the memory.
const maxSwarm = 1_000_000

func (f *flags) setSwarm(value string) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < 0 || n > maxSwarm {
		return fmt.Errorf("it takes a whole number from 0 to %d", maxSwarm)
	}
	f.swarm = n
	return nil
}

// addSwarm starts n endless timers that do nothing, with periods from 1 to 10 s.
func addSwarm(w donburi.World, n int) {
	for range n {
		period := time.Second + rand.N(9*time.Second)
		systems.StartTimer(w, components.TimerData{Tag: "swarm", Delay: 1 + rand.N(period), Interval: period})
	}
}
