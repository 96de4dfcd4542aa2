package dispatch

import "slices"

// Moment is when a job is run. All work that is put off waits for one of these.
type Moment uint8

const (
	afterPanic       Moment = iota // what a panic cut short; before anything else
	BeforeJobs                     // when the callback has returned, ahead of its other jobs: pickup
	AfterCallback                  // when the callback has returned
	BetweenCallbacks               // the same, but only from a system, outside any query: removing entities
	inTurn                         // named events from AddEvent; each AfterCallback job for one runs the oldest
	WithEvents                     // when the named events that were sent outside a deadline are delivered
	EndOfRun                       // when the current or next run ends
	NextFrame                      // when the next frame begins
	moments
)

// Job is work that is put off. Its arguments are fields, so that a frequent job needs no closure.
type Job struct {
	Run func(Args)
	Args

	chain, depth int32 // of the callback that put it off
}

// Args is what a job's function is given.
type Args struct {
	Number uint64
	Name   string
	Value  any
}

// Func returns the job that calls fn.
func Func(fn func()) Job { return Job{Run: callValue, Args: Args{Value: fn}} }

func callValue(a Args) { a.Value.(func())() }

// jobs is a queue for each moment.
type jobs struct {
	queues    [moments]queue
	unsettled bool // there may be a job for Settle
	panicAt   int  // where AfterPanic inserts: behind the jobs of the same panic, ahead of older ones
}

type queue struct {
	jobs []Job
	head int // those before it have been taken
}

func (q *queue) take() Job {
	job := q.jobs[q.head]
	q.jobs[q.head] = Job{}
	q.head++
	if q.head == len(q.jobs) {
		q.jobs = q.jobs[:0]
		q.head = 0
	}
	return job
}

// Add puts a job off until a moment. One that waits for a callback carries on that callback's chain.
func (d *Dispatcher) Add(m Moment, job Job) {
	if m <= BetweenCallbacks {
		job.chain = int32(d.Chain)
		job.depth = int32(d.Depth)
		d.jobs.unsettled = true
	}
	q := &d.jobs.queues[m]
	q.jobs = append(q.jobs, job)
}

// AddEvent puts a named event off until the callback has returned. Events keep the order in which they
// were sent, even where an inner callback's jobs run ahead of an outer one's.
func (d *Dispatcher) AddEvent(job Job) {
	d.Add(inTurn, job)
	d.Add(AfterCallback, Job{Run: runOldestEvent, Args: Args{Value: d}})
}

func runOldestEvent(a Args) {
	if d := a.Value.(*Dispatcher); d.Waiting(inTurn) {
		job := d.jobs.queues[inTurn].take()
		job.Run(job.Args)
	}
}

// Soon runs fn when the callback under way has returned, or now if there is none.
func (d *Dispatcher) Soon(fn func()) {
	if d.Inside() {
		d.Add(AfterCallback, Func(fn))
	} else {
		d.Do(fn)
	}
}

// AfterPanic runs fn ahead of all other jobs, once the panic that is unwinding has been dealt with.
func (d *Dispatcher) AfterPanic(fn func()) {
	d.Add(afterPanic, Func(fn))
	q := &d.jobs.queues[afterPanic]
	last := len(q.jobs) - 1
	at := min(q.head+d.jobs.panicAt, last)
	q.jobs = slices.Insert(q.jobs[:last], at, q.jobs[last])
	d.jobs.panicAt = at - q.head + 1
}

// Waiting reports whether any job waits for a moment.
func (d *Dispatcher) Waiting(m Moment) bool { return len(d.jobs.queues[m].jobs) > 0 }

// Unfinished reports whether a callback has left work behind. Outside any callback, that is so only
// after a panic.
func (d *Dispatcher) Unfinished() bool { return d.Waiting(afterPanic) || d.Waiting(AfterCallback) }

// Unsettled reports whether Settle may have work.
func (d *Dispatcher) Unsettled() bool { return d.jobs.unsettled }

// Queues returns all the jobs that wait, for a checkpoint to sum.
func (d *Dispatcher) Queues() *[moments]queue { return &d.jobs.queues }

// Move makes the jobs of one moment wait for another.
func (d *Dispatcher) Move(from, to Moment) {
	for d.Waiting(from) {
		d.Add(to, d.jobs.queues[from].take())
	}
}

// DropEvents forgets the named events that have yet to be delivered.
func (d *Dispatcher) DropEvents() {
	d.jobs.queues[WithEvents] = queue{}
	d.jobs.queues[inTurn] = queue{}
}

// Position returns the place from which RunSince is to run the jobs of a callback that is about to
// be made.
func (d *Dispatcher) Position() int { return len(d.jobs.queues[AfterCallback].jobs) }

// RunSince runs the jobs that wait for a callback to return, from a Position on. The earlier ones
// wait for an outer callback.
func (d *Dispatcher) RunSince(position int) {
	q := &d.jobs.queues[AfterCallback]
	for i := position; ; i++ {
		d.finishInterrupted()
		for d.Waiting(BeforeJobs) {
			job := d.jobs.queues[BeforeJobs].take()
			job.Run(job.Args)
		}
		if i >= len(q.jobs) {
			break
		}
		job := q.jobs[i]
		q.jobs[i] = Job{} // so that it is not run again after a panic
		if job.Run != nil {
			d.run(job)
		}
	}
	q.jobs = q.jobs[:min(position, len(q.jobs))]
}

// RunEvents delivers the events that wait for WithEvents, each followed by the jobs that it causes.
func (d *Dispatcher) RunEvents() {
	for d.Waiting(WithEvents) {
		position := d.Position()
		job := d.jobs.queues[WithEvents].take()
		job.Run(job.Args)
		d.RunSince(position)
	}
}

// Settle runs all jobs that wait for a callback to return. Some remove entities, so only a system
// may call it, and only between callbacks.
func (d *Dispatcher) Settle() {
	if d.jobs.unsettled {
		d.settle()
	}
}

func (d *Dispatcher) settle() {
	d.RunSince(0)
	for d.Waiting(BetweenCallbacks) {
		d.run(d.jobs.queues[BetweenCallbacks].take())
		if d.Unfinished() || d.Waiting(BeforeJobs) {
			d.RunSince(0)
		}
	}
	d.jobs.unsettled = false
}

func (d *Dispatcher) finishInterrupted() {
	for d.Waiting(afterPanic) {
		d.jobs.panicAt = 0
		d.run(d.jobs.queues[afterPanic].take())
	}
}

func (d *Dispatcher) run(job Job) {
	chain, depth := d.Chain, d.Depth
	d.Chain, d.Depth = int(job.chain), int(job.depth)
	job.Run(job.Args)
	d.Chain, d.Depth = chain, depth
}
