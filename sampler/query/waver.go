package query

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// A wavering says whether another seed might make a result jump, where rounding cannot hide it.
type wavering int

const (
	steady   wavering = iota
	stepping          // to a neighbour, as the median of a wide pile of whole numbers does
	choosing          // to another answer altogether, as an argmax does
)

// waveringOf returns that of v, which n has made of args, and whose replicas differ.
func waveringOf(n *formula.Node, args []Value, v Value) (worst wavering) {
	if v.among != nil || n.Is("mode") || n.Is("if") && args[0].unsettled() {
		return choosing
	}
	for _, arg := range args {
		worst = max(worst, arg.wavers)
	}
	if x := args[0]; (n.Is("median") || n.Is("quantile")) && x.drawn && x.Whole() {
		notable := x.SD() / 4
		for i := range v.Numbers {
			if low, high := v.likely(i); low < high && v.leastJump(i) > notable {
				return choosing
			} else if low < high {
				worst = max(worst, stepping)
			}
		}
	}
	return worst
}

// likely returns the least and the greatest that the ith number is within about two errors.
func (v Value) likely(i int) (low, high float64) {
	const beyond = blocks/8 - 1
	others := seq.Map(v.replicas, func(r Value) float64 { return r.Numbers[min(i, len(r.Numbers)-1)] })
	slices.Sort(others)
	return min(v.Numbers[i], others[beyond]), max(v.Numbers[i], others[blocks-1-beyond])
}

// leastJump returns how far the nearest replica that differs lies from the ith whole number.
func (v Value) leastJump(i int) float64 {
	least := math.Inf(1)
	for _, r := range v.replicas {
		if jump := math.Abs(r.Numbers[i] - v.Numbers[i]); jump > 0 {
			least = min(least, max(1, jump))
		}
	}
	return least
}

// Neighbours returns the numbers between which the ith steps, if it is a quantile of
// whole numbers or hangs on one. Otherwise both are the number itself.
func (v Value) Neighbours(i int) (low, high float64) {
	if v.wavers != stepping || v.replicas == nil {
		return v.Numbers[i], v.Numbers[i]
	}
	return v.likely(i)
}

// Doubtful reports whether no rounding can make v safe to print: it is a verdict or
// a choice that another seed might turn, or a handful of draws leave it vague.
func (v Value) Doubtful() bool {
	if v.footing == shaky {
		for i, x := range v.Numbers {
			if v.Error(i) > vague*max(1, math.Abs(x)) {
				return true
			}
		}
	}
	return v.wavers == choosing || (v.Truth || v.Labels != nil) && v.unsettled()
}
