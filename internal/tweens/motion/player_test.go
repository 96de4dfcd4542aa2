package motion_test

import (
	"fmt"
	"reflect"
	"strings"
	"time"
	"unsafe"

	"github.com/toki/toki/components/tween"
	"github.com/toki/toki/internal/ticks"
	"github.com/toki/toki/internal/tweens/motion"
)

const (
	ms  = time.Millisecond
	sec = time.Second
)

// player is the least system that plays tweens, as the package's doc describes one.
type player struct {
	now     time.Duration
	tweens  []*motion.State
	holders map[motion.Variable]holder
	taken   int // happenings
	log     []string
}

type holder struct {
	tween *motion.State
	track motion.Track
}

func (p *player) start(steps ...tween.Step) *motion.State {
	s := new(motion.State)
	s.Start(motion.Step(motion.InTurn(steps)), p.now)
	s.Preset()
	p.tweens = append(p.tweens, s)
	return s
}

func (p *player) claim(s *motion.State, v motion.Variable, track motion.Track) {
	if p.holders == nil {
		p.holders = map[motion.Variable]holder{}
	}
	if old, held := p.holders[v]; held && old.tween != s {
		old.tween.GiveUp(old.track, p.now)
	}
	p.holders[v] = holder{s, track}
}

func (p *player) emit(name string, payload any) { p.log = append(p.log, fmt.Sprint(name, payload)) }

func (p *player) take(s *motion.State) {
	p.taken++
	h := s.Peek()
	switch h.Kind {
	case motion.Began:
		p.claim(s, h.Variable, h.Track)
	case motion.Ended:
		delete(p.holders, h.Variable)
	}
	s.Pass()
	h.Run(p.emit)
}

// land finishes a Seek, Restart or Complete.
func (p *player) land(s *motion.State) {
	s.Asked = motion.Asked{}
	for v, track := range s.Held() {
		p.claim(s, v, track)
	}
	for s.Jumping() {
		p.take(s)
	}
	s.Write(p.now)
}

// frame plays up to a time.
func (p *player) frame(until time.Duration) {
	for {
		var first *motion.State
		for _, s := range p.tweens {
			if s.Due() <= until && (first == nil || s.Due() < first.Due()) {
				first = s
			}
		}
		if first == nil {
			break
		}
		p.now = max(p.now, first.Due())
		p.take(first)
	}
	p.now = until
	for _, s := range p.tweens {
		if glide := s.Glide(); glide.Exists() {
			motion.WriteGlides([]motion.Entry[player, motion.State]{{Glide: glide, Clock: p}}, until)
		} else if s.Moving() {
			s.Write(until)
		}
	}
}

// play plays up to a time, with frames at a rate.
func (p *player) play(rate ticks.Grid, until time.Duration) {
	for p.now < until {
		p.frame(min(rate.End(rate.Ended(p.now)+1), until))
	}
}

// note returns a call that logs its name and time.
func (p *player) note(name string) tween.Step {
	return tween.Call(func() { p.log = append(p.log, fmt.Sprintf("%s@%v", name, p.now)) })
}

// notes returns the log, and empties it.
func (p *player) notes() string {
	text := strings.Join(p.log, " ")
	p.log = nil
	return text
}

// checkpoint saves what is in v, through structs, slices and interfaces and the pointers to a plan and a tempo,
// and returns a function that writes it back into the same memory.
func checkpoint(v reflect.Value) (restore func()) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	var parts []func()
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, checkpoint(v.Field(i)))
		}
	case reflect.Pointer:
		if name := v.Type().Elem().Name(); (name == "plan" || name == "tempo") && !v.IsNil() {
			parts = append(parts, checkpoint(v.Elem()))
		}
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, checkpoint(v.Index(i)))
		}
	}
	saved := reflect.New(v.Type()).Elem()
	saved.Set(v)
	return func() {
		v.Set(saved)
		for _, part := range parts {
			part()
		}
	}
}

// hold gives a command, and writes the variables if that has made the tween stand still.
func (p *player) hold(s *motion.State, command func()) {
	moving := s.Moving()
	command()
	if moving && !s.Moving() {
		s.WriteVariables(p.now)
	}
}
