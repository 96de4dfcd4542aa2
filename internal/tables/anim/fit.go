package anim

import (
	"fmt"
	"slices"
	"time"

	"github.com/toki/toki/internal/ticks"
)

// Fitted is progress whose states and frames have been found in a table, so that loading it cannot
// fail. It never changes.
type Fitted struct {
	saved          *Progress
	clip           *Clip
	stage          stage
	open           frameSet
	passed, outbox []Notice // their times count from the moment of loading
}

// Fit finds what some progress names in the table, or says what does not fit.
func (t *Table) Fit(saved *Progress) (*Fitted, error) { return t.fit(saved, nil, nil) }

// fit is Fit with clips that stand in for the table's: one as the current state, and some in the events. Both may be nil.
func (t *Table) fit(saved *Progress, current *Clip, replaced map[string]*Clip) (*Fitted, error) {
	f := fitter{table: t, clips: map[string]*Clip{}, replaced: replaced, frames: map[*Clip]map[string][]int32{}}
	if current != nil {
		f.clips[current.Name] = current
	}
	clip, err := f.clip(saved.savedState)
	if err != nil {
		return nil, err
	}
	out := &Fitted{saved: saved, clip: clip, stage: stage(slices.Index(stageNames, saved.Stage))}
	if err := out.checkPlace(); err != nil {
		return nil, fmt.Errorf("the state %q %w", clip.Name, err)
	}
	for _, window := range saved.Windows {
		frame, err := f.frame(clip, window, true)
		if err != nil {
			return nil, err
		}
		if !out.open.has(frame) {
			out.open.toggle(frame)
		}
	}
	out.passed, err = f.notices(saved.Passed)
	if err != nil {
		return nil, err
	}
	out.outbox, err = f.notices(saved.Outbox)
	if err != nil {
		return nil, err
	}
	return out, nil
}

// checkPlace returns the rest of a sentence about the clip, if the playhead cannot be where it was.
func (f *Fitted) checkPlace() error {
	c, saved := f.clip, f.saved
	lapEnded := f.stage == beginning || f.stage >= finishing
	switch {
	case c.laps() > 0 && (saved.Lap >= c.laps() || saved.Lap < 0):
		return fmt.Errorf("was saved after %d laps, and now plays %d", saved.Lap, c.laps())
	case f.stage >= finishing && saved.Lap != c.laps()-1:
		return fmt.Errorf("was saved as finished after %d laps, and now plays more", saved.Lap+1)
	case c.Length <= 0 && !saved.Synced && (lapEnded || saved.Position != 0):
		return fmt.Errorf("was saved at position %v of lap %d, and now has no Length", saved.Position, saved.Lap)
	case lapEnded && saved.Position != 0 && saved.Position != 1 && !saved.Synced:
		return fmt.Errorf("cannot end a lap at position %v", saved.Position)
	}
	return nil
}

// fitter remembers what it has looked up, so that fitting takes linear time.
type fitter struct {
	table    *Table
	clips    map[string]*Clip
	replaced map[string]*Clip
	frames   map[*Clip]map[string][]int32 // by name
}

func (f fitter) clip(saved savedState) (*Clip, error) {
	if saved.Unlisted {
		return unlistedClip(saved.State), nil
	}
	if saved.State == "" && len(f.table.states) == 0 {
		return noClip, nil
	}
	if f.clips[saved.State] == nil {
		if err := f.table.CheckName(saved.State); err != nil {
			return nil, err
		}
		f.clips[saved.State] = f.table.Find(saved.State)
	}
	return f.clips[saved.State], nil
}

func (f fitter) frame(c *Clip, saved savedFrame, window bool) (int32, error) {
	if f.frames[c] == nil {
		byName := map[string][]int32{}
		for i, frame := range c.Frames {
			byName[frame.Name] = append(byName[frame.Name], int32(i))
		}
		f.frames[c] = byName
	}
	named := f.frames[c][saved.Name]
	switch {
	case saved.Nth >= 0 && saved.Nth < len(named) && c.Frames[named[saved.Nth]].IsWindow() == window:
		return named[saved.Nth], nil
	case window:
		return 0, fmt.Errorf("the state %q no longer has the window %q", c.Name, saved.Name)
	}
	return 0, fmt.Errorf("the state %q no longer has the frame %q", c.Name, saved.Name)
}

func (f fitter) notices(events []savedEvent) ([]Notice, error) {
	var notices []Notice
	for _, event := range events {
		n, err := f.notice(event)
		if err != nil {
			return nil, err
		}
		notices = append(notices, n)
	}
	return notices, nil
}

func (f fitter) notice(event savedEvent) (n Notice, err error) {
	kind := slices.Index(kindNames, event.Kind)
	n = Notice{At: ticks.Never, Lap: event.Lap, frame: noFrame, Kind: Kind(kind), Hook: event.hook}
	window := n.Kind == WindowOpened || n.Kind == WindowClosed
	if kind < 0 || (event.Frame != nil) != (window || n.Kind == FrameReached && n.Hook == nil) {
		return n, fmt.Errorf("it is damaged: an event of the kind %.40q cannot be right", event.Kind)
	}
	if event.At != nil {
		n.At = time.Duration(*event.At)
	}
	if n.Clip = f.replaced[event.State]; n.Clip != nil && !event.Unlisted {
		if event.Frame != nil {
			n.frame, err = f.frame(n.Clip, *event.Frame, window)
		}
		if err == nil {
			return n, nil
		}
	}
	n.Clip, err = f.clip(event.savedState)
	if err == nil && event.Frame != nil {
		n.frame, err = f.frame(n.Clip, *event.Frame, window)
	}
	return n, err
}
