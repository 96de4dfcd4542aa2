package savefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"

	"github.com/toki/toki/internal/clock"
	"github.com/toki/toki/internal/timers/timer"
)

// progressVersion is the newest format of one timer's progress. Every earlier one must stay readable.
// It is written only with a setback, and version 1 otherwise.
const progressVersion = 2

// progressRecord is a timer.Saved as JSON. The fields that it shares with a record mean the same.
type progressRecord struct {
	Version   int             `json:"version"`
	Status    string          `json:"status"`
	Remaining string          `json:"remaining,omitempty"` // left out, with Period, before the first period is chosen
	Period    string          `json:"period,omitempty"`
	NextRun   bool            `json:"nextRun,omitempty"`
	Fired     int             `json:"fired,omitempty"`
	SavedAt   string          `json:"savedAt,omitempty"`
	SetBack   *setbackRecord  `json:"setBack,omitempty"`
	Schedule  *scheduleRecord `json:"schedule,omitempty"`
}

var statuses = []string{
	timer.Idle: "idle", timer.Running: "running", timer.Paused: "paused",
	timer.Stopped: "stopped", timer.Completing: "completing", timer.Completed: "completed",
}

// EncodeProgress returns one timer's progress as a JSON object.
func EncodeProgress(s timer.Saved) ([]byte, error) {
	r := progressRecord{
		Version: 1, Status: statuses[s.Status], Fired: s.Fired,
		SavedAt: formatOptionalTime(s.Date.Time), SetBack: setbackOf(s.Date.Back), Schedule: ScheduleOf(s.Calendar).record(),
	}
	if r.SetBack != nil {
		r.Version = progressVersion
	}
	if s.Armed {
		r.Remaining = s.Next.String()
		r.Period = s.Period.String()
		r.NextRun = s.ZeroDelay
	}
	return json.Marshal(r)
}

// ErrNotProgress is the error for an object that has none of the fields that only a timer's progress has.
var ErrNotProgress = errors.New(`it has no "version"`)

// DecodeProgress reads what EncodeProgress wrote, and checks all of it.
func DecodeProgress(data []byte) (timer.Saved, error) {
	var head struct {
		Version *int

		Status, Remaining, Period, NextRun, Fired, SavedAt *json.RawMessage
	}
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return timer.Saved{}, explain(data, err)
	case head.Version == nil && cmp.Or(head.Status, head.Remaining, head.Period, head.NextRun, head.Fired, head.SavedAt) == nil:
		return timer.Saved{}, ErrNotProgress
	case head.Version == nil || *head.Version < 1:
		return timer.Saved{}, errors.New(`it has no "version" from 1 up`)
	case *head.Version > progressVersion:
		return timer.Saved{}, newerVersion(*head.Version, progressVersion)
	}
	var r progressRecord
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		return timer.Saved{}, explain(data, err)
	}
	return r.saved()
}

func (r *progressRecord) saved() (timer.Saved, error) {
	var fields fieldParser
	s := timer.Saved{Date: clock.Date{Time: fields.optionalTime("savedAt", r.SavedAt), Back: fields.setback(r.SetBack)}}
	s.Status = timer.Status(fields.choice("status", r.Status, statuses))
	s.Fired = r.Fired
	s.Calendar = fields.schedule(r.Schedule).Calendar()
	s.Armed = r.Remaining != "" || r.Period != ""
	if s.Armed {
		s.Next = fields.duration("remaining", r.Remaining)
		s.Period = fields.duration("period", r.Period)
		s.ZeroDelay = r.NextRun
	}
	if fields.err != nil {
		return timer.Saved{}, fields.err
	}
	return s, checkProgress(s.Fired, s.Period)
}
