package figure

import (
	"slices"

	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

// walks are a quantity at every step of one chain. Its Numbers are in no set order.
type walks struct {
	results.Quantity
	chain *sampler.Chain
	each  []walker
}

// A walker is one walker's steps. They lie in two pieces, so that an unknown's need no copy.
type walker struct{ burnIn, kept []float64 }

func (w walker) at(step int) float64 {
	if step < len(w.burnIn) {
		return w.burnIn[step]
	}
	return w.kept[step-len(w.burnIn)]
}

// walks evaluates an argument at every step of the one chain that it comes from.
func (c call) walks(name, prefix string) walks {
	if kept, err := c.Results.Eval(c.Arg(name)); err == nil {
		if chain, j := c.unknownOf(kept); j >= 0 {
			return walksOf(c.Labelled(kept, c.Arg(name), prefix), chain, j)
		}
	}
	w := walks{Quantity: c.List(name, prefix, c.Results.Path)}
	if c.Err != nil {
		return w
	}
	if w.chain = c.chainOf(w.Value); w.chain == nil || len(w.Numbers) != w.chain.Steps*w.chain.Walkers {
		c.Fail(c.Arg(name).Errorf("this needs a value for every step of one chain").Try("give a chain's unknown, such as walk.p, or a formula of its unknowns"))
		return w
	}
	for steps := range slices.Chunk(w.Numbers, w.chain.Steps) {
		w.each = append(w.each, walker{kept: steps})
	}
	return w
}

// walksOf returns the walks of a chain's jth unknown, whose kept draws are q.
func walksOf(q results.Quantity, chain *sampler.Chain, j int) walks {
	q.Value = query.Value{Numbers: chain.Visits(j), Of: q.Of}
	return walks{q, chain, seq.Of(chain.Walkers, func(i int) (w walker) {
		w.burnIn, w.kept = chain.Walk(j, i)
		return w
	})}
}

// unknownOf returns the chain of v, and which of its free unknowns v is the kept draws of, or -1.
func (c call) unknownOf(v query.Value) (*sampler.Chain, int) {
	chain := c.chainOf(v)
	if chain == nil {
		return nil, -1
	}
	j := slices.Index(chain.Names(), v.Of.Name)
	if j < 0 || !slices.Equal(v.Numbers, chain.Pile(j).Values) {
		return chain, -1
	}
	return chain, j
}
