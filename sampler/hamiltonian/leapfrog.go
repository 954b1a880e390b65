package hamiltonian

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
)

const (
	// tolerance is the change of energy past which a leapfrog is done again in pieces.
	tolerance = 3
	// divergence is the gain of energy past which a path has flown off, as in Stan.
	divergence = 1000
)

// An outcome says how a leapfrog went.
type outcome int

const (
	sound outcome = iota
	// A blocked path cannot go on, but has done no wrong: it has met the edge of
	// the height, or would not come back the same way.
	blocked
	diverged
)

// integrate moves s through a time by n leapfrogs. If it meets zero height its
// energy is infinite. The result is its last energy before that.
func (k *kernel) integrate(s *state, time float64, n int) (last float64) {
	size := time / float64(n)
	for range n {
		last = s.energy
		portable.AddScaled(s.momentum, s.momentum, size/2, s.force)
		copy(k.push, s.momentum)
		k.metric.move(s.x, size, k.push)
		k.evaluate(s)
		portable.AddScaled(s.momentum, s.momentum, size/2, s.force)
		if s.measure(); !portable.Finite(s.energy) {
			s.energy = math.Inf(1)
			break
		}
	}
	return last
}

// leapfrog moves s on by one leapfrog, along a path that set out with the given
// energy. It returns the weight of the new point against the path's first.
//
// Where the height bends too sharply for the step size, as in the neck of a
// funnel, the leapfrog is cut into 2, 4 or more pieces, as in WALNUTS (Bou-Rabee
// et al. 2025). The pile stays true as long as the way back would be cut alike.
func (k *kernel) leapfrog(s *state, time, energy float64) (weight float64, o outcome) {
	k.taken++
	k.before.set(s)
	pieces, last := 1, k.integrate(s, time, 1)
	for pieces < k.finest && math.Abs(s.energy-k.before.energy) > tolerance {
		pieces *= 2
		s.set(&k.before)
		last = k.integrate(s, time, pieces)
	}
	switch {
	case math.IsInf(s.logHeight, -1) && last-energy < divergence:
		k.walled = true
		return 0, blocked
	case !(s.energy-energy < divergence):
		return 0, diverged
	}
	weight = portable.Exp(min(energy-s.energy, 500))
	if pieces == 1 {
		k.chances += min(1, weight)
		return weight, sound
	}
	for fewer := 1; fewer < pieces; fewer *= 2 {
		k.back.set(s)
		if k.integrate(&k.back, -time, fewer); math.Abs(k.back.energy-s.energy) <= tolerance {
			o = blocked
			break
		}
	}
	k.place(s)
	k.height.Log()
	return weight, o
}
