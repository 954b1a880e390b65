// Package sampler walks over the unknowns of a model: by the Metropolis rule, by
// Gibbs sampling, or by Hamiltonian Monte Carlo.
//
// Compile a model with package model, [Run] it, and read the [Chain] directly or
// through the expressions of package query. With only a seed, the method and its
// moves are chosen and tuned to suit the model; with moves set by hand the chain
// is the one that a plain NumPy loop gives. Either way the same settings give the
// same bits, on any processor and any number of cores.
//
// A mistake in a model, an expression or the settings is a fault.Fault.
package sampler

import (
	"cmp"
	"context"
	"sync"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/diagnose"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/pockets"
	"github.com/wander/wander/sampler/walk"
)

// Run runs a chain, its walkers in parallel. If progress is not nil, it is called
// now and then, from any goroutine. Run stops when ctx ends.
//
// An estimate that fails [Chain.Mixing] is tried again, within a budget, in any
// way that the settings leave open: with more care in warm-up, for longer, or by
// another method. If no try passes, the chain is the first method's last.
func Run(ctx context.Context, m *model.Model, s Settings, progress func(done, total int)) (*Chain, error) {
	p, err := newPlan(m, s)
	if err != nil {
		return nil, err
	}
	found, err := pockets.Find(ctx, p)
	if err != nil {
		return nil, err
	}
	second := ""
	if s.Method == "" {
		p, second = choose(p, s, found)
	}
	r := runner{found: found, progress: progress, left: 2 * walk.MaxWork}
	c, err := r.run(ctx, p)
	if err == nil && !c.done() || r.last > r.left { // or warm-up found the method too dear
		if again := r.retry(ctx, m, s, c, second); again != nil {
			c, err = again, nil
		}
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return c, nil
}

// retry follows a first chain that has failed, or is nil, with others. It returns the
// one that passes, or else the first method's last.
func (r *runner) retry(ctx context.Context, m *model.Model, s Settings, c *Chain, second string) *Chain {
	const leastBudget, farShort = walk.MaxWork / 10, 10 // some seconds; times the draws
	budget := max(leastBudget, min(4*r.last, walk.MaxWork))
	afresh := func(method string, care int) (*runner, *Chain) {
		own := &runner{found: r.found, progress: r.progress, left: budget}
		return own, own.attempt(ctx, m, s, try{method, s.Steps, s.Burn, care})
	}
	if s.Method == "" && r.found.Collapses() {
		if own, collapsed := afresh("gibbs", 1); collapsed != nil {
			if collapsed = own.persist(ctx, collapsed, s); collapsed.passes() {
				return collapsed
			}
		}
	}
	other := sync.OnceValues(func() (*runner, *Chain) {
		if second == "" {
			return nil, nil
		}
		return afresh(second, 0)
	})
	if c != nil {
		if _, growth, _ := diagnose.Longer(c.Mixing()); growth > farShort { // another method is cheaper to try
			if _, d := other(); d != nil && d.passes() {
				return d
			}
		}
		r.left = budget
		if c = r.persist(ctx, c, s); c.done() {
			return c
		}
	}
	if own, d := other(); d != nil {
		if d = own.persist(ctx, d, s); d.done() {
			return d
		}
	}
	return c
}

// done reports whether there is no call to try again.
func (c *Chain) done() bool { return c.passes() || diagnose.Hopeless(c.Mixing()) }

func (c *Chain) passes() bool { return !c.Estimate() || c.Mixing() == nil }

// A runner runs plans within a budget of operations.
type runner struct {
	found    *pockets.Map
	progress func(done, total int)
	left     int
	last     int // what the last run took
}

func (r *runner) run(ctx context.Context, p *walk.Plan) (*Chain, error) {
	run := &walk.Run{Plan: p, Progress: r.progress}
	t, err := begin(ctx, run, r.found)
	if err != nil {
		return nil, err
	}
	if r.last = cost(p) * max(1, run.Effort); run.Effort > 1 && r.last > r.left {
		return nil, fault.In(nil, "the posterior bends so sharply that %d steps of %s would pass the limit on operations", p.Steps, p.Method).
			Try("give firmer priors where the data cannot tell unknowns apart, or use at most %d steps", max(1, r.left/(r.last/p.Steps)))
	}
	r.left -= r.last
	if err := t.Advance(ctx, p.Steps); err != nil {
		return nil, err
	}
	return newChain(p, t.Draws, r.found), nil
}

// cost counts a plan's operations, with those that a step takes however small the model.
func cost(p *walk.Plan) int { return p.Steps * p.Walkers * (p.Work + 100*methodOf(p).heights) }

// persist follows a chain that fails the mixing check with more careful or longer ones.
func (r *runner) persist(ctx context.Context, c *Chain, s Settings) *Chain {
	const mostCare, mostEffort = 2, 50
	for !c.done() {
		p := c.plan
		next, growth := try{p.Method, p.Steps, p.Burn, p.Care}, 1
		least, factor, longer := diagnose.Longer(c.Mixing())
		if longer && s.Steps == 0 {
			growth = max(1, min(int(factor), p.MostSteps()/p.Steps, r.left/r.last))
			if float64(growth) < least { // it would only be refused later
				growth = 1
			}
		}
		// Care does not mend paths that are as long as they can be, nor a second time walkers that are far apart.
		if (p.Method == "hmc" || p.Method == "nuts") && p.Care < mostCare && r.last < mostEffort*cost(p) &&
			(p.Care == 0 || longer && factor < 20 || !longer && c.Divergences() > 0 || growth > 1) {
			next.care++
		}
		if next.steps *= growth; s.Burn < 0 {
			next.burn *= growth
		}
		if growth == 1 && next.care == p.Care {
			break
		}
		again := r.attempt(ctx, p.Model, s, next)
		if again == nil {
			break
		}
		c = again
	}
	return c
}

// attempt returns the chain of a further try, or nil if that is too dear or
// fails. The chain before it is then left to explain what is wrong.
func (r *runner) attempt(ctx context.Context, m *model.Model, s Settings, t try) *Chain {
	p, err := t.plan(m, s)
	if err != nil || cost(p) > r.left {
		return nil
	}
	c, _ := r.run(ctx, p)
	return c
}

// A try is what [Run] settles that the settings may leave open.
type try struct {
	method            string
	steps, burn, care int
}

func (t try) plan(m *model.Model, s Settings) (*walk.Plan, error) {
	s.Method, s.Steps, s.Burn = t.method, t.steps, t.burn
	p, err := newPlan(m, s)
	if err == nil {
		p.Care = t.care
	}
	return p, err
}
