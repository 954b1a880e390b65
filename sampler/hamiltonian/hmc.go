package hamiltonian

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/metropolis"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

// HMC returns walkers that follow a path and then take its end or refuse it,
// from the given points. Unless the plan sets their step size, they are tuned.
func HMC(ctx context.Context, r *walk.Run, points [][]float64) (*walk.Team, error) {
	if r.Tuned() {
		return warmUp(ctx, r, points, (*kernel).hmc)
	}
	kernels := make([]*kernel, r.Walkers)
	for i := range kernels {
		k := newKernel(r.Plan, i, nil, (*kernel).hmc)
		if err := k.use(r.Plan, model.Own); err != nil {
			return nil, err
		}
		k.stepSize, k.leapfrogs = r.StepSize, r.Leapfrogs
		k.Stand(points[i])
		kernels[i] = k
	}
	return walk.NewTeam(r, kernels), nil
}

// hmc takes one step. When hand-set, its order of draws is a promise to readers
// who rerun a chain in NumPy.
func (k *kernel) hmc(report *walk.Step) (stats draws.Stats) {
	leapfrogs := k.leapfrogs
	if leapfrogs == 0 {
		// Going half of the way across forgets the start. No fixed time suits every direction.
		// A few paths are short, since by an edge of the height only those get anywhere.
		u := k.random.Uniform()
		time := k.reach * min(3*u, 0.25+float64(0.65*u))
		leapfrogs = int(min(1+time/k.stepSize, float64(int(1)<<k.depth)))
	}
	if report != nil {
		report.Path = [][]float64{report.From}
	}
	end, o := &k.next, sound
	end.set(&k.here)
	for i := 0; i < leapfrogs && o == sound; i++ {
		_, o = k.leapfrog(end, k.stepSize, k.here.energy)
		k.trace(report, true)
	}
	logRatio, u := k.here.energy-end.energy, k.random.Uniform()
	if o != sound {
		logRatio = math.Inf(-1)
	}
	if metropolis.Accepts(u, logRatio) {
		k.choose(end)
		k.accept()
		stats = draws.Moved
	} else if o == diverged {
		stats = draws.Diverged
	}
	if report != nil {
		report.Proposal, report.Ratio, report.U = slices.Clone(report.Path[len(report.Path)-1]), portable.Exp(logRatio), u
	}
	return stats
}
