package dist

import (
	"math"

	"github.com/wander/wander/sampler/rng"
)

// Every whole number from lo to hi is as likely as the next.
var _ = define(Family{
	Name: "discrete_uniform", Params: []string{"lo", "hi"}, Whole: true, Maths: "DiscreteUniform", Stan: "discrete_range(lo, hi)",
	LogHeight: "-log(hi - lo + 1)",
	Rules:     []Rule{{"lo == round(lo)", "a whole number lo"}, {"hi == round(hi)", "a whole number hi"}, {"lo <= hi", "lo no higher than hi"}, whole, fromLoToHi},
	Low:       "lo", High: "hi",
	Below:   "log(x - lo + 1) - log(hi - lo + 1)",
	Typical: []string{"(lo + hi) / 2"},
	Draw:    draw2(func(r rng.Stream, lo, hi float64) float64 { return lo + math.Floor((hi-lo+1)*r.Uniform()) }),
})
