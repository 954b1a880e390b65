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
	Draw: func(r rng.Stream, args Args) float64 {
		return float64(1 + choose(r, len(args[0]), func(i int) float64 { return args[0][i] }))
	},
})

// choose picks one of n things, from 0, in proportion to their weights.
func choose(r rng.Stream, n int, weight func(int) float64) (last int) {
	total := 0.0
	for i := range n {
		total += weight(i)
	}
	left := float64(total * r.Uniform())
	for i := 0; i < n && left >= 0; i++ {
		if w := weight(i); w > 0 {
			last, left = i, left-w
		}
	}
	return last
}
