package query

import (
	"math"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
)

var (
	_ = define("path(x)", reread(EveryStep))
	_ = define("exact(x)", reread(Exactly))
	_ = define("moves(x)", function{special: (*Scope).moves})
	_ = define("first(x, n)", function{takes: []reader{anything, number}, apply: slice})
	_ = define("last(x, n)", function{takes: []reader{anything, number}, apply: slice})
)

// reread makes a function within which chain.x stands for something else than the kept draws.
func reread(as Reading) function {
	return function{special: func(s *Scope, n *formula.Node, _ Reading) (Value, error) {
		v, err := s.eval(n.Args[0], as)
		if err == nil && (as == Exactly && v.exact == nil || as == EveryStep && v.walkers == 0) {
			return v, needsDraws(n)
		}
		return v, err
	}}
}

func needsDraws(n *formula.Node) error {
	return fault.At(n.Args[0].Start(), "%s needs a value for each draw of one chain, and %s is not that", n.Name, n.Args[0]).
		Try("write %s(chain.unknown)", n.Name)
}

// moves keeps only the draws at which the walker had just moved.
func (s *Scope) moves(n *formula.Node, _ Reading) (Value, error) {
	x, err := s.numbers(n.Args[0], KeptDraws)
	if err != nil {
		return x, err
	}
	var c *sampler.Chain
	if x.Of.Draws && x.Of.Chain != "" {
		if c, err = s.chain(&formula.Node{Kind: formula.Name, Name: x.Of.Chain}); err != nil {
			return x, err
		}
	}
	if c == nil {
		return x, needsDraws(n)
	}
	v, draws := x.figure(true), x.Numbers
	v.Scalar, v.Truth = false, x.Truth
	for walker := range c.Walkers {
		for _, moved := range c.Moved(walker)[c.Burn:] {
			if moved {
				v.Numbers = append(v.Numbers, draws[0])
			}
			draws = draws[1:]
		}
	}
	if v.Numbers == nil {
		return v, fault.At(n.At, "%s never moved after burn-in", x.Of.Chain).Try("try a smaller nudge")
	}
	return v, nil
}

// slice evaluates first or last.
func slice(n *formula.Node, args []Value) (Value, error) {
	x, count := args[0], args[1].Numbers[0]
	if count < 1 || count > float64(len(x.Numbers)) || count != math.Trunc(count) {
		return x, fault.At(n.Args[1].Start(), "%s has %d values, so the %s %s cannot be taken", n.Args[0], len(x.Numbers), n.Name, formula.Exactly(count)).
			Try("choose a whole number from 1 to %d", len(x.Numbers))
	}
	v := x.figure(true, x.Numbers[:int(count)]...)
	if n.Name == "last" {
		v.Numbers = x.Numbers[len(x.Numbers)-int(count):]
	}
	v.Scalar, v.Truth, v.Labels = false, x.Truth, x.Labels
	return v, nil
}
