package view

// Controls is a set of controls.
type Controls uint

// The controls.
const (
	Left Controls = 1 << iota
	Right
	Up
	Down
	Dash
	Rewind
	LessLag
	MoreLag
	LessJitter
	MoreJitter
	Save
	Load
	Drop
)

// Has reports whether all of some controls are in the set.
func (c Controls) Has(some Controls) bool { return c&some == some }

// Axis returns -1 or 1 if the set has just one of two opposite controls, and otherwise 0.
func (c Controls) Axis(less, more Controls) int {
	switch c & (less | more) {
	case less:
		return -1
	case more:
		return 1
	}
	return 0
}
