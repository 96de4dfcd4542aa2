package savefile

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/toki/toki/internal/clock"
)

// clockVersion is the newest format of one clock's progress. Every earlier one must stay readable.
const clockVersion = 1

type clockRecord struct {
	Version int `json:"version"`
	clock.Progress
}

// EncodeClock returns one clock's progress as a JSON object.
func EncodeClock(p clock.Progress) ([]byte, error) { return json.Marshal(clockRecord{clockVersion, p}) }

// DecodeClock reads what EncodeClock wrote, and checks all of it.
func DecodeClock(data []byte) (clock.Progress, error) {
	if err := checkVersion(data, "a clock", clockVersion); err != nil {
		return clock.Progress{}, err
	}
	var r struct {
		clockRecord
		Scale *float64 `json:"scale"` // if it were taken for 0, the clock would stand still
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		return clock.Progress{}, explain(data, err)
	}
	if r.Scale == nil {
		return clock.Progress{}, errors.New(`it has no "scale"`)
	}
	r.Progress.Scale = *r.Scale
	return r.Progress, r.Check()
}
