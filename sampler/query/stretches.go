package query

import (
	"math"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

var (
	_ = define("path(x)", reread(EveryStep))
	_ = define("exact(x)", reread(Exactly))
	_ = define("moves(x)", function{special: (*Scope).moves})
	_ = define("first(x, n)", function{takes: []reader{anything, number}, apply: slice, noise: noise{none: true}})
	_ = define("last(x, n)", function{takes: []reader{anything, number}, apply: slice, noise: noise{none: true}})
)

// reread makes a function within which chain.x stands for something else than the kept draws.
func reread(as Reading) function {
	return function{special: func(s *Scope, n *formula.Node, _ Reading) (Value, error) {
		v, err := s.eval(n.Args[0], as)
		if err == nil && (as == Exactly && !isGroup(v) && v.exact == nil || as == EveryStep && v.walkers == 0) {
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
	x, err := s.plainList(n.Args[0], KeptDraws)
	if err != nil {
		return x, err
	}
	c := x.chain
	if c == nil || !x.Of.Draws {
		return x, needsDraws(n)
	}
	var kept []float64
	draws := x.Numbers
	for walker := range c.Walkers {
		for _, moved := range c.Moved(walker)[c.Burn:] {
			if moved {
				kept = append(kept, draws[0])
			}
			draws = draws[1:]
		}
	}
	if kept == nil {
		return x, fault.At(n.At, "%s never moved after burn-in", x.Of.Chain).Try("try a smaller nudge")
	}
	return x.stretch(kept), nil
}

// slice evaluates first or last.
func slice(n *formula.Node, args []Value) (Value, error) {
	x, count := args[0], args[1].Numbers[0]
	if count < 1 || count > float64(len(x.Numbers)) || count != math.Trunc(count) {
		return x, fault.At(n.Args[1].Start(), "%s has %d values, so the %s %s cannot be taken", n.Args[0], len(x.Numbers), n.Name, formula.Exactly(count)).
			Try("choose a whole number from 1 to %d", len(x.Numbers))
	}
	cut := func(list []float64) []float64 {
		if n.Name == "last" {
			return list[max(0, len(list)-int(count)):]
		}
		return list[:min(len(list), int(count))]
	}
	v := x.stretch(cut(x.Numbers))
	for _, r := range x.replicas {
		if !x.drawn {
			v.replicas = append(v.replicas, v.stretch(cut(r.Numbers)))
		}
	}
	return v, nil
}

// stretch returns some of the numbers of v as a list like it.
func (v Value) stretch(numbers []float64) Value {
	part := v.figure(true, numbers...)
	part.Scalar, part.Truth, part.Labels = false, v.Truth, v.Labels
	part.compared, part.recipe = v.compared, v.recipe
	part.drawn, part.estimate, part.turn = v.drawn, v.estimate && len(numbers) >= leastDraws, v.turn
	return part
}
