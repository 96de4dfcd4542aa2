package anim

import "time"

// Package components imports this one, so its types cannot be named here. They are matched by their
// fields instead, which never change.
type (
	stateFields[M, F, C any] = struct {
		Name   string
		Length time.Duration
		Mode   M
		Laps   int
		Next   string
		Frames []F
		Cels   []C
	}
	anyState[M, F, C any] interface {
		~struct {
			Name   string
			Length time.Duration
			Mode   M
			Laps   int
			Next   string
			Frames []F
			Cels   []C
		}
	}
	anyFrame interface {
		~struct {
			Name  string
			At    float64
			Until float64
			Data  any
		}
	}
	anyCel interface {
		~struct {
			Index int
			At    float64
		}
	}
)

// NewTable returns the table of a []components.State. It reads a state only when that is needed.
func NewTable[S anyState[M, F, C], M ~uint8, F anyFrame, C anyCel](states []S) *Table {
	t := &Table{len: len(states)}
	if len(states) > 0 {
		t.first = &states[0]
	}
	t.name = func(i int) string { return stateFields[M, F, C](states[i]).Name }
	t.read = func(i int) *Clip { return readClip(stateFields[M, F, C](states[i])) }
	t.same = func(i int, c *Clip) bool { return sameClip(stateFields[M, F, C](states[i]), c) }
	return t
}

// IsOf reports whether t was made from this very slice.
func IsOf[S any](t *Table, states []S) bool {
	if t == nil || t.len != len(states) {
		return false
	}
	first, _ := t.first.(*S)
	return t.len == 0 || first == &states[0]
}

func readClip[M ~uint8, F anyFrame, C anyCel](s stateFields[M, F, C]) *Clip {
	c := &Clip{Name: s.Name, Length: s.Length, Mode: Mode(s.Mode), Laps: s.Laps, Next: s.Next}
	for _, f := range s.Frames {
		c.Frames = append(c.Frames, Frame(f))
	}
	for _, cel := range s.Cels {
		c.Cels = append(c.Cels, Cel(cel))
	}
	if len(s.Frames) > 0 {
		c.firstFrame = &s.Frames[0]
		c.data = func(frame int) any { return Frame(s.Frames[frame]).Data }
	}
	c.index()
	return c
}

func sameClip[M ~uint8, F anyFrame, C anyCel](s stateFields[M, F, C], c *Clip) bool {
	if s.Name != c.Name || s.Length != c.Length || Mode(s.Mode) != c.Mode || s.Laps != c.Laps || s.Next != c.Next ||
		len(s.Frames) != len(c.Frames) || len(s.Cels) != len(c.Cels) {
		return false
	}
	if len(s.Frames) > 0 && c.firstFrame != any(&s.Frames[0]) {
		return false
	}
	for i := range s.Frames {
		if f, kept := Frame(s.Frames[i]), &c.Frames[i]; f.Name != kept.Name || f.At != kept.At || f.Until != kept.Until {
			return false
		}
	}
	for i := range s.Cels {
		if Cel(s.Cels[i]) != c.Cels[i] {
			return false
		}
	}
	return true
}
