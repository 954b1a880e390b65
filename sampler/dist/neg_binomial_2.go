package dist

import "github.com/wander/wander/sampler/rng"

// A count that varies more than a poisson: its variance is mean + mean^2 / phi.
var _ = define(Family{
	Name: "neg_binomial_2", Params: []string{"mean", "phi"}, Whole: true, Maths: "NegBinomial",
	LogHeight: logRising("phi", "x") + " - lgamma(x + 1) + xlogy(x, mean / phi) - (x + phi) * log1p(mean / phi)",
	Rules:     []Rule{{"mean >= 0", "a mean of 0 or more"}, {"phi > 0", "phi above 0"}, whole, notNegative},
	Low:       "0", Spread: "mean + 0.5",
	Below:   "phi > 1e8 ? log_gamma_q(x + 1, mean) : log_beta_i(phi, x + 1, phi / (mean + phi))",
	Above:   "phi > 1e8 ? log_gamma_p(x + 1, mean) : log_beta_i(x + 1, phi, mean / (mean + phi))",
	Typical: []string{"mean"},
	Draw:    draw2(func(r rng.Stream, mean, phi float64) float64 { return poisson(r, min(gamma(r, phi)/phi*mean, 1e300)) }),
	Concave: []string{"exp(mean)"},
})

// logRising is lgamma(a + n) - lgamma(a). For a large a, rounding would swamp that
// difference, and Stirling's series takes over.
func logRising(a, n string) string {
	return "(" + a + " < 1e6 ? lgamma(" + a + " + " + n + ") - lgamma(" + a + ") : (" +
		a + " + " + n + " - 0.5) * log1p(" + n + " / " + a + ") + " + n + " * (log(" + a + ") - 1))"
}
