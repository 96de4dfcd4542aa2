package components

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/lifecycle"
	"github.com/toki/toki/internal/tables/anim"
)

// MarshalJSON returns the table's progress: its state, with the lap, direction, speed, time in it,
// pause, open windows and waiting requests, and any events that it has yet to deliver. The fields and
// the callbacks of On are the game's, and are not saved. It changes nothing. A new table with no States
// is null, which loads as nothing.
func (s StateEventsData) MarshalJSON() ([]byte, error) {
	if len(s.States) == 0 && lifecycle.Origin(&s.playheadHolder) == nil {
		return []byte(null), nil
	}
	progress := s.view().Save(s.now(), lifecycle.ClockFor(&s.playheadHolder).SavedNow())
	progress.Retry = progress.Retry && len(s.Transitions) > 0
	data, err := progress.Encode()
	if err != nil {
		return nil, fmt.Errorf("toki: a state table's progress cannot be saved: %w", err)
	}
	return data, nil
}

// UnmarshalJSON replaces the table's progress with what MarshalJSON returned. Give s its States first.
//
// A running table closes its windows and exits its state, as in Play. The loaded state and windows
// are not announced again, and no frame fires twice. Progress that does not fit the States, is
// damaged or is larger than 1 MiB is an error, and changes nothing.
//
// An object with the table's own fields, such as "States", is read into those fields instead.
func (s *StateEventsData) UnmarshalJSON(data []byte) error {
	if string(data) == null {
		return nil
	}
	progress, err := anim.Decode(data)
	if err != nil && holdsSettings(data) {
		type fields StateEventsData // without the methods
		return json.Unmarshal(data, (*fields)(s))
	}
	if err == nil {
		err = s.load(progress)
	}
	if err != nil {
		return fmt.Errorf("toki: a state table's progress cannot be loaded: %w", err)
	}
	return nil
}

// GobEncode is MarshalJSON for encoding/gob.
func (s StateEventsData) GobEncode() ([]byte, error) { return s.MarshalJSON() }

// GobDecode is UnmarshalJSON for encoding/gob.
func (s *StateEventsData) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }

// holdsSettings reports whether data is a table that the game keeps in a file, and not progress.
func holdsSettings(data []byte) bool {
	var has struct{ Stage present }
	return json.Unmarshal(data, &has) == nil && !bool(has.Stage) && namesFieldOf[StateEventsData](data)
}

// present is true if its key is in the JSON.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

func (s *StateEventsData) load(progress *anim.Progress) error {
	if len(s.States) == 0 {
		return errors.New("this StateEventsData has no States, as when a decoder has made it for a nil pointer or a map entry; " +
			"keep the progress in a json.RawMessage, and unmarshal that into the entity's own component")
	}
	if it := lifecycle.Live(&s.playheadHolder); it != nil && it.State.Ended {
		return errors.New("the table has ended, with its entity, clock or world; set a new StateEventsData first")
	}
	fitted, err := s.table().Fit(progress)
	if err == nil {
		s.change(func(p *anim.Playhead, t clock.Moment) { p.Load(fitted, t) })
	}
	return err
}
