package dist

import (
	"math"

	"github.com/wander/wander/sampler/rng"
)

// The successes in n trials, each with chance p.
var _ = define(Family{
	Name: "binomial", Params: []string{"n", "p"}, Whole: true, Maths: "Binomial",
	LogHeight: logChoose + " + xlogy(x, p) + xlogy(n - x, 1 - p)",
	Rules:     []Rule{wholeTrials, chance, whole, withinTrials},
	Low:       "0", High: "n",
	Below: "log_beta_i(n - x, x + 1, 1 - p)", Above: "log_beta_i(x + 1, n - x, p)",
	Typical: []string{"n * p"},
	Draw:    draw2(binomial),
	Concave: []string{"p", "inv_logit(p)"},
})

const logChoose = "lgamma(n + 1) - lgamma(x + 1) - lgamma(n - x + 1)"

// binomial counts how many of n uniforms lie below p. Their middle one is a beta,
// which settles half of them at a time.
func binomial(r rng.Stream, n, p float64) (successes float64) {
	for n > few {
		rank := math.Floor(n/2) + 1
		if middle := beta(r, rank, n+1-rank); middle < p {
			successes, n, p = successes+rank, n-rank, (p-middle)/(1-middle)
		} else {
			n, p = rank-1, p/middle
		}
	}
	for ; n > 0; n-- {
		if r.Uniform() < p {
			successes++
		}
	}
	return successes
}
