package dist

import (
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// A lifetime whose hazard goes as the power shape - 1 of age.
var _ = define(Family{
	Name: "weibull", Params: []string{"shape", "scale"}, Maths: "Weibull",
	LogHeight: "log(shape) - log(x) + shape * (log(x) - log(scale)) - exp(shape * (log(x) - log(scale)))",
	Rules:     []Rule{positiveShape, positiveScale, positive},
	Low:       "0", Spread: "scale", LinkSpread: "1 / shape",
	Above:   "-exp(shape * (log(x) - log(scale)))",
	Typical: []string{"scale"},
	Draw: draw2(func(r rng.Stream, shape, scale float64) float64 {
		return aboveZero(scale * portable.Pow(exponential(r), 1/shape))
	}),
	Rescale: "scale * x^(1 / shape)", Standard: map[string]float64{"shape": 1, "scale": 1},
	Concave: []string{"exp(x)"},
})
