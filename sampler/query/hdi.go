package query

import (
	"math"

	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

// The ends of a shortest range settle only by the cube root of the number of draws.
var _ = define("hdi(x, level)", function{
	takes: []reader{numbers, shares(number)}, apply: hdi, noise: noise{times: 1.8}, ranked: true,
	exact: func(v Value) bool { return v.discrete() || v.rising() },
})

// hdi gives the ends of the shortest range that holds a share of x.
func hdi(_ *formula.Node, args []Value) (Value, error) {
	x, level := args[0], args[1].Numbers[0]
	shortest := x.Pile().HDI
	if x.Weights != nil {
		shortest = x.exactHDI
	}
	low, high := shortest(level)
	return x.figure(true, low, high), nil
}

func (v Value) exactHDI(level float64) (low, high float64) {
	if v.discrete() {
		return v.discreteHDI(level)
	}
	const tries = 50
	quantile, step := v.exactQuantiles(), (1-level)/tries
	shortness := func(below float64) float64 { return quantile(below) - quantile(min(1, below+level)) }
	best := stats.Spot{Log: math.Inf(-1)}
	for i := range tries + 1 {
		if at := float64(float64(i) * step); shortness(at) > best.Log {
			best = stats.Spot{At: at, Log: shortness(at)}
		}
	}
	best = stats.Summit(shortness, max(0, best.At-step), best, min(1-level, best.At+step))
	return quantile(best.At), quantile(min(1, best.At+level))
}

// discreteHDI takes, of ranges that are equally short, the one that holds the most.
func (v Value) discreteHDI(level float64) (low, high float64) {
	const rounding = 1e-12
	values, masses := v.tally()
	low, high = values[0], values[len(values)-1]
	from, held, most := 0, 0.0, 0.0
	for to, mass := range masses {
		for held += mass; from < to && held-masses[from] >= level-rounding; from++ {
			held -= masses[from]
		}
		if length := values[to] - values[from]; held >= level-rounding && (length < high-low || length == high-low && held > most) {
			low, high, most = values[from], values[to], held
		}
	}
	return low, high
}
