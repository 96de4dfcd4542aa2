package rewind_test

import (
	"fmt"
	"log"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

type BombData struct {
	Height float64
	Fuse   components.TimerData
	Loot   any
}

type Gold struct{ Coins int }

var Bomb = donburi.NewComponentType[BombData]()

func explode(w donburi.World, f components.Firing) {
	bomb := Bomb.Get(w.Entry(f.Owner))
	fmt.Println("bang at", f.At, "and height", bomb.Height, "leaves", bomb.Loot)
}

// setUp is what a new game and a loaded one have in common.
func setUp() donburi.World {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: 60})
	rewind.Name(w, "explode", explode)
	rewind.Register(w, Gold{})
	return w
}

func ExampleSave() {
	w := setUp()
	entry := w.Entry(w.Create(Bomb))
	Bomb.SetValue(entry, BombData{Fuse: components.TimerData{Delay: 3 * time.Second, OnFire: explode}, Loot: Gold{25}})
	systems.Tween(w, tween.To(&Bomb.Get(entry).Height, 8, 2*time.Second)).OwnedBy(entry.Entity())
	systems.RunFor(w, time.Second)

	data, err := rewind.Save(w)
	if err != nil {
		log.Fatal(err)
	}

	// Later, in this process or another:
	w = setUp()
	if err := rewind.Load(w, data); err != nil {
		log.Fatal(err)
	}
	systems.RunFor(w, 2*time.Second)
	// Output: bang at 3s and height 8 leaves {25}
}

func ExampleName() {
	w := setUp()
	waves := 0
	nextWave := rewind.Name(w, "next wave", func() { waves++ })
	systems.Every(w, time.Minute, nextWave)
	_, err := rewind.Save(w)
	fmt.Println(err)
	// Output: <nil>
}

func ExampleIgnore() {
	type PlayerData struct {
		Health int `toki:"HP"` // as older saves call it
	}
	player := donburi.NewComponentType[PlayerData]()
	w := donburi.NewWorld()
	rewind.Ignore(w, "PlayerData.Mana")
	err := rewind.Load(w, []byte(`{"format":"toki world","version":1,"objects":[],
		"layouts":[{"entities":["1v0"],"components":{"PlayerData":[{"HP":3,"Mana":9}]}}]}`))
	fmt.Println(err, player.GetValue(player.MustFirst(w)))
	// Output: <nil> {3}
}
