package dist

import "github.com/wander/wander/sampler/rng"

// A position from 1, with chances in proportion to a list of weights.
var _ = define(Family{
	Name: "categorical", Params: []string{"weights"}, Lists: []string{"weights"}, Whole: true,
	Maths: "Categorical", Stan: "categorical(weights / sum(weights))",
	LogHeight: "log(weights[x]) - log(sum(weights))",
	Rules: []Rule{
		{"weights >= 0", "weights of 0 or more"}, {"max(weights) > 0", "a weight above 0"}, whole,
		{"1 <= x <= count(weights)", "a value from 1 to the number of weights"},
	},
	Low: "1", High: "count(weights)",
	Below: "log(cumsum(weights)[x]) - log(sum(weights))",
	Draw:  func(r rng.Stream, args Args) float64 { return float64(1 + rng.Pick(r, args[0])) },
})
