package overlay

var divisors = [...]int{1, 2, 4, 10}

// maxEarly is how many early frames a slowed game makes up for.
const maxEarly = 3

// pace freezes, steps and slows a game by leaving out calls of its Update. So it holds what the game
// moves by itself too, and each frame that does run is as it would be at full speed.
type pace struct {
	frozen, step bool
	slow         int // an index of divisors
	wait         int // ticks to leave out before the next frame
}

// runs reports whether the game has a frame in this tick. Ebitengine tells of a press or a release for
// one tick only, so a slowed game has its next frame early when there is one, and waits longer after it.
func (p *pace) runs(inputChanged func() bool) bool {
	if p.frozen {
		step := p.step
		p.step = false
		return step
	}
	divisor := divisors[p.slow]
	runs := p.wait == 0 || inputChanged()
	if runs {
		p.wait += divisor
	}
	p.wait = min(p.wait-1, (1+maxEarly)*(divisor-1))
	return runs
}
