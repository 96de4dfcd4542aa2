package ticks

// PerFrame is how many firings of one timer, laps of one state or deadlines in one chain a frame
// takes one by one.
const PerFrame = 1000

// Tally counts how often something has happened in one frame, up to PerFrame.
type Tally struct {
	frame uint32
	count int32
}

// In returns the count for a frame.
func (t *Tally) In(frame uint32) int {
	if t.frame != frame {
		return 0
	}
	return int(t.count)
}

// Add counts one more in a frame.
func (t *Tally) Add(frame uint32) {
	t.count = int32(min(t.In(frame)+1, PerFrame))
	t.frame = frame
}
