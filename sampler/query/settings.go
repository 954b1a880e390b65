package query

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/rng"
)

// Most of these give back a chain's settings, so that a page can state them without typing them twice.
var (
	_ = define("accept(chain)", ofChain(func(c *sampler.Chain) Value { return scalar(c.Accept()) }))
	_ = define("steps(chain)", ofChain(func(c *sampler.Chain) Value { return integer(c.Steps) }))
	_ = define("burn(chain)", ofChain(func(c *sampler.Chain) Value { return integer(c.Burn) }))
	_ = define("walkers(chain)", ofChain(func(c *sampler.Chain) Value { return integer(c.Walkers) }))
	_ = define("unknowns(chain)", ofChain(func(c *sampler.Chain) Value { return integer(len(c.Names())) }))
	_ = define("divergences(chain)", ofChain(func(c *sampler.Chain) Value { return integer(c.Divergences()) }))
	_ = define("method(chain)", ofChain(func(c *sampler.Chain) Value { return oneOf(sampler.Methods(), c.Method()) }))
	_ = define("rng(chain)", ofChain(func(c *sampler.Chain) Value { return oneOf(rng.Names(), c.RNG()) }))
	_ = define("seed(chain)", function{special: (*Scope).seed})
	_ = define("start(x)", function{special: (*Scope).ofUnknown})
	_ = define("nudge(x)", function{special: (*Scope).ofUnknown})
)

func integer(n int) Value { return Value{Numbers: []float64{float64(n)}, Scalar: true, Counted: true} }

// oneOf returns a text that can be compared with any of the others.
func oneOf(texts []string, text string) Value {
	v := integer(1 + slices.Index(texts, text))
	v.Labels = texts
	return v
}

// ofChain makes a function of a whole chain.
func ofChain(get func(*sampler.Chain) Value) function {
	return function{special: func(s *Scope, n *formula.Node, _ Reading) (Value, error) {
		c, err := s.chain(n.Args[0])
		if err != nil {
			return Value{}, err
		}
		v := get(c)
		v.Of.Chain = n.Args[0].Name
		return v, nil
	}}
}

func (s *Scope) seed(n *formula.Node, _ Reading) (Value, error) {
	c, err := s.chain(n.Args[0])
	if err != nil {
		return Value{}, err
	}
	if c.Seed() > 1<<53 {
		return Value{}, fault.At(n.At, "the seed %d has more digits than a number here can hold", c.Seed()).Try("choose one of up to 15 digits")
	}
	return scalar(float64(c.Seed())), nil
}

// ofUnknown evaluates start or nudge: what the author set for one unknown.
func (s *Scope) ofUnknown(n *formula.Node, _ Reading) (Value, error) {
	unset := fault.At(n.Args[0].Start(), "%s is not an unknown whose %s is set by hand", n.Args[0], n.Name).Try("write %s(chain.unknown)", n.Name)
	if kind := n.Args[0].Kind; kind != formula.Member && kind != formula.Index {
		return Value{}, unset
	}
	draws, err := s.plainList(n.Args[0], KeptDraws)
	if err != nil {
		return Value{}, err
	}
	c := draws.chain
	if c == nil || !draws.Of.Draws || !slices.Contains(c.Names(), draws.Of.Name) {
		return Value{}, unset
	}
	j := slices.Index(c.Names(), draws.Of.Name)
	if nudge, set := c.Nudge(j); n.Name == "nudge" && set {
		return draws.figure(false, nudge), nil // it is often finer than its unknown's format
	}
	starts := c.Starts(j)
	if n.Name == "nudge" || starts == nil {
		return Value{}, unset
	}
	if slices.Min(starts) == slices.Max(starts) {
		starts = starts[:1]
	}
	return draws.figure(true, starts...), nil
}
