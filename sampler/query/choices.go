package query

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

var (
	_ = define("closest(x, list)", function{takes: []reader{number, plainList}, apply: closest})
	_ = define("argmax(x)", function{takes: []reader{plainList}, apply: extreme})
	_ = define("argmin(x)", function{takes: []reader{plainList}, apply: extreme})
)

func closest(n *formula.Node, args []Value) (Value, error) {
	x, choices := args[0], args[1].Numbers
	gaps := formula.Compute("abs", formula.Compute("-", choices, x.Numbers))
	best := slices.Index(gaps, slices.Min(gaps))
	if tie := slices.Index(gaps[best+1:], gaps[best]); tie >= 0 {
		return x, fault.At(n.At, "%s is as close to choice %d as to choice %d", formula.Exactly(x.Numbers[0]), best+1, best+tie+2).
			Try("move one of them")
	}
	return x.figure(false, float64(best+1)), nil
}

// extreme returns the position of the greatest or the least, from 1.
func extreme(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	best := slices.Max(x.Numbers)
	if n.Name == "argmin" {
		best = slices.Min(x.Numbers)
	}
	at := slices.Index(x.Numbers, best)
	if tie := slices.Index(x.Numbers[at+1:], best); tie >= 0 {
		return x, fault.At(n.At, "elements %d and %d are both %s", at+1, at+tie+2, formula.Exactly(best)).Try("ask about values that differ")
	}
	return x.figure(false, float64(at+1)), nil
}
