package rewind_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"sync"

	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleTake() {
	w := donburi.NewWorld()
	hero := w.Entry(w.Create(Health))
	Health.Get(hero).Points = 3

	start, err := rewind.Take(w)
	must(err)
	hero.Remove()

	must(start.Restore())
	fmt.Println(hero.Valid(), Health.Get(hero).Points)
	// Output: true 3
}

func ExampleCheckpoint_Sum() {
	join := func() (donburi.World, *rewind.Checkpoint) {
		w := donburi.NewWorld()
		rewind.DeclareLayout(w, Health)
		rewind.DeclareLayout(w, Health, Enemy)
		rewind.DeclareEvent(w, Hurt)
		cp, err := rewind.Take(w)
		must(err)
		return w, cp
	}
	here, ours := join()
	there, theirs := join()

	there.Create(Health, Enemy) // a wrong guess
	must(theirs.Restore())

	for _, w := range []donburi.World{here, there} {
		w.Create(Health)
		w.Create(Health, Enemy)
	}
	must(ours.Retake())
	must(theirs.Retake())
	fmt.Println(ours.Sum() == theirs.Sum())
	// Output: true
}

func ExampleHistory() {
	w := donburi.NewWorld()
	health := Health.Get(w.Entry(w.Create(Health)))
	history := rewind.NewHistory(w, 60)
	for range 100 {
		health.Points++
		must(history.Record())
	}

	must(history.Back(8))
	fmt.Println(health.Points, history.Len())
	// Output: 92 52
}

func ExampleExclude() {
	w := donburi.NewWorld()
	rewind.Exclude(w, Sprite)
	hero := w.Entry(w.Create(Health, Sprite))

	cp, err := rewind.Take(w)
	must(err)
	Health.Get(hero).Points = 5
	Sprite.Get(hero).Frame = 5

	must(cp.Restore())
	fmt.Println(Health.Get(hero).Points, Sprite.Get(hero).Frame)
	// Output: 0 5
}

func ExampleShare() {
	type Tileset struct{ Draws int }
	type RoomData struct {
		Tiles   *Tileset
		Dice    *rand.Rand
		Hovered bool `toki:"-"`
	}
	Room := donburi.NewComponentType[RoomData]()
	w := donburi.NewWorld()
	room := Room.Get(w.Entry(w.Create(Room)))
	*room = RoomData{Tiles: new(Tileset), Dice: rand.New(rand.NewPCG(1, 2))}

	rewind.Share[Tileset](w)
	cp, err := rewind.Take(w)
	must(err)
	first := room.Dice.Uint64()
	room.Tiles.Draws, room.Hovered = 7, true

	must(cp.Restore())
	fmt.Println(room.Dice.Uint64() == first, room.Tiles.Draws, room.Hovered)
	// Output: true 7 true
}

func ExampleFollow() {
	type Score struct {
		sync.Mutex
		Points int
	}
	Board := donburi.NewComponentType[*Score]()
	w := donburi.NewWorld()
	Board.SetValue(w.Entry(w.Create(Board)), new(Score))
	_, err := rewind.Take(w)
	fmt.Println(err != nil)

	rewind.Follow[Score](w) // no other goroutine uses it
	_, err = rewind.Take(w)
	fmt.Println(err)
	// Output:
	// true
	// <nil>
}

func ExampleStatic() {
	w := donburi.NewWorld()
	Wall := donburi.NewTag().SetName("Wall")
	rewind.Static(w, Wall)
	wall := w.Entry(w.Create(Wall, Health))
	cp, err := rewind.Take(w)
	must(err)
	Health.Get(wall).Points = 3
	wall.Remove()

	must(cp.Restore())
	fmt.Println(wall.Valid(), Health.Get(wall).Points)
	// Output: true 3
}

func ExampleCheck() {
	w := donburi.NewWorld()
	hero := w.Entry(w.Create(Health))

	potions := 0 // outside the world, so it does not go back
	fmt.Println(rewind.Check(w, 60, func(frame int) {
		if frame == 20 {
			potions++
		}
		Health.Get(hero).Points = 10 * potions
	}))
	// Output: toki: frame 20: entity 1's HealthData.Points was 10, but 20 when played again; it depends on something that did not go back, such as a variable outside the world, something that is shared or left out, or the order of a map
}
