package lifecycle

import "time"

// FirstDeadline returns the first deadline of r's clock and phase, and whose it is. The driver is nil if
// none can run in this frame. Inside r's own deadline, that is the next one of another record.
func (r *Record) FirstDeadline() (at time.Duration, driver Driver) {
	n := r.Clock.queues[r.Phase].Peek(r.Clock.Time.Horizon(r.Phase))
	if n == nil {
		return 0, nil
	}
	return n.At(), n.Value.driver
}
