// Trace prints the digests of a range of traced games, or the whole story of one. Build it at two
// commits and compare what they print, to find where their behaviour differs:
//
//	go run ./internal/randomgame/trace -from 1 -to 5000
//	go run ./internal/randomgame/trace -seed 17 -full
package main

import (
	"flag"
	"fmt"

	"github.com/toki/toki/internal/randomgame"
)

func main() {
	from := flag.Uint64("from", 1, "the first seed")
	to := flag.Uint64("to", 400, "the last seed")
	only := flag.Uint64("seed", 0, "play this seed alone")
	full := flag.Bool("full", false, "print each game's story before its digest")
	flag.Parse()
	if *only != 0 {
		*from, *to = *only, *only
	}
	for seed := *from; seed <= *to; seed++ {
		outcome := randomgame.Trace(seed)
		if *full {
			fmt.Println(outcome.Story)
		}
		fmt.Println(seed, outcome.Story.Digest())
		for _, fault := range outcome.Faults {
			fmt.Printf("%d has a fault: %s\n", seed, fault)
		}
	}
}
