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

	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

// Run runs a chain, its walkers in parallel. If progress is not nil, it is called
// at most a hundred times, from any goroutine. Run stops when ctx ends.
func Run(ctx context.Context, m *model.Model, s Settings, progress func(done, total int)) (*Chain, error) {
	p, err := newPlan(m, s)
	if err != nil {
		return nil, err
	}
	t, err := methodOf(p).begin(ctx, &walk.Run{Plan: p, Progress: progress})
	if err != nil {
		return nil, err
	}
	if err := t.Advance(ctx, p.Steps); err != nil {
		return nil, err
	}
	return newChain(p, t.Draws), nil
}
