// Package sampler walks over the unknowns of a model by the Metropolis rule.
//
// Compile a model with package model, [Run] it, and read the [Chain] directly or
// through the expressions of package query. With only a seed the proposal is
// tuned during burn-in; with nudges set by hand the chain is the one that a plain
// NumPy loop gives. Either way the same settings give the same bits, on any
// processor and any number of cores.
//
// A mistake in a model, an expression or the settings is a fault.Fault.
package sampler

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// Run runs a chain, its walkers in parallel. If progress is not nil, it is called
// at most a hundred times, from any goroutine. Run stops when ctx ends.
func Run(ctx context.Context, m *model.Model, s Settings, progress func(done, total int)) (*Chain, error) {
	p, err := newPlan(m, s)
	if err != nil {
		return nil, err
	}
	r := &run{plan: p, progress: progress, total: p.steps * p.walkers}
	t, err := r.begin(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.advance(ctx, t.walkers, p.steps); err != nil {
		return nil, err
	}
	return t.chain, nil
}

// A run is one execution of a plan.
type run struct {
	*plan
	watch    []int // walker 1's steps to report
	progress func(done, total int)
	total    int
	done     atomic.Int64
}

// A team is walkers on one scale, and the chain that they fill in.
type team struct {
	chain   *Chain
	walkers []*walker
}

// begin returns walkers whose proposal will not change any more.
func (r *run) begin(ctx context.Context) (*team, error) {
	if r.tuned() {
		return r.tune(ctx)
	}
	starts, err := r.starts(ctx)
	if err != nil {
		return nil, err
	}
	t, err := r.newTeam(model.Own)
	if err != nil {
		return nil, err
	}
	for i, w := range t.walkers {
		w.mover = nudges(r.nudge)
		w.stand(starts[i])
	}
	return t, nil
}

func (r *run) newTeam(scale model.Scale) (*team, error) {
	t := &team{chain: newChain(r.plan)}
	for i := range r.walkers {
		height, err := r.model.Height(r.held, scale)
		if err != nil {
			return nil, err
		}
		w := &walker{height: height, random: rng.New(r.rng, r.seed, i), moved: t.chain.Moved(i)}
		for _, path := range t.chain.paths {
			w.paths = append(w.paths, path[i*r.steps:][:r.steps])
		}
		t.walkers = append(t.walkers, w)
	}
	t.walkers[0].watch = r.watch
	return t, nil
}

// advance walks in parallel until each walker has taken the given number of steps.
func (r *run) advance(ctx context.Context, walkers []*walker, until int) error {
	const workBetweenChecks = 1 << 20 // a few milliseconds
	stride := 1 + workBetweenChecks/r.work
	var group errgroup.Group
	for _, w := range walkers {
		group.Go(func() error {
			for w.taken < until && ctx.Err() == nil {
				n := min(stride, until-w.taken)
				w.walk(w.taken + n)
				r.count(n)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (r *run) count(steps int) {
	done := int(r.done.Add(int64(steps)))
	if r.progress != nil && 100*done/r.total > 100*(done-steps)/r.total {
		r.progress(done, r.total)
	}
}
