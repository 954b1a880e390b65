package sampler

import (
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// Prior returns n independent draws from the prior of c's model, as a chain of one
// walker with the same unknowns fixed. An unknown with no proper prior is NaN in it,
// and then the chain has no exact answer.
func (c *Chain) Prior(n int) (*Chain, error) {
	draw, err := c.Model().PriorDraws(c.plan.Held)
	if err != nil {
		return nil, err
	}
	m, improper := c.Model().Prior()
	if improper != nil {
		m = c.Model()
	}
	p := walk.Plan{Seed: c.Seed(), RNG: c.RNG(), Steps: n, Walkers: 1, Method: c.Method(), Free: c.plan.Free, Held: c.plan.Held, Work: c.plan.Work}.On(m)
	// The branch after the walkers' own is independent of them all.
	table, random, at := draws.New(c.Names(), n, 0, 1), rng.New(c.RNG(), c.Seed(), c.Walkers), make([]float64, len(p.Free))
	for step := range n {
		all := draw(random)
		for j, i := range p.Free {
			at[j] = all[i]
		}
		table.Record(0, step, at, draws.Moved)
	}
	prior := newChain(p, table, nil)
	if improper != nil {
		prior.exact = func() (*Posterior, error) { return nil, improper }
	}
	return prior, nil
}
