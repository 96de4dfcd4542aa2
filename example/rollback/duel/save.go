package duel

import (
	"errors"
	"fmt"
	"slices"

	"github.com/toki/toki/systems/rewind"
)

// Save returns the whole game as bytes, in any frame.
func (g *Game) Save() ([]byte, error) { return rewind.Save(g.World) }

// Load returns the game that Save wrote, in a new world.
func Load(data []byte) (*Game, error) {
	g := New(0) // for its names and layouts; the dice are in the save
	if err := rewind.Load(g.World, data); err != nil {
		return nil, errors.Join(err, g.Shutdown())
	}
	players := slices.Collect(Player.Iter(g.World))
	if len(players) != len(g.Players) {
		return nil, errors.Join(fmt.Errorf("the save has %d players, and a duel needs two", len(players)), g.Shutdown())
	}
	copy(g.Players[:], players)
	return g, nil
}
