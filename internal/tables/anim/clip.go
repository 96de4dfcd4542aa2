package anim

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Mode says what a clip does at the end of a lap. components.PlayMode has the same values.
type Mode uint8

const (
	Once Mode = iota
	Loop
	PingPong
)

// State, Frame and Cel have the fields of their namesakes in package components, which imports this one.
type (
	State struct {
		Name   string
		Length time.Duration
		Mode   Mode
		Laps   int
		Next   string
		Frames []Frame
		Cels   []Cel
	}
	Frame struct {
		Name  string
		At    float64
		Until float64
		Data  any
	}
	Cel struct {
		Index int
		At    float64
	}
)

// IsWindow reports whether the frame opens and closes instead of firing.
func (f *Frame) IsWindow() bool { return f.Until > f.At }

// Clip is a copy of a State, indexed for playing. It never changes.
type Clip struct {
	State

	stops      []stop      // by position
	celsInTurn []placedCel // by position
	unlisted   bool        // it is not in the table
	original   []Frame     // the game's own: Data cannot be compared, so it is read there when it is used
}

func newClip(s State) *Clip {
	c := &Clip{State: s, original: s.Frames}
	c.Frames, c.Cels = slices.Clone(s.Frames), slices.Clone(s.Cels)
	c.index()
	return c
}

// matches reports whether s is as it was when the clip was made from it.
func (c *Clip) matches(s *State) bool {
	return s.Name == c.Name && s.Length == c.Length && s.Mode == c.Mode && s.Laps == c.Laps && s.Next == c.Next &&
		sameSlice(s.Frames, c.original) && slices.Equal(s.Cels, c.Cels) &&
		slices.EqualFunc(s.Frames, c.Frames, func(a, b Frame) bool { return a.Name == b.Name && a.At == b.At && a.Until == b.Until })
}

func sameSlice[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// placedCel is a cel with its time into a lap.
type placedCel struct {
	Cel
	offset time.Duration
}

// stop is a position at which frames fire, or windows open or close.
type stop struct {
	at     float64
	frames []int32 // in the table's order
}

// noClip stands for the state of an empty table. It is never entered.
var noClip = new(Clip)

// unlistedClip stands for a state that only another animator knows.
func unlistedClip(name string) *Clip {
	return &Clip{State: State{Name: name, Mode: Loop}, unlisted: true}
}

func (c *Clip) index() {
	type edge struct {
		at    float64
		frame int32
	}
	var edges []edge
	for i := range c.Frames {
		f := &c.Frames[i]
		edges = append(edges, edge{f.At, int32(i)})
		if f.IsWindow() {
			edges = append(edges, edge{f.Until, int32(i)})
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.frame, b.frame)) })
	for _, e := range edges {
		if len(c.stops) == 0 || c.stops[len(c.stops)-1].at != e.at {
			c.stops = append(c.stops, stop{at: e.at})
		}
		last := &c.stops[len(c.stops)-1]
		last.frames = append(last.frames, e.frame)
	}
	for _, cel := range c.Cels {
		c.celsInTurn = append(c.celsInTurn, placedCel{cel, c.offset(cel.At)})
	}
	slices.SortStableFunc(c.celsInTurn, func(a, b placedCel) int { return cmp.Compare(a.At, b.At) })
}

// stopFrom returns the index of the first stop at or after a position.
func (c *Clip) stopFrom(position float64) int {
	low, high := 0, len(c.stops)
	for low < high {
		middle := int(uint(low+high) / 2)
		if c.stops[middle].at < position {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// framesAt returns the frames that fire, open or close at a position.
func (c *Clip) framesAt(position float64) []int32 {
	if i := c.stopFrom(position); i < len(c.stops) && c.stops[i].at == position {
		return c.stops[i].frames
	}
	return nil
}

// stopBeyond returns the nearest stop beyond a position, or else the end of the lap.
func (c *Clip) stopBeyond(position float64, forward bool) float64 {
	i := c.stopFrom(position)
	if !forward {
		if i == 0 {
			return 0
		}
		return c.stops[i-1].at
	}
	if i < len(c.stops) && c.stops[i].at == position {
		i++
	}
	if i == len(c.stops) {
		return 1
	}
	return c.stops[i].at
}

// laps returns how many laps the clip plays, or 0 if it is endless.
func (c *Clip) laps() int {
	if c.Mode == Once {
		return 1
	}
	return c.Laps
}

// offset returns how far into a lap a position is. It rounds down, as frames' ends do, but not
// where that would only be a float's error: 0.29 of a second is 290 ms.
func (c *Clip) offset(position float64) time.Duration {
	if x := position * float64(c.Length) * (1 + 0x1p-50); x < float64(c.Length) {
		return time.Duration(x)
	}
	return c.Length
}

// CelAt returns the Index of the cel that shows at a position, or -1 in a clip without cels.
func (c *Clip) CelAt(position float64) int {
	cels, offset := c.celsInTurn, c.offset(position)
	if len(cels) == 0 {
		return -1
	}
	// Cels are mostly of one length, so the search begins where the cel would then be.
	i := min(int(position*float64(len(cels))), len(cels)-1)
	reached := func(cel *placedCel) bool { return cel.At <= position || c.Length > 0 && cel.offset <= offset }
	for i+1 < len(cels) && reached(&cels[i+1]) {
		i++
	}
	for i > 0 && !reached(&cels[i]) {
		i--
	}
	return cels[i].Index
}

func (c *Clip) check() error {
	switch {
	case c.Length < 0:
		return fmt.Errorf("its Length is %v; use 0 or more, and a negative speed to play backwards", c.Length)
	case c.Mode > PingPong:
		return fmt.Errorf("its Mode is %d; use PlayOnce, PlayLoop or PlayPingPong", c.Mode)
	case c.Laps < 0 && c.Mode != Once:
		return fmt.Errorf("its Laps is %d; use 0 for endless, or more", c.Laps)
	}
	for _, f := range c.Frames {
		if err := cmp.Or(CheckPosition("its position", f.At), CheckPosition("its position", f.Until)); err != nil {
			return fmt.Errorf("frame %q: %w", f.Name, err)
		}
	}
	for _, cel := range c.Cels {
		if err := CheckPosition("its position", cel.At); err != nil {
			return fmt.Errorf("cel %d: %w", cel.Index, err)
		}
	}
	return nil
}

// CheckPosition returns an error, which calls it what, for a position that is not from 0 to 1.
func CheckPosition(what string, at float64) error {
	if !(at >= 0 && at <= 1) {
		return fmt.Errorf("%s is %v; use a number from 0 to 1", what, at)
	}
	return nil
}
