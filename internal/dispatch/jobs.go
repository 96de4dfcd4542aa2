package dispatch

// Job is work that is put off. A frequent one is a pointer with this method, and so needs no closure.
type Job interface{ Run() }

// Func is a function as a Job.
type Func func()

// Run calls f.
func (f Func) Run() { f() }

// linkedJob is a job that carries on the chains of the callback which put it off.
type linkedJob struct {
	job          Job `checkpoint:"keep"`
	chain, depth int32
}

// jobs is the three moments for which work can be put off.
type jobs struct {
	afterCallback    []linkedJob
	betweenCallbacks Queue[linkedJob]
	nextFrame        Queue[Job]
}

func (d *Dispatcher) link(job Job) linkedJob { return linkedJob{job, int32(d.Chain), int32(d.Depth)} }

func (d *Dispatcher) run(linked linkedJob) {
	chain, depth := d.Chain, d.Depth
	d.Chain, d.Depth = int(linked.chain), int(linked.depth)
	linked.job.Run()
	d.Chain, d.Depth = chain, depth
}

// AfterCallback runs a job when the callback under way has returned.
func (d *Dispatcher) AfterCallback(job Job) { d.afterCallback = append(d.afterCallback, d.link(job)) }

// Soon is AfterCallback, but runs fn now if there is no callback under way.
func (d *Dispatcher) Soon(fn func()) {
	if d.Inside() {
		d.AfterCallback(Func(fn))
	} else {
		d.Do(fn)
	}
}

// BetweenCallbacks runs a job when a system next has no callback under way, and so is outside the game's
// queries. That is where entities are removed.
func (d *Dispatcher) BetweenCallbacks(job Job) { d.betweenCallbacks.Add(d.link(job)) }

// NextFrame runs a job after the next BeginFrame.
func (d *Dispatcher) NextFrame(job Job) { d.nextFrame.Add(job) }

// BeginFrame lets the jobs of NextFrame come after the callback under way.
func (d *Dispatcher) BeginFrame() {
	for d.nextFrame.Len() > 0 {
		d.AfterCallback(d.nextFrame.Take())
	}
}

// Unfinished reports whether a callback has left work behind. Outside any callback, that is so only
// after a panic.
func (d *Dispatcher) Unfinished() bool { return len(d.afterCallback)+len(d.interrupted) > 0 }

// Unsettled reports whether Settle has work.
func (d *Dispatcher) Unsettled() bool { return d.Unfinished() || d.betweenCallbacks.Len() > 0 }

// Position returns the place from which RunSince is to run the jobs of a callback that is about to
// be made.
func (d *Dispatcher) Position() int { return len(d.afterCallback) }

// RunSince runs the jobs that wait for a callback to return, from a Position on. The earlier ones
// wait for an outer callback.
func (d *Dispatcher) RunSince(position int) {
	d.finishInterrupted()
	for i := position; i < len(d.afterCallback); i++ {
		linked := d.afterCallback[i]
		d.afterCallback[i] = linkedJob{} // so that it is not run again after a panic
		if linked.job != nil {
			d.run(linked)
			d.finishInterrupted()
		}
	}
	d.afterCallback = d.afterCallback[:min(position, len(d.afterCallback))]
}

// Settle runs all jobs but those of NextFrame. Some remove entities, so only a system may call it, and
// only between callbacks.
func (d *Dispatcher) Settle() {
	for d.Unsettled() {
		d.settleNext()
	}
}

func (d *Dispatcher) settleNext() {
	if d.Unfinished() {
		d.RunSince(0)
	} else {
		d.run(d.betweenCallbacks.Take())
	}
}

// Waiting returns the jobs of BetweenCallbacks, and whether there are any of NextFrame.
func (d *Dispatcher) Waiting() (between []Job, nextFrame bool) {
	for _, linked := range d.betweenCallbacks.Items() {
		between = append(between, linked.job)
	}
	return between, d.nextFrame.Len() > 0
}

// DropJobs forgets all jobs.
func (d *Dispatcher) DropJobs() { d.jobs = jobs{} }
