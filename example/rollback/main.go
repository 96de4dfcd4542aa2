// Rollback shows rollback netcode on toki's checkpoints: two peers play one small game side by side,
// over a link whose lag you can change. You can save it, and drop a peer to see it rejoin.
// With no display, or with -headless, it plays a script and prints the peers' sums.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/example/rollback/match"
	"github.com/toki/toki/example/rollback/quicksave"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/store"
)

func main() {
	headless := flag.Bool("headless", false, "play a script without a window, and print the sums")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	open := func() (systems.Store, error) { return store.App("toki-rollback") }
	if err := run(*headless, os.Stdout, open, runWindow); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(headless bool, out io.Writer, slot quicksave.Slot, runGame func(ebiten.Game) error) error {
	if headless {
		return match.PlayScript(out)
	}
	m, err := match.New(rand.Uint64())
	if err != nil {
		return err
	}
	w := newWindow(m, slot)
	err = runGame(w)
	if err == nil || w.played {
		return errors.Join(err, m.Shutdown())
	}
	_, printErr := fmt.Fprintf(out, "There is no display, or it cannot show the game (%v), so a script plays.\n", err)
	return errors.Join(printErr, m.Shutdown(), match.PlayScript(out))
}
