package motion

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Saved is a tween's progress. It is a stored format: what it has once meant, it must always mean.
type Saved struct {
	Length time.Duration `json:"length"` // of the step

	// The tween set out from the position From, a time Since ago on its clock, of which it has been
	// paused for the last PausedFor. During a jump, From is where it will land.
	From      time.Duration `json:"from"`
	Since     time.Duration `json:"since"`
	PausedFor time.Duration `json:"pausedFor,omitempty"`
	Reached   time.Duration `json:"reached"` // the position of its last happening, turn or jump
	Speed     float64       `json:"speed"`

	Reversed bool `json:"reversed,omitempty"`
	Paused   bool `json:"paused,omitempty"`
	Done     bool `json:"done,omitempty"`
	OnCall   bool `json:"onCall,omitempty"` // it stands on a call that it has made

	Jump  string   `json:"jump,omitempty"`  // "complete", "restart", "rewind", "seek" or "seek back"
	Asked []string `json:"asked,omitempty"` // before pickup: see askedNames

	// These are in the order of the arguments, with a group before what it holds.
	Loops  []SavedLoop  `json:"loops,omitempty"`  // one for each Yoyo, and each Repeat of several laps
	Tracks []SavedTrack `json:"tracks,omitempty"` // one for each step that moves or calls something
	Starts []any        `json:"starts,omitempty"` // for each track, its variable's start value, or nil
}

// SavedLoop is where a tween is in a Repeat or Yoyo.
type SavedLoop struct {
	Lap      int64 `json:"lap"`                // from 0, at the lowest position
	Turned   bool  `json:"turned,omitempty"`   // the tween has turned round within this lap
	Arriving bool  `json:"arriving,omitempty"` // it has left the lap before, and this one's variables are not yet set
}

// SavedTrack is where a tween is against one step, in the present lap.
type SavedTrack struct {
	Stage string `json:"stage"`           // "before", "inside" or "after"
	Begun bool   `json:"begun,omitempty"` // it has read its start value
	Lost  bool   `json:"lost,omitempty"`  // another tween has taken its variable
	Away  bool   `json:"away,omitempty"`  // a Yoyo has set out with this step, and has not come back
}

const seekBack = "seek back"

var (
	stageNames = []string{before: "before", inside: "inside", after: "after"}
	jumpNames  = []string{noJump: "", completing: "complete", restarting: "restart", rewinding: "rewind", seeking: "seek"}
	askedNames = []string{"jump", "restart", "stop", "complete", "reassign", "move", "over"}
)

// flags is in the order of askedNames.
func (a *Asked) flags() []*bool {
	return []*bool{&a.Jump, &a.Restart, &a.Stop, &a.Complete, &a.Reassign, &a.Move, &a.Over}
}

// Save returns the progress of a tween that has been started. It changes nothing.
func (s *State) Save(now time.Duration) Saved {
	saved := Saved{
		Length: s.Length(), From: s.anchor, Since: ticks.Sub(now, s.since), Reached: s.reached, Speed: s.given,
		Reversed: s.reversed, Paused: s.paused, Done: s.done, OnCall: s.onCall, Jump: jumpNames[s.jump],
	}
	if s.paused {
		saved.PausedFor = ticks.Sub(now, s.pausedAt)
	}
	if s.jump == seeking && s.back {
		saved.Jump = seekBack
	}
	for i, flag := range s.Asked.flags() {
		if *flag {
			saved.Asked = append(saved.Asked, askedNames[i])
		}
	}
	for _, l := range s.laps() {
		saved.Loops = append(saved.Loops, SavedLoop{Lap: l.lap, Turned: !l.unbroken, Arriving: l.arriving})
	}
	for id := range s.trackCount() {
		t := s.track(id)
		var start any
		if t.known {
			start = t.node.mover.start(&t.kept)
		}
		lead := s.track(t.lead)
		saved.Tracks = append(saved.Tracks, SavedTrack{Stage: stageNames[t.stage], Begun: t.known, Lost: lead.lost, Away: lead.away == id})
		saved.Starts = append(saved.Starts, start)
	}
	return saved
}

// laps returns the loops that have more than one lap.
func (s *State) laps() (loops []*loop) {
	if p := s.plan; p != nil {
		for i := range int32(p.loop(0).loops + 1) {
			if l := p.loop(i); l.laps > 1 {
				loops = append(loops, l)
			}
		}
	}
	return loops
}

// Load makes s a playing of a step that has got as far as saved says. It writes no variable. After an
// error, s is as it was.
func (s *State) Load(step Step, saved Saved, now time.Duration) error {
	if err := saved.check(step); err != nil {
		return err
	}
	var loaded State
	loaded.Start(step, now)
	if err := errors.Join(loaded.loadPlay(&saved, now), loaded.loadLoops(&saved)); err != nil {
		return err
	}
	for id := range loaded.trackCount() {
		if err := loaded.loadTrack(id, saved.Tracks[id], saved.Starts[id]); err != nil {
			return fmt.Errorf("step %d of the tween: %w", id+1, err)
		}
	}
	if p := loaded.plan; p != nil {
		p.resume(p.loop(0), loaded.back)
	}
	if loaded.jump.silent() {
		loaded.skipLeg()
		loaded.steer()
	}
	*s = loaded
	return nil
}

