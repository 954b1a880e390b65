package sampler

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/wander/wander/sampler/diagnose"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/exact"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/pockets"
	"github.com/wander/wander/sampler/walk"
)

// A Chain is a finished run. It is safe for concurrent readers, who must not
// change the slices that it returns.
type Chain struct {
	*draws.Table

	plan    *walk.Plan
	exact   func() (*Posterior, error)
	pockets func() (*pockets.Map, error)
	mixing  func() error
}

type (
	// A Step is one step of [Chain.Replay].
	Step = walk.Step
	// A Posterior is the answer of [Chain.Exact].
	Posterior = exact.Posterior
)

// newChain takes the map of the pockets, or nil to search again if it is needed.
func newChain(p *walk.Plan, t *draws.Table, found *pockets.Map) *Chain {
	c := &Chain{Table: t, plan: p, exact: sync.OnceValues(func() (*Posterior, error) {
		var ends []float64
		for walker := range t.Walkers {
			_, kept := t.Walk(0, walker)
			ends = append(ends, kept[len(kept)-1])
		}
		return exact.Integrate(p, ends)
	})}
	c.pockets = sync.OnceValues(func() (*pockets.Map, error) {
		if found != nil {
			return found, nil
		}
		return pockets.Find(context.Background(), p)
	})
	c.mixing = sync.OnceValue((&diagnose.Chain{Table: t, Plan: p, Exact: c.exact, Pockets: c.pockets, Witness: c.witness}).Mixing)
	return c
}

// witness runs NUTS beside tuned Metropolis, where that could miss the far end of a funnel.
func (c *Chain) witness() *draws.Table {
	found, err := c.pockets()
	if err != nil || c.Method() != "metropolis" || !c.Tuned() || found.Several() || !(planner{c.plan}).funnels(found.Shape()) {
		return nil
	}
	p := c.plan.On(c.Model())
	p.Method, p.Walkers, p.Start, p.Starts = "nuts", defaultWalkers, nil, make([]map[int]float64, defaultWalkers)
	height, _ := p.Model.Height(p.Held, model.Open) // making the plan has checked it
	planner{p}.setLength(Settings{Burn: -1}, height)
	if other, err := (&runner{found: &pockets.Map{}, left: walk.MaxWork / 10}).run(context.Background(), p); err == nil && other.Mixing() == nil {
		return other.Table
	}
	return nil
}

// Exact returns the true posterior of a chain with one free unknown.
func (c *Chain) Exact() (*Posterior, error) { return c.exact() }

// Mixing returns a fault unless the kept draws can stand for the posterior.
func (c *Chain) Mixing() error { return c.mixing() }

// Model returns the model that the chain walked over.
func (c *Chain) Model() *model.Model { return c.plan.Model }

// Tuned reports whether the proposal was learnt, not set by hand.
func (c *Chain) Tuned() bool { return c.plan.Tuned() }

// Estimate reports whether what is said of the chain must hold of the posterior,
// beyond Monte Carlo error. Otherwise it is rough, or an exhibit: a walk with
// hand-set moves, which is spoken of for its own sake.
func (c *Chain) Estimate() bool { return !c.plan.Exhibit && !c.plan.Rough }

// Method names the method that the chain walked by.
func (c *Chain) Method() string { return c.plan.Method }

// StepSize returns the step size of hand-set HMC.
func (c *Chain) StepSize() (size float64, set bool) { return c.plan.StepSize, c.plan.StepSize > 0 }

// Leapfrogs returns how many leapfrogs make a step of hand-set HMC.
func (c *Chain) Leapfrogs() (n int, set bool) { return c.plan.Leapfrogs, c.plan.Leapfrogs > 0 }

// Seed returns the seed that the chain was run with.
func (c *Chain) Seed() uint64 { return c.plan.Seed }

// RNG names the stream of random numbers that it drew from.
func (c *Chain) RNG() string { return c.plan.RNG }

// Starts returns where each walker's jth free unknown was told to start, or nil.
func (c *Chain) Starts(j int) (starts []float64) {
	for _, start := range c.plan.Starts {
		if x, set := start[c.plan.Free[j]]; set {
			starts = append(starts, x)
		}
	}
	return starts
}

// Origins returns where each walker of a chain with hand-set moves set out from, given or scattered.
func (c *Chain) Origins(ctx context.Context) ([][]float64, error) { return scatter(ctx, c.plan, nil) }

// Rerun runs a chain with hand-set moves again, each walker from a point. With a jolt its
// step size differs by that share, so that chaotic paths give other draws.
func (c *Chain) Rerun(ctx context.Context, from [][]float64, jolt float64) (*Chain, error) {
	p := c.plan.On(c.Model())
	p.StepSize, p.Starts = p.StepSize*(1+jolt), nil
	for _, point := range from {
		start := map[int]float64{}
		for j, x := range point {
			start[p.Free[j]] = x
		}
		p.Starts = append(p.Starts, start)
	}
	p.Start = p.Starts[0]
	return (&runner{left: 2 * walk.MaxWork}).run(ctx, p)
}

// Nudge returns the nudge of the jth free unknown, if it was set by hand.
func (c *Chain) Nudge(j int) (sd float64, set bool) {
	if c.plan.Nudge == nil {
		return 0, false
	}
	return c.plan.Nudge[j], c.plan.Nudge[j] > 0
}

// Column says where to find the model's ith unknown: at position j of
// [Chain.Names], or if j is -1, fixed at a value.
func (c *Chain) Column(i int) (j int, fixed float64) {
	if j, free := slices.BinarySearch(c.plan.Free, i); free {
		return j, 0
	}
	return -1, c.plan.Held[i]
}

// LogHeight returns the log height at a value for each free unknown, and -Inf
// where the height is zero.
func (c *Chain) LogHeight(x []float64) float64 { return c.plan.LogHeight(x) }

// Replay runs walker 1 again, and returns its steps at ascending indices from 0.
func (c *Chain) Replay(ctx context.Context, steps []int) ([]Step, error) {
	last := -1
	for _, step := range steps {
		if step <= last || step >= c.Steps {
			return nil, fmt.Errorf("cannot replay step %d: the steps must ascend from 0 to %d", step, c.Steps-1)
		}
		last = step
	}
	found, err := c.pockets()
	if err != nil {
		return nil, err
	}
	t, err := begin(ctx, &walk.Run{Plan: c.plan, Watch: steps}, found)
	if err != nil {
		return nil, err
	}
	t.Kernels = t.Kernels[:1]
	if err := t.Advance(ctx, last+1); err != nil {
		return nil, err
	}
	return t.Watched, nil
}
