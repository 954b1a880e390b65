package query

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/rng"
)

// ofChain evaluates a function of a whole chain. Most give back its settings, so
// that a page can state them without typing them twice.
func (s *Scope) ofChain(n *formula.Node) (Value, error) {
	c, err := s.chain(n.Args[0])
	if err != nil {
		return Value{}, err
	}
	if n.Name == "rng" {
		v := scalar(float64(1 + slices.Index(rng.Names(), c.RNG())))
		v.Labels = rng.Names()
		return v, nil
	}
	if n.Name == "seed" && c.Seed() > 1<<53 {
		return Value{}, fault.At(n.At, "the seed %d has more digits than a number here can hold", c.Seed()).Try("choose one of up to 15 digits")
	}
	v := scalar(map[string]float64{
		"accept": c.Accept(), "steps": float64(c.Steps), "burn": float64(c.Burn), "walkers": float64(c.Walkers),
		"seed": float64(c.Seed()), "unknowns": float64(len(c.Names())),
	}[n.Name])
	v.Of.Chain = n.Args[0].Name
	return v, nil
}

// ofUnknown evaluates start or nudge: what the author set for one unknown.
func (s *Scope) ofUnknown(n *formula.Node) (Value, error) {
	unset := fault.At(n.Args[0].Start(), "%s is not an unknown whose %s is set by hand", n.Args[0], n.Name).Try("write %s(chain.unknown)", n.Name)
	if kind := n.Args[0].Kind; kind != formula.Member && kind != formula.Index {
		return Value{}, unset
	}
	draws, err := s.numbers(n.Args[0], KeptDraws)
	if err != nil {
		return Value{}, err
	}
	if !draws.Of.Draws {
		return Value{}, unset
	}
	c, err := s.chain(&formula.Node{Kind: formula.Name, Name: draws.Of.Chain})
	if err != nil {
		return Value{}, err
	}
	j := slices.Index(c.Names(), draws.Of.Name)
	if j < 0 {
		return Value{}, unset
	}
	setting := c.Start
	if n.Name == "nudge" {
		setting = c.Nudge
	}
	x, set := setting(j)
	if !set {
		return Value{}, unset
	}
	// A nudge is often finer than its unknown's format.
	return draws.figure(n.Name == "start", x), nil
}
