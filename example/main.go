// Example is a small arena game that runs on toki. The rules are in package arena, and the drawing
// in package view. With no display, or with -headless, it plays a scripted minute and prints the
// events.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/arena"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
)

type flags struct {
	headless, events bool
	swarm            int
}

func main() {
	var f flags
	flag.BoolVar(&f.headless, "headless", false, "play a scripted minute without a window, and print the events")
	flag.BoolVar(&f.events, "events", false, "print the events while you play")
	flag.Func("swarm", "in a window, start `n` extra timers, to see the inspector under load", f.setSwarm)
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	save := func() (systems.Store, error) { return store.App("toki-example") }
	records, _ := store.App("toki-example-record") // if there is no place for it, save fails too, and says why
	if err := run(f, os.Stdout, save, records, runWindow); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(f flags, out io.Writer, save func() (systems.Store, error), records systems.Store, runGame func(ebiten.Game) error) error {
	if f.headless {
		return playHeadless(out, "No window was asked for")
	}
	s := &session{
		options: arena.Options{
			Config:        systems.Config{TPS: ebiten.TPS()},
			Seed:          rand.Uint64(),
			WaitForPlayer: true,
			CanQuit:       runtime.GOOS != "js",
		},
		openStore: save,
		records:   recordBook{store: records},
		prepare: func(a *arena.Arena) {
			showChestInTitle(a)
			addSwarm(a.World, f.swarm)
			if f.events {
				record(a, func(e entry) { _, _ = fmt.Fprintln(out, e) }) // a closed pipe is no reason to stop the game
			}
		},
	}
	s.begin() // the opening's coroutine starts here, runs on in Update, and is unwound by Shutdown

	err := runGame(inspect(newWindow(s)))

	saveErr := s.arena.Shutdown()
	if err != nil && !s.played {
		return playHeadless(out, fmt.Sprintf("There is no display, or it cannot show the game (%v)", err))
	}
	return errors.Join(err, saveErr)
}
