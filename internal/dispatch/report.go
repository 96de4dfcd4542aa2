package dispatch

import (
	"errors"
	"log/slog"
)

var errChain = errors.New("toki: 1000 deadlines in one frame each set the next (waits, re-armed timers or state changes); " +
	"the chain goes on in the next frame; use longer delays, or a repeating timer")

// Report hands err to OnError, once the callback under way has returned.
func (d *Dispatcher) Report(err error) {
	d.Soon(func() { d.tell(err) })
}

// ReportOnce is Report for a fault that would otherwise be reported in every frame.
func (d *Dispatcher) ReportOnce(fault string, err error) {
	if d.reported[fault] {
		return
	}
	if d.reported == nil {
		d.reported = map[string]bool{}
	}
	d.reported[fault] = true
	d.Report(err)
}

// ReportChain says that a chain has passed its limit, and was put off to the next frame.
func (d *Dispatcher) ReportChain() { d.ReportOnce("chain", errChain) }

func (d *Dispatcher) tell(err error) {
	if d.OnError == nil {
		slog.Error(err.Error())
		return
	}
	d.telling = true
	d.OnError(err)
	d.telling = false
}
