package randomgame

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/toki/toki/components"
)

// Story is what happened in a game, a line at a time. Each line begins with the game's time, and a
// line with ">" is something that the game did. It holds no entity id, clock ID or error text.
type Story []string

// String returns the lines.
func (s Story) String() string { return strings.Join(s, "\n") }

// Digest returns a short hash of the story.
func (s Story) Digest() string {
	sum := sha256.Sum256([]byte(s.String()))
	return hex.EncodeToString(sum[:6])
}

// Outcome is how a game went.
type Outcome struct {
	Story    Story
	Faults   []string // what must never happen, such as a panic that the game did not cause
	Unclosed []string // states and windows that were still open after Shutdown
	Leaked   int      // entities that were left after Shutdown and the removal of the game's own
	Errors   []error  // given to Config.OnError
}

// note adds a line to the story.
func (g *game) note(format string, args ...any) {
	line := g.clock.Now().String() + " " + fmt.Sprintf(format, args...)
	g.outcome.Story = append(g.outcome.Story, line)
}

// option is one of the things that a move may do.
type option struct {
	name string
	do   func()
}

// choose does one of options to a subject, and tells which.
func (g *game) choose(d dice, subject string, options ...option) {
	chosen := pick(d, options...)
	g.note("    %s: %s", subject, chosen.name)
	chosen.do()
}

func (g *game) fault(format string, args ...any) {
	g.outcome.Faults = append(g.outcome.Faults, fmt.Sprintf(format, args...))
}

// describeError names the kind of an error, and leaves out its wording.
func describeError(err error) string {
	var panicked *components.PanicError
	switch {
	case err == nil:
		return "no error"
	case errors.Is(err, components.ErrStopped):
		return "ErrStopped"
	case errors.As(err, &panicked):
		return "a PanicError"
	}
	return "an error"
}
