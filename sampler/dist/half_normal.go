package dist

import (
	"math"

	"github.com/wander/wander/sampler/rng"
)

// The size of a normal(0, sd).
var _ = define(Family{
	Name: "half_normal", Params: []string{"sd"}, Maths: "HalfNormal", Stan: "normal(0, sd) T[0, ]",
	LogHeight: "-0.5 * (x / sd)^2 - log(sd) + (" + ln2 + " - " + lnSqrt2Pi + ")",
	Rules:     []Rule{positiveSD, notNegative},
	Low:       "0", Spread: "sd",
	Above:   "log_phi(-x / sd) + " + ln2,
	Draw:    draw1(func(r rng.Stream, sd float64) float64 { return sd * math.Abs(r.Normal()) }),
	Rescale: "sd * x", Standard: map[string]float64{"sd": 1},
	Concave: []string{"x"},
})
