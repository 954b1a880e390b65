package query

import "github.com/wander/wander/sampler/formula"

// A breadth is the sd of the pile that a result is a place in, and the error that the
// result had then. Later arithmetic stretches both alike.
type breadth struct{ sd, error float64 }

// breadthOf returns the breadth of v, if n has made it a place in the pile x.
func breadthOf(n *formula.Node, x, v Value) breadth {
	switch {
	case !x.estimate && x.Weights == nil:
		return v.breadth
	case n.Is("mean"):
		return breadth{x.SD(), v.Error(0)}
	case n.Is("median") || n.Is("quantile") || n.Is("central") || n.Is("hdi") || n.Is("mode"):
		low, high := x.Central(0.68) // there may be no sd
		return breadth{(high - low) / 2, v.Error(0)}
	}
	return v.breadth
}

// narrowest returns the breadth that is fewest errors wide.
func narrowest(args []Value) (least breadth) {
	for _, arg := range args {
		if s := arg.breadth; s.error > 0 && (least.error == 0 || s.sd/s.error < least.sd/least.error) {
			least = s
		}
	}
	return least
}

// Spread returns the sd of the posterior that the ith number is a place in, such as its mean, or else 0.
func (v Value) Spread(i int) float64 {
	if v.breadth.error == 0 {
		return v.breadth.sd
	}
	return v.breadth.sd * v.Error(i) / v.breadth.error
}
