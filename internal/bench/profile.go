package main

import (
	"errors"
	"os"
	"runtime"
	"runtime/pprof"
)

// writeProfile profiles toki's side of some rows, without their set-up.
func writeProfile(path string, picked []row, rounds int) error {
	var sides []side
	for _, r := range picked {
		for _, p := range r.pairs {
			s := p.toki(r.size)
			defer s.end()
			s.step() // the first frame picks the components up
			sides = append(sides, s)
		}
	}
	runtime.GC()
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := pprof.StartCPUProfile(out); err != nil {
		return errors.Join(err, out.Close())
	}
	for _, s := range sides {
		for range 2 * rounds { // the baseline's turns too
			s.takeTurn()
		}
	}
	pprof.StopCPUProfile()
	return out.Close()
}
