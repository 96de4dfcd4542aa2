package randomgame

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/events"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// Format is a way to save a game.
type Format string

const (
	JSON Format = "encoding/json"
	Gob  Format = "encoding/gob"
	Keys Format = "SaveTimers" // for a cast of keyed timers
)

// Saved is a game with a fixed cast, which it can build again in a new world, as a game must that loads
// its own save. Between frames it steers members of the cast, and each member steers itself from its
// callback.
type Saved struct {
	Seed   uint64
	Format Format
	Break  int           // the frame before which the player leaves, from 0 to SavedFrames-1
	Away   time.Duration // how long for
	Rate   int           // frames and fixed steps a second; with 0, frames are of many lengths, in whole nanoseconds
}

// SavedFrames is the length of a Saved game.
const SavedFrames = 30

// savedStep is the fixed step. Frames are whole steps long, since a save does not keep where steps fall.
const savedStep = 10 * ms

// nanoseconds matches the numbers in a story that are finer than a microsecond.
var nanoseconds = regexp.MustCompile(`-?\d+(\.\d+)?(ns|µs|ms|s)\b|\d\.\d{9}\b`)

// rounded hides the nanosecond by which a save at a Rate may move things.
func rounded(line string) string {
	return nanoseconds.ReplaceAllStringFunc(line, func(number string) string {
		if d, err := time.ParseDuration(number); err == nil {
			return d.Round(time.Microsecond).String()
		}
		fraction, _ := strconv.ParseFloat(number, 64)
		return fmt.Sprintf("%.3f", fraction+1e-5) // round fractions are common, and must not lie on an edge
	})
}

// Play plays the game. With reload it is saved at the break, and loaded in a new world. Otherwise the
// world waits for the player.
//
// The story tells of one member after another, since the game's own save keeps no order among ties.
// With Keys, which does, it tells of all together, unless a Rate moves ties apart by a nanosecond.
func (s Saved) Play(reload bool) (Story, error) {
	g := &savedGame{Saved: s, wall: epoch, stories: map[string]Story{}, calls: map[string]uint64{}}
	g.newWorld()
	g.build()
	d := newDice(s.Seed + 1)
	for frame := range SavedFrames {
		for range d.below(1 + len(g.cast)/2) {
			pick(d, g.cast...).steer(newDice(d.source.Uint64()))
		}
		switch {
		case frame != s.Break:
		case reload:
			g.errs = append(g.errs, g.reload())
		default:
			g.wall = g.wall.Add(s.Away)
		}
		dt := time.Duration(pick(d, 0, 1, 2, 5, 13, 40)) * savedStep
		if s.Rate != 0 {
			dt = time.Second / time.Duration(s.Rate)
		}
		g.wall = g.wall.Add(dt)
		systems.AdvanceBy(g.world, dt)
		for _, m := range g.cast {
			g.note(m.name, "after frame %d: %s", frame, m.read())
		}
	}
	var story Story
	for _, name := range slices.Sorted(maps.Keys(g.stories)) {
		story = append(story, g.stories[name]...)
	}
	return story, errors.Join(g.leave(), errors.Join(g.errs...))
}

// member is one of the cast.
type member struct {
	name     string
	progress any // a pointer, for the encoders; nil if another member's holds it
	steer    func(dice)
	read     func() string
	loaded   func() // optional
}

type savedGame struct {
	Saved
	world  donburi.World
	clocks []*components.Clock
	cast   []member
	errs   []error

	// These outlast a world.
	wall    time.Time
	before  [4]time.Duration  // what each clock showed when the last world ended
	calls   map[string]uint64 // of each member's callback
	stories map[string]Story
	silent  bool // while a world ends
}

func (g *savedGame) newWorld() {
	g.world = donburi.NewWorld()
	systems.Setup(g.world, systems.Config{
		FixedRate: cmp.Or(g.Rate, int(time.Second/savedStep)),
		Now:       func() time.Time { return g.wall },
		OnError:   func(err error) { g.errs = append(g.errs, err) },
	})
	fast := systems.NewClock(g.world, components.Scaled)
	fast.SetScale(2)
	g.clocks = []*components.Clock{
		systems.Clock(g.world, components.Scaled), systems.Clock(g.world, components.Unscaled), systems.Clock(g.world, components.Wall), fast,
	}
	events.Listen(g.world, events.TimerFired, func(f components.Firing) {
		g.called(f.Tag, f.Timer.Clock, f.At, fmt.Sprintf("N %d, Count %d, Last %v", f.N, f.Count, f.Last))
	})
}

