package rewind_test

import (
	"fmt"
	"log"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/toki/toki/systems/rewind"
	"github.com/yohamta/donburi"
)

// An instant retry: the bomb is back, with its fuse as it was.
func Example() {
	w := donburi.NewWorld()
	bomb := w.Create(Health)
	fuse := systems.After(w, 3*time.Second, func() { systems.Despawn(w, bomb) })
	systems.AdvanceBy(w, time.Second)

	retry, err := rewind.Take(w)
	must(err)
	systems.AdvanceBy(w, time.Minute)
	fmt.Println(w.Valid(bomb), fuse.Done())

	must(retry.Restore())
	fmt.Println(w.Valid(bomb), fuse.Remaining())
	// Output:
	// false true
	// true 2s
}

// What a component points to goes back too, so a retry key needs no set-up.
func Example_retryKey() {
	type Stats struct{ Coins int }
	type HeroData struct{ Stats *Stats }
	Hero := donburi.NewComponentType[HeroData]()
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: 60})
	stats := &Stats{Coins: 10}
	Hero.SetValue(w.Entry(w.Create(Hero)), HeroData{Stats: stats})
	systems.Every(w, time.Second, func() { stats.Coins++ })

	start, err := rewind.Take(w)
	must(err)
	update := func(retry bool) error { // retry is inpututil.IsKeyJustPressed(ebiten.KeyR)
		if retry {
			return start.Restore()
		}
		systems.Advance(w) // with Install, e.Update()
		return nil
	}

	for range 2 {
		for range 120 {
			must(update(false))
		}
		fmt.Println("played:", stats.Coins)
		must(update(true))
		fmt.Println("retried:", stats.Coins)
	}
	// Output:
	// played: 12
	// retried: 10
	// played: 12
	// retried: 10
}

// While the key is held, each tick undoes a frame instead of playing one.
func Example_rewindKey() {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: 60})

	history := rewind.NewHistory(w, 5*60)
	if err := history.Record(); err != nil { // so that the first frame can be undone
		log.Fatal(err)
	}
	tick := func(rewinding bool) error {
		if !rewinding {
			systems.Advance(w) // with Install, e.Update()
			if systems.Clock(w, components.Scaled).Paused() {
				return nil // or a long pause would push out the whole history
			}
			return history.Record()
		}
		if history.Len() > 1 {
			return history.Back(1)
		}
		return nil
	}

	for i := range 150 {
		must(tick(i >= 120))
	}
	fmt.Println(systems.Clock(w, components.Scaled).Now())
	// Output: 1.5s
}

// A frame that is played again asks for its sounds again. What has been heard is kept outside the world.
func Example_sounds() {
	w := donburi.NewWorld()
	systems.Setup(w, systems.Config{TPS: 10})
	clock := systems.Clock(w, components.Scaled)

	type cue struct {
		sound string
		at    time.Duration
	}
	heard := map[cue]bool{} // not in a component, so it does not go back
	playOnce := func(sound string) {
		c := cue{sound, clock.Now()}
		if !heard[c] {
			heard[c] = true
			fmt.Println(sound, "at", c.at)
		}
	}

	systems.Every(w, 200*time.Millisecond, func() { playOnce("step") })
	cp, err := rewind.Take(w)
	must(err)
	for _, frames := range []int{3, 5} {
		must(cp.Restore())
		for range frames {
			systems.Advance(w)
		}
	}
	// Output:
	// step at 200ms
	// step at 400ms
}

// session is the three calls that a GGPO-style library makes on a game.
type session struct {
	w     donburi.World
	hero  donburi.Entity
	slots [10]*rewind.Checkpoint // more than the frames that it may predict
}

func (s *session) save(frame int) (checksum uint64, err error) {
	slot := &s.slots[frame%len(s.slots)]
	if *slot == nil {
		*slot, err = rewind.Take(s.w)
	} else {
		err = (*slot).Retake()
	}
	if err != nil {
		return 0, err
	}
	return (*slot).Sum(), nil
}

func (s *session) load(frame int) error { return s.slots[frame%len(s.slots)].Restore() }

func (s *session) advance(input bool) {
	s.apply(input)
	systems.Advance(s.w)
}

// apply has the hero drink a potion, which works two frames later.
func (s *session) apply(drink bool) {
	if drink {
		systems.After(s.w, time.Second/30, func() { Health.Get(s.w.Entry(s.hero)).Points++ })
	}
}

func Example_rollback() {
	join := func() *session {
		w := donburi.NewWorld()
		systems.Setup(w, systems.Config{TPS: 60})
		rewind.DeclareLayout(w, Health)
		rewind.DeclareLayout(w, Health, Enemy, components.Timer)
		rewind.DeclareEvent(w, Hurt)
		return &session{w: w, hero: w.Create(Health)}
	}
	play := func(s *session, from int, inputs ...bool) (checksum uint64) {
		for i, input := range inputs {
			s.advance(input)
			sum, err := s.save(from + i + 1)
			must(err)
			checksum = sum
		}
		return checksum
	}
	here, there := join(), join()

	ours := play(here, 0, false, true, false, false)
	theirs := play(there, 0, false, false, false, false) // the potion has yet to arrive
	fmt.Println(ours == theirs)

	must(there.load(1))
	theirs = play(there, 1, true, false, false)
	fmt.Println(ours == theirs)
	// Output:
	// false
	// true
}
