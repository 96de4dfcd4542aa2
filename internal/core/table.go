package core

// Table is what the systems see of a state table. The playhead, which reads the public State type,
// is in package components.
type Table struct {
	Busy  bool // its events are being delivered
	Ended bool
	Chain int // how many deadlines led to its next event
	Thing
}

// TableDriver is what the methods of a state table need from the systems.
type TableDriver interface {
	// DeliverSoon delivers the table's events when the callback under way has returned.
	DeliverSoon()
}
