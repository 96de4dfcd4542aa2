package main

import (
	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
)

// channels is the baseline: a goroutine for each coroutine, and a hand-over each way.
func channels(n int) side {
	done, back := new(tally), make(chan struct{})
	resumes := make([]chan struct{}, n)
	for i := range resumes {
		resume := make(chan struct{})
		resumes[i] = resume
		go func() {
			for range resume {
				done.calls++
				back <- struct{}{}
			}
		}()
	}
	return side{
		done: done,
		step: func() {
			for _, resume := range resumes {
				resume <- struct{}{}
				<-back
			}
		},
		close: func() {
			for _, resume := range resumes {
				close(resume)
			}
		},
	}
}

func coroutines(n int) side {
	w, done := newWorld(), new(tally)
	for range n {
		systems.Go(w, func(co *components.Co) {
			for {
				co.NextFrame()
				done.calls++
			}
		})
	}
	return frames(w, done)
}
