package dispatch

// Steps is work that calls the game more than once, such as a callback and then its event.
type Steps interface {
	// Step takes the step with that number, from 0, and reports whether another may follow. A step that panics
	// is not taken again. The next is then taken even if that was the last, and must cope.
	Step(n int) (more bool)
}

// Take takes the steps in turn. If one panics, the panic goes on with its stack intact, and the steps
// that remain are taken before any other job. It must be called inside Do.
func Take[S Steps](d *Dispatcher, steps S) { takeFrom(d, steps, 0) }

func takeFrom[S Steps](d *Dispatcher, steps S, n int) {
	more := true
	defer func() {
		if more {
			putOff(d, steps, n+1)
		}
	}()
	for steps.Step(n) {
		n++
	}
	more = false
}

// putOff is apart from takeFrom so that the steps are allocated only after a panic.
func putOff[S Steps](d *Dispatcher, steps S, n int) {
	d.interrupted = append(d.interrupted, d.link(Func(func() { takeFrom(d, steps, n) })))
}

// finishInterrupted takes the steps that panics have left, the innermost first.
func (d *Dispatcher) finishInterrupted() {
	for len(d.interrupted) > 0 {
		rest := remainder{d, d.interrupted}
		d.interrupted = nil
		Take(d, rest)
	}
}

// remainder is what a panic has left of all the Steps that it passed through.
type remainder struct {
	d    *Dispatcher
	jobs []linkedJob
}

func (r remainder) Step(n int) bool {
	if n < len(r.jobs) {
		r.d.run(r.jobs[n])
	}
	return n < len(r.jobs)
}
