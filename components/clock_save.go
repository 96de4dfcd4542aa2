package components

import (
	"errors"
	"fmt"

	"github.com/toki/toki/internal/savefile"
)

// MarshalJSON returns the clock's own scale, pause and scalings, for the game's own save. Its time, name,
// parent and owner are not saved.
func (c Clock) MarshalJSON() ([]byte, error) {
	if c.missing() {
		return nil, errors.New("toki: an empty Clock cannot be saved; get one from systems.Clock or systems.NewClock")
	}
	progress, _ := c.state().Progress()
	return savefile.EncodeClock(progress)
}

// UnmarshalJSON replaces the clock's scale, pause and scalings with what MarshalJSON returned. After an error
// nothing has changed. The scalings have their slots, but no handles: see [Scaling.InSlot] for how to end one early.
//
// The clock must come from systems.Clock or systems.NewClock. Package json makes an empty one for a nil pointer
// or a map entry, which is an error: keep such saves as json.RawMessage until their clocks exist.
func (c *Clock) UnmarshalJSON(data []byte) error {
	if err := c.load(data); err != nil {
		return fmt.Errorf("toki: cannot load a Clock: %w", err)
	}
	return nil
}

// GobEncode is MarshalJSON for package gob.
func (c Clock) GobEncode() ([]byte, error) { return c.MarshalJSON() }

// GobDecode is UnmarshalJSON for package gob.
func (c *Clock) GobDecode(data []byte) error { return c.UnmarshalJSON(data) }

func (c *Clock) load(data []byte) error {
	if string(data) == null {
		return nil
	}
	p, err := savefile.DecodeClock(data)
	switch id := c.ID(); {
	case err != nil:
		return err
	case c.missing():
		return errors.New("it is nil or empty, as when it is made for a nil pointer or a map entry; " +
			"decode into a clock from systems.Clock or systems.NewClock")
	case (id == Unscaled || id == Wall) && (p.Scale != 1 || p.Paused || len(p.Scalings) > 0):
		return fmt.Errorf("the %v clock cannot be scaled or paused; load this into Scaled, or a clock from NewClock", id)
	}
	target := c.target()
	target.BeforeChange()
	target.SetPaused(p.Paused)
	target.Time.Load(p, nil)
	return nil
}
