package hamiltonian

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
)

// findStepSize halves or doubles the step size until one leapfrog is about as
// likely to be refused as taken, and then halves it for a whole path's sake.
func (k *kernel) findStepSize() {
	const mostTries = 60
	k.flick()
	safe := func(size float64) bool {
		k.next.set(&k.here)
		k.integrate(&k.next, size, 1)
		return math.Abs(k.next.energy-k.here.energy) < 1
	}
	for try := 0; try < mostTries && safe(4*k.stepSize); try++ {
		k.stepSize *= 2
	}
	for try := 0; try < mostTries && !safe(k.stepSize); try++ {
		k.stepSize /= 2
	}
}

// adapt takes some steps, and steers the step size towards a mean chance of
// acceptance by Robbins-Monro. It ends on the mean of the later sizes.
func (k *kernel) adapt(ctx context.Context, steps int, target float64) (w window) {
	logSize, mean, early := portable.Log(k.stepSize), 0.0, steps/3
	for n := 0; n < steps && ctx.Err() == nil; n++ {
		k.Step(nil)
		if k.sweep != nil && n%4 == 0 {
			k.sweep.Learn()
			k.land()
		}
		logSize += (k.chances/float64(k.taken) - target) / math.Sqrt(float64(1+n))
		if k.stepSize = portable.Exp(logSize); n >= early {
			mean += logSize / float64(steps-early)
		}
		if k.taken+1 >= 1<<k.depth {
			w.cramped += 1 / float64(steps)
		}
		w.own = append(w.own, slices.Clone(k.own))
		if k.walled {
			w.walled += 1 / float64(steps)
		}
		w.leapfrogs += float64(k.taken) / float64(steps)
	}
	k.stepSize = portable.Exp(mean)
	return w
}
