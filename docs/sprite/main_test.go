package main

import (
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems"
)

func Example() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	screen := ebiten.NewImage(g.Layout(0, 0))
	show := func() {
		g.Draw(screen)
		fmt.Println(g.anim.State(), g.picture().Bounds())
	}

	show()
	for range 50 {
		if err := g.Update(); err != nil {
			log.Fatal(err)
		}
	}
	show()
	g.anim.Play("walk")
	show()
	systems.AdvanceBy(g.world, 400*time.Millisecond)
	show()
	// Output:
	// idle (0,0)-(32,32)
	// idle (96,0)-(128,32)
	// walk (0,32)-(32,64)
	// walk (160,32)-(192,64)
}