// check comes before a plan is made, so that a small save cannot claim much memory.
func (saved *Saved) check(step Step) error {
	size, last := step.root.size(), min(step.Length(), ticks.Never-1)
	switch {
	case saved.Length != step.Length() || len(saved.Tracks) != size.tracks || len(saved.Loops) != size.loops:
		return fmt.Errorf("the progress is that of other steps: %d that take %v, with %d loops, and not %d that take %v, with %d",
			len(saved.Tracks), saved.Length, len(saved.Loops), size.tracks, step.Length(), size.loops)
	case len(saved.Starts) != size.tracks:
		return fmt.Errorf("the tween has %d start values for %d steps", len(saved.Starts), size.tracks)
	case min(saved.From, saved.Reached) < 0 || max(saved.From, saved.Reached) > last:
		return fmt.Errorf("the tween's positions, %v and %v, are not both within its step", saved.From, saved.Reached)
	case !(saved.Speed >= 0 && saved.Speed <= math.MaxFloat64):
		return fmt.Errorf("the tween's speed is %v", saved.Speed)
	}
	return nil
}

// loadPlay loads all that is not in the plan.
func (s *State) loadPlay(saved *Saved, now time.Duration) error {
	s.anchor, s.since, s.reached = saved.From, ticks.Sub(now, saved.Since), saved.Reached
	s.speed, s.given = ticks.RatioOf(saved.Speed), saved.Speed
	s.reversed, s.paused, s.done, s.onCall = saved.Reversed, saved.Paused, saved.Done, saved.OnCall
	if s.paused {
		s.pausedAt = ticks.Sub(now, saved.PausedFor)
	}
	for _, name := range saved.Asked {
		i := slices.Index(askedNames, name)
		if i < 0 {
			return fmt.Errorf("the tween was asked to %q", name)
		}
		*s.Asked.flags()[i] = true
	}
	leg := slices.Index(jumpNames, saved.Jump)
	if saved.Jump == seekBack {
		leg = int(seeking)
	}
	s.jump, s.back = jump(leg), s.reversed
	if s.jump.silent() {
		s.back = saved.Jump != jumpNames[seeking]
	}
	if leg < 0 || s.done && s.Jumping() || s.completesSoon() && s.lastPosition() == ticks.Never ||
		s.jump == completing && s.anchor != s.lastPosition() || s.jump == restarting && s.anchor != 0 {
		return fmt.Errorf("the tween cannot be in the jump %q", saved.Jump)
	}
	return nil
}

// loadLoops puts each loop in its lap. A loop comes after the one around it, which has placed it.
func (s *State) loadLoops(saved *Saved) error {
	for i, l := range s.laps() {
		l.lap, l.unbroken, l.arriving = saved.Loops[i].Lap, !saved.Loops[i].Turned, saved.Loops[i].Arriving
		if l.arriving && (!l.resets || s.back && ticks.Add(l.lapOrigin(max(l.lap, 0)), l.lapLength) == ticks.Never) {
			return errors.New("a loop of the tween cannot be between two laps")
		}
		if l.lap < 0 || l.lap >= l.laps || l.lap > 0 && l.lapOrigin(l.lap) == ticks.Never {
			return fmt.Errorf("a loop of the tween has no lap %d", l.lap)
		}
		for row := l.first; row < l.end; row++ {
			s.plan.place(l, &s.plan.rows[row].member)
		}
	}
	return nil
}

func (s *State) loadTrack(id Track, saved SavedTrack, start any) error {
	t := s.track(id)
	at := slices.Index(stageNames, saved.Stage)
	t.stage, t.known = stage(at), saved.Begun
	if at < 0 || t.stage == inside && (t.isCall() || s.reached < t.origin || s.reached > ticks.Add(t.origin, t.node.length)) ||
		t.stage == after && ticks.Add(t.origin, t.node.length) == ticks.Never {
		return fmt.Errorf("at %v, the tween cannot be %q it", s.reached, saved.Stage)
	}
	if t.lead == id {
		t.lost = saved.Lost && t.variable() != nil
	}
	if s.track(t.lead).lost != saved.Lost {
		return errors.New("it cannot have lost its variable, or cannot have kept it")
	}
	if saved.Away {
		if t.home != id {
			return errors.New("no Yoyo sets out with it")
		}
		s.track(t.lead).away = id
	}
	fits := start == nil
	if t.known {
		t.kept, fits = t.node.mover.from(start)
	}
	if !fits {
		return fmt.Errorf("it cannot have a start value of type %T", start)
	}
	if t.stage == inside {
		s.countIn(id)
	}
	return nil
}

// resume finds a loop's next happening, after its laps and stages have been set.
func (p *plan) resume(l *loop, back bool) {
	for i := l.first; i < l.end; i++ {
		m := &p.rows[i].member
		if m.isLoop {
			p.resume(p.loop(m.index), back)
		}
		p.refresh(m, back)
	}
	p.sort(l, back)
}
