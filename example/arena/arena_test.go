package arena

import (
	"fmt"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/example/art"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// room is an arena without waves, in which a test puts the monsters that it needs.
type room struct {
	*Arena
	tps   int
	heard map[string][]time.Duration // on the hero's clock, from the start of the test
}

func newRoom(t *testing.T, tps int) *room {
	config := systems.Config{TPS: tps, Now: func() time.Time { return time.Unix(1e9, 0) }, OnError: func(err error) { t.Error(err) }}
	r := &room{Arena: New(Options{Config: config, SkipOpening: true}), tps: tps, heard: map[string][]time.Duration{}}
	t.Cleanup(func() { equal(t, "Shutdown", r.Shutdown(), nil) })
	systems.StopCoroutines(r.World, "waves")
	r.play(time.Second, Input{})
	start := r.Action.Now()
	events.Listen(r.World, events.Named, func(m events.Message) { r.heard[m.Name] = append(r.heard[m.Name], r.Action.Now()-start) })
	return r
}

func (r *room) play(d time.Duration, in Input) {
	for range d * time.Duration(r.tps) / time.Second {
		r.Update(in)
	}
}

// dummy adds a monster that stands still, at an offset from the hero.
func (r *room) dummy(health int, offset Vec) {
	breed := &Breed{Name: "dummy", Sprite: art.Slime, Health: health, Coins: 3, mind: func(*components.Co, *MonsterData, *BodyData, *BodyData) {}}
	spawnMonster(r.World, breed, r.Hero.Body.Pos.Add(offset), 1, r.Horde, r.Hero)
}

func (r *room) count(each func(donburi.World, func(*donburi.Entry))) (n int) {
	each(r.World, func(*donburi.Entry) { n++ })
	return n
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestWalkingIsTheSameAtAnyFrameRate(t *testing.T) {
	walk := func(tps int) string {
		r := newRoom(t, tps)
		r.play(2*time.Second, Input{Move: Vec{X: 1}})
		equal(t, "the way walked", fmt.Sprintf("%.3f", r.Hero.Body.Pos.X-heroStart.X), "184.000")
		equal(t, "footsteps, at two in 480 ms", len(r.heard[Footstep]) >= 8, true)
		return fmt.Sprint(r.heard[Footstep])
	}
	want := walk(60)
	for _, tps := range []int{7, 30, 144} {
		equal(t, fmt.Sprint("footsteps at ", tps), walk(tps), want)
	}
}

func TestASwingStrikesOnceAndOnlyInItsWindow(t *testing.T) {
	for _, tps := range []int{5, 60, 144} {
		r := newRoom(t, tps)
		r.dummy(5, Vec{X: -20})
		r.dummy(5, Vec{X: 25}) // behind, once the hero has turned to the nearer
		r.Update(Input{Swing: true})
		r.play(time.Second, Input{})
		// The swing starts at the press. Its window opens 80 ms later, within step 5.
		equal(t, fmt.Sprint("hits at ", tps), fmt.Sprint(r.heard[MonsterHit]), "[83.333333ms]")
	}
}

func TestADeathStopsTimePaysAndEndsInDespawn(t *testing.T) {
	r := newRoom(t, 60)
	r.dummy(1, Vec{X: 20})
	r.Update(Input{Swing: true})
	r.play(200*time.Millisecond, Input{})
	equal(t, "monsters while it dies", r.count(Monster.Each), 1)
	equal(t, "coins", r.count(Coin.Each), 3)
	equal(t, "kills", r.Quest.Kills, 1)
	equal(t, "effects", r.count(Effect.Each), 2)
	equal(t, "hit-stop", systems.Clock(r.World, components.Scaled).Now()-r.Action.Now(), 50*time.Millisecond)

	r.play(9*time.Second, Input{})
	equal(t, "what is left of it", r.count(Monster.Each)+r.count(Coin.Each)+r.count(Effect.Each), 0)
	equal(t, "its listeners", systems.InspectSome(r.World, "dummy", 1).Totals.Listeners, 0)
}

func TestTheDashWaitsForItsCooldown(t *testing.T) {
	r := newRoom(t, 60)
	r.play(2*time.Second, Input{Dash: true})
	dashes := r.heard[Dashed]
	equal(t, "dashes", len(dashes), 3)
	equal(t, "the time between them", dashes[1]-dashes[0], r.Hero.Dash.Length)
}

func TestNothingWoundsInADashOrTwiceInARow(t *testing.T) {
	r := newRoom(t, 60)
	r.dummy(1, Vec{X: 30})
	r.play(time.Second, Input{})
	r.Update(Input{Dash: true})
	r.play(time.Second, Input{})
	equal(t, "hearts after a dash through a monster", r.Hero.Hearts, MaxHearts)

	r.dummy(1, Vec{Y: 6})
	r.dummy(1, Vec{Y: -6})
	r.play(1500*time.Millisecond, Input{})
	equal(t, "hearts after two monsters' touch", r.Hero.Hearts, MaxHearts-1)
}

func TestBulletTimeSlowsOnlyTheMonsters(t *testing.T) {
	r := newRoom(t, 60)
	r.Update(Input{Slow: true})
	r.play(5*time.Second, Input{Slow: true})
	equal(t, "the time that the monsters lost", r.Action.Now()-r.Horde.Now(), 3*time.Second*3/4)
}

func TestThePauseMenuMovesWhileTheGameStandsStill(t *testing.T) {
	r := newRoom(t, 60)
	r.Update(Input{Pause: true})
	now, cel := r.Horde.Now(), r.Menu.Coin.Cel()
	r.play(250*time.Millisecond, Input{Move: Vec{X: 1}, Slow: true})
	equal(t, "game time", r.Horde.Now(), now)
	equal(t, "bullet time", r.BulletTime.Cooldown.Active(), false)
	equal(t, "the menu's slide", r.Menu.Shown, 1)
	equal(t, "the coin has turned", r.Menu.Coin.Cel() != cel, true)

	r.Update(Input{Confirm: true})
	r.Update(Input{})
	equal(t, "time goes on", !r.Menu.Open() && r.Horde.Now() > now, true)
}

func TestTheOpeningCanBeSkippedAtAnyPoint(t *testing.T) {
	for frames := 0; frames < 300; frames += 20 {
		a := New(Options{Config: systems.Config{TPS: 60}})
		for range frames {
			a.Update(Input{})
		}
		a.Update(Input{Confirm: true})
		pos := a.Hero.Body.Pos
		for range 30 {
			a.Update(Input{})
		}
		s := a.Stage
		if !s.Fighting || s.Dark+s.Bars+s.Title != 0 || len(s.Torches) != len(torches) || a.Wave != 1 || a.Hero.Body.Pos != pos {
			t.Errorf("skipped after %d frames: wave %d, %+v", frames, a.Wave, s)
		}
		equal(t, "Shutdown", a.Shutdown(), nil)
	}
}

func TestNothingSpawnsAfterGameOver(t *testing.T) {
	r := &room{Arena: New(Options{Config: systems.Config{TPS: 60}, SkipOpening: true}), tps: 60}
	r.play(3*time.Second, Input{})
	spawned := r.count(Monster.Each)
	equal(t, "the wave is under way", spawned > 0 && spawned < 5, true)
	events.Trigger(r.World, GameOver, Vec{})
	r.play(30*time.Second, Input{})
	equal(t, "monsters", r.count(Monster.Each), spawned)
	equal(t, "Shutdown", r.Shutdown(), nil)
}
