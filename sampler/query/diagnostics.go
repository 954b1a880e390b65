package query

import (
	"math"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

var (
	_ = define("ess(x)", diagnostic((*stats.Pile).ESS))
	_ = define("rhat(x)", diagnostic((*stats.Pile).Rhat))
)

// diagnostic makes a function that tells how well a walk has mixed.
func diagnostic(of func(*stats.Pile) float64) function {
	return function{takes: []reader{numbers}, apply: func(n *formula.Node, args []Value) (Value, error) {
		pile := args[0].Pile()
		if math.IsNaN(pile.ESS()) {
			return Value{}, fault.At(n.At, "%s never changes, or is too short, so it has no %s", n.Args[0], n.Name).
				Try("ask it of an unknown that moves, in a longer chain")
		}
		return args[0].figure(false, of(pile)), nil
	}}
}
