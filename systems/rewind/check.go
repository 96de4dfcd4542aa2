package rewind

import (
	"errors"
	"fmt"
	"strings"

	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// Check plays each frame, goes back, and plays it again. Then it goes back to the start, and plays them all once
// more. Its error names the first frame, entity, component and field that differ, which is how a game finds state
// that it keeps outside the world. In a game that has called [DeclareLayout], it also lists the layouts and
// event types that were first made in play.
//
// Frames count from 0, and step must give a frame the same input each time. The world is left after
// the last frame that was played.
func Check(w donburi.World, frames int, step func(frame int)) error {
	if frames < 0 {
		return fmt.Errorf("toki: rewind.Check was asked to play %d frames; ask for 0 or more", frames)
	}
	if step == nil {
		return errors.New("toki: rewind.Check was given a nil step; give it a function that plays one frame")
	}
	c := checker{world: w, step: step, kept: map[int]*Checkpoint{}}
	for _, cp := range []**Checkpoint{&c.start, &c.before, &c.played, &c.replayed} {
		taken, err := Take(w)
		if err != nil {
			return err
		}
		*cp = taken
	}
	for _, pass := range []func(frame, frames int) error{c.playTwice, c.playAgain} {
		for frame := range frames {
			if err := pass(frame, frames); err != nil {
				return fmt.Errorf("toki: frame %d: %s", frame, strings.TrimPrefix(err.Error(), "toki: "))
			}
		}
	}
	if advice := undeclared(c.start); advice != "" && settingsOf(w).hasPeers {
		return fmt.Errorf("toki: peers can end up with different orders of queries and events, because %s", advice)
	}
	return nil
}

// mostKept is how many frames of the first pass are kept whole, to name what differs in the second.
const mostKept = 16

const outsideAdvice = "it depends on something that did not go back, such as a variable outside the world, " +
	"something that is shared or left out, or the order of a map"

type checker struct {
	world                           donburi.World
	step                            func(frame int)
	start, before, played, replayed *Checkpoint

	// Of the first pass, by frame.
	sums []uint64
	kept map[int]*Checkpoint
}

// playFrom goes back to one checkpoint, unless that is nil, plays a frame, and saves the world in another.
func (c *checker) playFrom(from *Checkpoint, frame int, into *Checkpoint) error {
	if from != nil {
		if err := from.Restore(); err != nil {
			return err
		}
	}
	c.step(frame)
	return into.Retake()
}

func (c *checker) playTwice(frame, frames int) (err error) {
	if err = c.playFrom(nil, frame, c.played); err == nil {
		err = c.playFrom(c.before, frame, c.replayed)
	}
	if err != nil {
		return err
	}
	c.sums = append(c.sums, c.replayed.Sum())
	if found := c.compareStrictly(); found != nil {
		return c.explain(found, frame)
	}
	if (frames-1-frame)%(frames/mostKept+1) == 0 {
		c.kept[frame], err = Take(c.world)
	}
	c.before, c.replayed = c.replayed, c.before
	return err
}

// compareStrictly also tells apart what a Sum cannot: functions, and pointers to different things that are equal.
func (c *checker) compareStrictly() *storage.Mismatch {
	older := c.before.values.Extent()
	for _, cp := range []*Checkpoint{c.played, c.replayed} {
		cp.values.Strict, cp.summed = older, false
	}
	return c.played.compare(c.replayed)
}

// explain blames a new layout if there is one, and the frame plays the same each time now that it is there.
func (c *checker) explain(found *storage.Mismatch, frame int) error {
	if advice := undeclared(c.before); advice != "" && c.playFrom(c.before, frame, c.played) == nil && c.compareStrictly() == nil {
		return fmt.Errorf("%v, perhaps because %s", found, advice)
	}
	return fmt.Errorf("%v; %s", found, outsideAdvice)
}

// playAgain is a frame of the second pass. It finds what is written outside the world in one frame, and read in another.
func (c *checker) playAgain(frame, _ int) error {
	var from *Checkpoint
	if frame == 0 {
		from = c.start
	}
	if err := c.playFrom(from, frame, c.replayed); err != nil || c.replayed.Sum() == c.sums[frame] {
		return err
	}
	for c.kept[frame] == nil {
		frame++
		if err := c.playFrom(nil, frame, c.replayed); err != nil {
			return err
		}
	}
	if found := c.kept[frame].compare(c.replayed); found != nil {
		return fmt.Errorf("the world differs when it is played from the start; after frame %d, %v; %s", frame, found, outsideAdvice)
	}
	return fmt.Errorf("the world differs when it is played from the start; %s", outsideAdvice)
}

// undeclared words the layouts and event types that were first made since a checkpoint, and is "" if there are none.
func undeclared(since *Checkpoint) string {
	var parts []string
	layouts, buses := since.image.LayoutsSince()
	for _, name := range layouts {
		parts = append(parts, "the layout "+name+" was first made in play")
	}
	for _, name := range buses {
		parts = append(parts, "the event type of "+name+" was first used in play")
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, ", and ") + "; call rewind.DeclareLayout and rewind.DeclareEvent for each before play"
}
