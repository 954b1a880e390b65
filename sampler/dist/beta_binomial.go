package dist

import "github.com/wander/wander/sampler/rng"

// A binomial whose chance is a fresh beta(a, b).
var _ = define(Family{
	Name: "beta_binomial", Params: []string{"n", "a", "b"}, Whole: true, Maths: "BetaBinomial",
	LogHeight: logChoose + " + " + logRising("a", "x") + " + " + logRising("b", "(n - x)") + " - " + logRising("(a + b)", "n"),
	Rules:     []Rule{wholeTrials, positiveA, positiveB, whole, withinTrials},
	Low:       "0", High: "n",
	Below: "log_beta_binomial_p(x, n, a, b)", Above: "log_beta_binomial_p(n - x - 1, n, b, a)",
	Typical: []string{"n * a / (a + b)"},
	Draw:    draw3(func(r rng.Stream, n, a, b float64) float64 { return binomial(r, n, beta(r, a, b)) }),
})
