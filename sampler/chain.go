package sampler

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

// A Chain is a finished run. It is safe for concurrent readers, who must not
// change the slices that it returns.
type Chain struct {
	Steps, Burn, Walkers int

	plan  *plan
	paths [][]float64 // per free unknown: every step, walker after walker
	moved []bool
	piles []func() *stats.Pile
	exact func() (*Posterior, error)

	heightLock sync.Mutex
	height     *model.Height
}

func newChain(p *plan) *Chain {
	c := &Chain{Steps: p.steps, Burn: p.burn, Walkers: p.walkers, plan: p, moved: make([]bool, p.steps*p.walkers)}
	for range p.free {
		path := make([]float64, len(c.moved))
		c.paths = append(c.paths, path)
		c.piles = append(c.piles, sync.OnceValue(func() *stats.Pile { return c.stretch(path, c.Burn, c.Steps) }))
	}
	c.exact = sync.OnceValues(c.integrate)
	return c
}

// stretch piles up the same steps of every walker.
func (c *Chain) stretch(path []float64, from, to int) *stats.Pile {
	if c.Walkers == 1 {
		return stats.NewPile(path[from:to:to], 1)
	}
	draws := make([]float64, 0, (to-from)*c.Walkers)
	for walk := range slices.Chunk(path, c.Steps) {
		draws = append(draws, walk[from:to]...)
	}
	return stats.NewPile(draws, c.Walkers)
}

// Model returns the model that the chain walked over.
func (c *Chain) Model() *model.Model { return c.plan.model }

// Tuned reports whether the proposal was learnt, not set by hand.
func (c *Chain) Tuned() bool { return c.plan.tuned() }

// Seed returns the seed that the chain was run with.
func (c *Chain) Seed() uint64 { return c.plan.seed }

// RNG names the stream of random numbers that it drew from.
func (c *Chain) RNG() string { return c.plan.rng }

// Start returns where the jth free unknown was told to start, if it was.
func (c *Chain) Start(j int) (x float64, set bool) {
	x, set = c.plan.start[c.plan.free[j]]
	return x, set
}

// Nudge returns the nudge of the jth free unknown, if it was set by hand.
func (c *Chain) Nudge(j int) (sd float64, set bool) {
	if c.Tuned() {
		return 0, false
	}
	return c.plan.nudge[j], c.plan.nudge[j] > 0
}

// Names lists the free unknowns in the order declared: "mu", "z[1]" and so on.
func (c *Chain) Names() []string {
	names := make([]string, len(c.plan.free))
	for j := range names {
		names[j] = c.plan.unknown(j).Name
	}
	return names
}

// Column says where to find the model's ith unknown: at position j of
// [Chain.Names], or if j is -1, fixed at a value.
func (c *Chain) Column(i int) (j int, fixed float64) {
	return slices.Index(c.plan.free, i), c.plan.held[i]
}

// Pile returns the kept draws of the jth free unknown.
func (c *Chain) Pile(j int) *stats.Pile { return c.piles[j]() }

// Path returns every step of the jth free unknown, burn-in included, walker after walker.
func (c *Chain) Path(j int) []float64 { return c.paths[j] }

// Moved says whether a walker, counted from 0, moved at each step, burn-in included.
func (c *Chain) Moved(walker int) []bool { return c.moved[walker*c.Steps:][:c.Steps:c.Steps] }

// Accept returns the share of all proposals that were accepted.
func (c *Chain) Accept() float64 { return float64(count(c.moved)) / float64(len(c.moved)) }

func count(moved []bool) (n int) {
	for _, yes := range moved {
		if yes {
			n++
		}
	}
	return n
}

// LogHeight returns the log height at a value for each free unknown, and -Inf
// where the height is zero.
func (c *Chain) LogHeight(x []float64) float64 {
	c.heightLock.Lock()
	defer c.heightLock.Unlock()
	if c.height == nil {
		c.height, _ = c.plan.model.Height(c.plan.held, model.Own) // the plan has checked it
	}
	if len(x) != len(c.plan.free) {
		return math.NaN()
	}
	for j, value := range x {
		if c.plan.unknown(j).Whole && value != math.Round(value) {
			return math.Inf(-1)
		}
	}
	return c.height.At(x)
}

// Replay runs walker 1 again, and returns its steps at ascending indices from 0.
func (c *Chain) Replay(ctx context.Context, steps []int) ([]Step, error) {
	last := -1
	for _, step := range steps {
		if step <= last || step >= c.Steps {
			return nil, fmt.Errorf("cannot replay step %d: the steps must ascend from 0 to %d", step, c.Steps-1)
		}
		last = step
	}
	r := &run{plan: c.plan, watch: steps}
	t, err := r.begin(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.advance(ctx, t.walkers[:1], last+1); err != nil {
		return nil, err
	}
	return t.walkers[0].watched, nil
}
