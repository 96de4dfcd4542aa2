// Package rig is the world that tests play in: it has a clock that they set, and a log of what
// happened. It uses only the public API.
package rig

import (
	"fmt"
	"strings"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

// T is a test, a benchmark, or one case of a property.
type T interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Body is a component of the game's own.
var Body = donburi.NewComponentType[int]().SetName("Body")

// Epoch is the time at which a Game's wall clock starts.
var Epoch = time.Date(2030, time.March, 30, 12, 0, 0, 0, time.UTC)

// Game is a world under test. The test fails if an error is reported that it does not ask for.
type Game struct {
	W      donburi.World
	Wall   time.Time // what Config.Now returns
	Errors []error

	t   T
	log []string
}

// New returns a game that is set up with the default Config.
func New(t T) *Game { return With(t, systems.Config{}) }

// With returns a game that is set up with cfg.
func With(t T, cfg systems.Config) *Game {
	g := &Game{W: donburi.NewWorld(), Wall: Epoch, t: t}
	systems.Setup(g.W, g.Config(cfg))
	t.Cleanup(func() {
		_ = systems.Shutdown(g.W) // a test that cares has called it already
		for _, err := range g.Errors {
			t.Errorf("reported: %v", err)
		}
	})
	return g
}

// Config returns cfg with the game's wall clock and error list.
func (g *Game) Config(cfg systems.Config) systems.Config {
	cfg.Now = func() time.Time { return g.Wall }
	cfg.OnError = func(err error) { g.Errors = append(g.Errors, err) }
	return cfg
}

// Frame runs one frame, in which the wall clock moves on as far as the game's.
func (g *Game) Frame(dt time.Duration) {
	g.Wall = g.Wall.Add(dt)
	systems.AdvanceBy(g.W, dt)
}

// Frames runs n frames.
func (g *Game) Frames(n int, dt time.Duration) {
	for range n {
		g.Frame(dt)
	}
}

// Run plays for d, in frames of at most 100 ms.
func (g *Game) Run(d time.Duration) {
	for ; d > 0; d -= 100 * time.Millisecond {
		g.Frame(min(d, 100*time.Millisecond))
	}
}

// Clock returns the Scaled clock.
func (g *Game) Clock() *components.Clock { return systems.Clock(g.W, components.Scaled) }

// Entity creates an entity of the game's own.
func (g *Game) Entity() donburi.Entity { return g.W.Create(Body) }

// Put creates an entity with a component, and returns both.
func Put[C any](g *Game, c *donburi.ComponentType[C], value C) (donburi.Entity, *C) {
	entry := g.W.Entry(g.W.Create(Body, c))
	c.SetValue(entry, value)
	return entry.Entity(), c.Get(entry)
}

// RemoveAll removes every entity, as some games do to clear a scene.
func (g *Game) RemoveAll(newestFirst bool) {
	var all []donburi.Entity
	for _, archetype := range g.W.Archetypes() {
		all = append(all, archetype.Entities()...)
	}
	for i := range all {
		if newestFirst {
			i = len(all) - 1 - i
		}
		g.W.Remove(all[i])
	}
}

// Log adds a word to the log.
func (g *Game) Log(format string, args ...any) { g.log = append(g.log, fmt.Sprintf(format, args...)) }

// Mark logs a word with the game time: "word@1.5s".
func (g *Game) Mark(word string) { g.Log("%s@%v", word, g.Clock().Now()) }

// Marks returns a callback that calls Mark.
func (g *Game) Marks(word string) func() { return func() { g.Mark(word) } }

// Logs returns a callback that logs a word.
func (g *Game) Logs(word string) func() { return func() { g.Log("%s", word) } }

// Take returns the words logged since the last Take or Want, with spaces between.
func (g *Game) Take() string {
	words := strings.Join(g.log, " ")
	g.log = nil
	return words
}

// Want checks what Take returns.
func (g *Game) Want(want string) {
	g.t.Helper()
	if got, want := g.Take(), strings.Join(strings.Fields(want), " "); got != want {
		g.t.Errorf("log\n got: %s\nwant: %s", got, want)
	}
}

// WantReport checks that exactly one error was reported since the last call.
func (g *Game) WantReport(parts ...string) {
	g.t.Helper()
	_ = g.TakeReport(parts...)
}

// TakeReport is WantReport, and returns the error.
func (g *Game) TakeReport(parts ...string) error {
	g.t.Helper()
	errs := g.Errors
	g.Errors = nil
	if len(errs) != 1 {
		g.t.Fatalf("reported %q, want one error with %q", errs, parts)
	}
	WantError(g.t, errs[0], parts...)
	return errs[0]
}
