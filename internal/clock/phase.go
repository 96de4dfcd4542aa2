package clock

import (
	"errors"
	"fmt"
)

// Phase is one of the three systems. components.Phase has the same values.
type Phase uint8

const (
	Update Phase = iota
	FixedUpdate
	LateUpdate
	Phases // how many there are
)

// The IDs of the built-in clocks. components.ClockID has the same values.
const (
	Scaled = iota
	Unscaled
	Wall
	BuiltIn // how many there are, and the ID of a world's first child clock
)

// PhaseNames and BuiltInNames are the names that the public constants have.
var (
	PhaseNames   = [Phases]string{Update: "Update", FixedUpdate: "FixedUpdate", LateUpdate: "LateUpdate"}
	BuiltInNames = [BuiltIn]string{Scaled: "Scaled", Unscaled: "Unscaled", Wall: "Wall"}
)

// CheckPhase returns an error unless the clock with that ID has phase p.
func CheckPhase(p Phase, id uint64) error {
	switch {
	case p >= Phases:
		return fmt.Errorf("there is no phase %d; use Update, FixedUpdate or LateUpdate", p)
	case p == FixedUpdate && id == Wall:
		return errors.New("the Wall clock has no FixedUpdate; use another phase or clock")
	}
	return nil
}
