package dist

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// A count of events, with mean rate.
var _ = define(Family{
	Name: "poisson", Params: []string{"rate"}, Whole: true, Maths: "Poisson",
	LogHeight: "xlogy(x, rate) - rate - lgamma(x + 1)",
	Rules:     []Rule{{"rate >= 0", "a rate of 0 or more"}, whole, notNegative},
	Low:       "0", Spread: "rate + 0.5",
	Below: "log_gamma_q(x + 1, rate)", Above: "log_gamma_p(x + 1, rate)",
	Typical: []string{"rate"},
	Draw:    draw1(poisson),
	Concave: []string{"rate", "exp(rate)"},
})

// poisson counts the arrivals before a time. The kth comes at a gamma(k), so most
// of them are passed at once.
func poisson(r rng.Stream, time float64) (arrivals float64) {
	for time > few {
		k := math.Floor(time * 0.875)
		at := gamma(r, k)
		if !(at < time) {
			return arrivals + binomial(r, k-1, time/at)
		}
		arrivals, time = arrivals+k, time-at
	}
	for product, end := r.Uniform(), portable.Exp(-time); product > end; product *= r.Uniform() {
		arrivals++
	}
	return arrivals
}
