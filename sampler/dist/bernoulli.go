package dist

import "github.com/wander/wander/sampler/rng"

// 1 with chance p, and otherwise 0.
var _ = define(Family{
	Name: "bernoulli", Params: []string{"p"}, Whole: true, Maths: "Bernoulli",
	LogHeight: "xlogy(x, p) + xlogy(1 - x, 1 - p)",
	Rules:     []Rule{chance, {"x == 0 or x == 1", "a value of 0 or 1"}},
	Low:       "0", High: "1",
	Above:   "log(p)",
	Typical: []string{"p"},
	Draw:    draw1(func(r rng.Stream, p float64) float64 { return binomial(r, 1, p) }),
	Concave: []string{"p", "inv_logit(p)"},
})
