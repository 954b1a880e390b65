package dist

import (
	"math"

	"github.com/wander/wander/sampler/rng"
)

// The size of a cauchy(0, scale).
var _ = define(Family{
	Name: "half_cauchy", Params: []string{"scale"}, Maths: "HalfCauchy", Stan: "cauchy(0, scale) T[0, ]",
	LogHeight: "-log(1 + (x / scale)^2) - log(scale) + (" + ln2 + " - " + lnPi + ")",
	Rules:     []Rule{positiveScale, notNegative},
	Low:       "0", Spread: "scale",
	Above:   "log(atan(scale / x)) + (" + ln2 + " - " + lnPi + ")",
	Draw:    draw1(func(r rng.Stream, scale float64) float64 { return scale * math.Abs(r.Normal()/r.Normal()) }),
	Rescale: "scale * x", Standard: map[string]float64{"scale": 1},
	Concave: []string{"exp(x)"},
})
