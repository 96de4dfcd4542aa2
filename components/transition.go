package components

import (
	"time"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/misuse"
	"github.com/toki/toki/internal/tables/anim"
	"github.com/yohamta/donburi"
)

// Transition is a change of state that a table makes by itself, as by Play, when all of the conditions
// that are set hold. Transitions are tried in table order, and the first that holds is taken.
//
// They are tried at the exact time of a Request, and when a state is entered, a window opens or a lap
// ends, ahead of the state's Next. A state that is left by one with a When also has them tried once
// in each run of the table's phase. None is taken during Pause or Sync.
type Transition struct {
	From []string // none: every state but To. If it names To, that state is entered again.
	To   string

	Request string                                       // taken only with this request waiting, which it uses up
	When    func(w donburi.World, e donburi.Entity) bool // and only while this holds; it is asked last
	During  string                                       // and only while this window is open
	AtEnd   bool                                         // and only at the end of a lap, or in a finished state

	// KeepPosition starts To where the old state was in its lap, as by Seek: from walk to run.
	KeepPosition bool

	_ struct{}
}

// Request asks for a transition that names this request, such as the attack that a button stands for.
// It changes nothing inside the call: the transitions are tried after the callback under way or,
// outside one, in the next run of Phase.
//
// If none uses the request up, it waits for keep on the table's clock, its last instant included, and
// is then forgotten. A newer request of that name replaces it. Request panics on an empty name.
func (s *StateEventsData) Request(name string, keep time.Duration) {
	if name == "" {
		misuse.Panicf(`a request cannot be named ""; use the Request of one of the table's Transitions`)
	}
	s.change(func(p *anim.Playhead, t clock.Moment) { p.Request(name, keep, t) })
}
