package stats

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/portable"
)

// ParetoK returns the shape k of the generalised Pareto distribution that fits the
// heavier tail of the pile (Vehtari et al. 2024). A variance exists only if k is
// below 1/2, and a mean only if it is below 1. It also returns k's standard error.
// Both are NaN for a tiny pile, and where ties leave neither tail anything to fit.
func (p *Pile) ParetoK() (k, se float64) {
	n := len(p.Values)
	efficiency := p.TailESS() / float64(n)
	size := min(tailSize(n, efficiency), n/2)
	if math.IsNaN(efficiency) || size < leastTail {
		return math.NaN(), math.NaN()
	}
	low, high := slices.Clone(p.span(0, size+1)), slices.Clone(p.span(n-size-1, n))
	slices.Reverse(low)
	k = math.NaN()
	for _, tail := range [][]float64{low, high} {
		excesses := tail[1:]
		for i, x := range excesses {
			excesses[i] = math.Abs(x - tail[0])
		}
		if shape, _ := fitPareto(excesses); shape > k || math.IsNaN(k) {
			k = shape
		}
	}
	return k, (1 + max(0, k)) / math.Sqrt(float64(size)*min(1, efficiency))
}

const leastTail = 5

// tailSize says how many of n draws count as a tail, when each is worth efficiency independent ones.
func tailSize(n int, efficiency float64) int {
	if float64(n)*efficiency > 225 {
		return min(n-1, int(3*math.Sqrt(float64(n)/efficiency)))
	}
	return n / 5
}

// fitPareto fits ascending excesses over a threshold, by the method of Zhang and
// Stephens (2009) with a weak prior towards a shape of 1/2.
func fitPareto(excesses []float64) (shape, scale float64) {
	n := float64(len(excesses))
	quartile := excesses[int(n/4-0.5)]
	if quartile <= excesses[0] {
		return math.NaN(), math.NaN()
	}
	shapeAt := func(b float64) float64 {
		sum := 0.0
		for _, x := range excesses {
			sum += portable.Log1p(-b * x)
		}
		return sum / n
	}
	grid := make([]float64, 30+int(math.Sqrt(n)))
	weights := make([]float64, len(grid))
	for i := range grid {
		grid[i] = (1-math.Sqrt(float64(len(grid))/(float64(i)+0.5)))/(3*quartile) + 1/excesses[len(excesses)-1]
		k := shapeAt(grid[i])
		weights[i] = n * (portable.Log(-grid[i]/k) - k - 1)
	}
	Softmax(weights)
	b := portable.Dot(grid, weights)
	k := shapeAt(b)
	const priorWorth = 10
	return (float64(n*k) + priorWorth*0.5) / (n + priorWorth), -k / b
}

// PSIS turns log importance ratios, in place, into Pareto-smoothed weights that add
// up to 1. Each draw is worth efficiency independent ones. It returns the tail's
// Pareto k, above 0.7 of which the weights cannot be trusted, or NaN if the tail
// is too short or tied to fit, and so is left as it is.
func PSIS(logRatios []float64, efficiency float64) (k float64) {
	Softmax(logRatios)
	weights, size := logRatios, tailSize(len(logRatios), efficiency)
	if size < leastTail {
		return math.NaN()
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.sort(weights)
	var tail []int32 // from the largest down
	for i := len(w.stays) - 1; len(tail) <= size; i-- {
		for j := range w.stays[i].length {
			tail = append(tail, w.stays[i].start+j)
		}
	}
	threshold, largest := weights[tail[size]], weights[tail[0]]
	tail = tail[:size]
	slices.Reverse(tail)
	excesses := seq.Map(tail, func(draw int32) float64 { return weights[draw] - threshold })
	k, scale := fitPareto(excesses)
	if threshold == 0 { // all but a few weights have rounded to nothing
		return math.Inf(1)
	}
	if !(scale > 0) {
		return k
	}
	for i, draw := range tail {
		beyond := 1 - (float64(i)+0.5)/float64(size)
		weights[draw] = min(largest, threshold+scale*(portable.Pow(beyond, -k)-1)/k)
	}
	total := Sum(weights)
	for i := range weights {
		weights[i] /= total
	}
	return k
}

// LeaveOneOut returns the log predictive density of one observation had it been
// left out, from its log likelihood at each draw, and the k of [PSIS].
func LeaveOneOut(logLikelihoods []float64, efficiency float64) (elpd, k float64) {
	weights := make([]float64, len(logLikelihoods))
	for i, x := range logLikelihoods {
		weights[i] = -x
	}
	k = PSIS(weights, efficiency)
	top, sum := slices.Max(logLikelihoods), 0.0
	for i, x := range logLikelihoods {
		sum += float64(weights[i] * portable.Exp(x-top))
	}
	return top + portable.Log(sum), k
}
