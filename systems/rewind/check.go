package rewind

import (
	"errors"
	"fmt"
	"strings"

	"github.com/yohamta/donburi"
)

// Check plays each frame, goes back, and plays it again. Its error names the first frame, entity,
// component and field that differ, which is how a game finds state that it keeps outside the world.
// It also reports a layout or an event type that is first made in play: see [DeclareLayout].
//
// Frames count from 0, and step must give a frame the same input both times. The world is left after
// the last frame that was played.
func Check(w donburi.World, frames int, step func(frame int)) error {
	if frames < 0 {
		return fmt.Errorf("toki: rewind.Check was asked to play %d frames; ask for 0 or more", frames)
	}
	if step == nil {
		return errors.New("toki: rewind.Check was given a nil step; give it a function that plays one frame")
	}
	var c checker
	for _, cp := range []**Checkpoint{&c.before, &c.played, &c.replayed} {
		taken, err := Take(w)
		if err != nil {
			return err
		}
		*cp = taken
	}
	for frame := range frames {
		err := c.playTwice(func() { step(frame) })
		if err != nil {
			return fmt.Errorf("toki: frame %d: %s", frame, strings.TrimPrefix(err.Error(), "toki: "))
		}
		c.before, c.replayed = c.replayed, c.before
	}
	return nil
}

type checker struct {
	before, played, replayed *Checkpoint
}

func (c *checker) playTwice(play func()) error {
	play()
	err := c.played.Retake()
	if err != nil {
		return err
	}
	err = c.before.Restore()
	if err != nil {
		return err
	}
	play()
	err = c.replayed.Retake()
	if err != nil {
		return err
	}
	undeclared := c.undeclared()
	found := c.played.compare(c.replayed)
	if found == nil {
		return undeclared
	}
	difference := fmt.Sprintf("%s was %s, but %s when played again", found.What, found.First, found.Second)
	if undeclared != nil {
		return fmt.Errorf("%s, perhaps because %w", difference, undeclared)
	}
	return fmt.Errorf("%s; it depends on something that did not go back, such as a variable outside the world, "+
		"a pointer without rewind.Follow, or the order of a map", difference)
}

func (c *checker) undeclared() error {
	layout, found := c.before.image.FirstLayoutSince()
	switch {
	case !found:
		return nil
	case layout.IsBus:
		return fmt.Errorf("the event type of %s was first used in play, which can leave peers with different orders of events; call rewind.DeclareEvent before play", layout.Name)
	}
	return fmt.Errorf("the layout %s was first made in play, which can leave peers with different query orders; call rewind.DeclareLayout before play", layout.Name)
}
