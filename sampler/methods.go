package sampler

import (
	"context"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/gibbs"
	"github.com/wander/wander/sampler/hamiltonian"
	"github.com/wander/wander/sampler/metropolis"
	"github.com/wander/wander/sampler/metropolis/tuning"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/pockets"
	"github.com/wander/wander/sampler/walk"
)

// A method is a way of walking.
type method struct {
	name string
	// begin returns walkers whose kernels will not change any more. It is given
	// a point for each to set out from, on the unknowns' own scale.
	begin func(ctx context.Context, r *walk.Run, points [][]float64) (*walk.Team, error)
	// heights estimates the work of a step, in heights.
	heights int
	// steps lists the default lengths, of which a chain takes the first that is cheap.
	steps []int
}

// plainSteps is the default length of Metropolis, and of any exhibit.
const plainSteps = 20_000

var methods = []method{
	{"metropolis", beginNudged, 1, []int{plainSteps, 10_000, 5000}},
	{"gibbs", gibbs.Begin, 20, []int{10_000, 5000, 2000}},
	{"hmc", hamiltonian.HMC, 2 * hamiltonian.UsualLeapfrogs, []int{5000, 2000, 1500, 1000}},
	{"nuts", hamiltonian.NUTS, 2 * hamiltonian.UsualLeapfrogs, []int{5000, 2000, 1500, 1000}},
}

// Methods lists the values of [Settings].Method.
func Methods() []string { return seq.Map(methods, func(m method) string { return m.name }) }

func methodOf(p *walk.Plan) method { return methods[slices.Index(Methods(), p.Method)] }

// begin returns walkers that are ready for their first step, or are part way through burn-in.
func begin(ctx context.Context, r *walk.Run, found *pockets.Map) (*walk.Team, error) {
	if r.Method == "metropolis" && r.Tuned() {
		return tuning.WarmUp(ctx, r, found)
	}
	points, err := scatter(ctx, r.Plan, found)
	if err != nil {
		return nil, err
	}
	t, err := methodOf(r.Plan).begin(ctx, r, points)
	if err == nil && r.Tuned() {
		found.Link(t, r.Plan)
	}
	return t, err
}

func beginNudged(_ context.Context, r *walk.Run, points [][]float64) (*walk.Team, error) {
	kernels, err := metropolis.New(r.Plan, model.Own)
	if err != nil {
		return nil, err
	}
	for i, k := range kernels {
		k.Proposer = metropolis.Nudges(r.Nudge)
		k.Stand(points[i])
	}
	return walk.NewTeam(r, kernels), nil
}