// build makes the cast as for a new game.
func (g *savedGame) build() {
	d := newDice(g.Seed)
	g.cast = nil
	kinds := savedKinds
	if g.Format == Keys {
		kinds = []func(*savedGame, dice, string) member{keyedMember}
	}
	for i := range 3 + d.below(8) {
		g.cast = append(g.cast, pick(d, kinds...)(g, d, fmt.Sprint("member ", i)))
	}
	for i := 0; g.Format != Keys && i < 2; i++ {
		g.cast = append(g.cast, fieldMembers(g, d, fmt.Sprint("struct ", i))...)
	}
}

// place returns a clock, and a phase that it has.
func (g *savedGame) place(d dice) (components.ClockID, components.Phase) {
	id, phase := pick(d, g.clocks...).ID(), d.phase()
	if id == components.Wall && phase == components.FixedUpdate {
		phase = components.Update
	}
	return id, phase
}

func (g *savedGame) note(name, format string, args ...any) {
	line := name + " " + fmt.Sprintf(format, args...)
	if g.Rate != 0 {
		line = rounded(line)
	}
	if g.Format == Keys && g.Rate == 0 {
		name = ""
	}
	g.stories[name] = append(g.stories[name], line)
}

// called tells of a member's callback, which now and then steers that member.
func (g *savedGame) called(name string, clock components.ClockID, at time.Duration, what string) {
	if g.silent {
		return
	}
	g.note(name, "at %v: %s", g.before[clock]+at, what)
	g.calls[name]++
	if d := newDice(g.Seed + g.calls[name]); d.oneIn(5) {
		g.cast[slices.IndexFunc(g.cast, func(m member) bool { return m.name == name })].steer(d)
	}
}

// unlessAtRate returns a method that changes the pace of a member, or at a Rate one that does nothing. Such a method
// rounds to the nanosecond, so the frame of a later deadline can depend on how many frames its world has had.
func (g *savedGame) unlessAtRate(method func()) func() {
	if g.Rate != 0 {
		return func() {}
	}
	return method
}

func (g *savedGame) leave() error {
	g.silent = true
	defer func() { g.silent = false }()
	return systems.Shutdown(g.world)
}

// reload saves the game, ends its world, and loads it in a new one after the time away.
func (g *savedGame) reload() error {
	data, err := g.save()
	if err != nil {
		return err
	}
	for id, c := range g.clocks {
		g.before[id] = c.Now()
	}
	if err := g.leave(); err != nil {
		return err
	}
	g.wall = g.wall.Add(g.Away)
	g.before[components.Wall] += g.Away
	g.newWorld()
	if g.Format == Keys {
		err := systems.LoadTimers(g.world, data)
		systems.ContinueTimers(g.world, systems.All)
		return err
	}
	g.build()
	return g.load(data)
}

func (g *savedGame) save() ([]byte, error) {
	if g.Format == Keys {
		return systems.SaveTimers(g.world)
	}
	var out bytes.Buffer
	encode := json.NewEncoder(&out).Encode
	if g.Format == Gob {
		encode = gob.NewEncoder(&out).Encode
	}
	for _, m := range g.cast {
		if m.progress == nil {
			continue
		}
		if err := encode(m.progress); err != nil {
			return nil, fmt.Errorf("%s: %w", m.name, err)
		}
	}
	return out.Bytes(), nil
}

func (g *savedGame) load(data []byte) error {
	decode := json.NewDecoder(bytes.NewReader(data)).Decode
	if g.Format == Gob {
		decode = gob.NewDecoder(bytes.NewReader(data)).Decode
	}
	for _, m := range g.cast {
		if m.progress == nil {
			continue
		}
		if err := decode(m.progress); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		if m.loaded != nil {
			m.loaded()
		}
	}
	return nil
}
