package dist

import "github.com/wander/wander/sampler/rng"

// The bell curve.
var _ = define(Family{
	Name: "normal", Params: []string{"mean", "sd"}, Maths: "Normal",
	LogHeight: "-0.5 * ((x - mean) / sd)^2 - log(sd) - " + lnSqrt2Pi,
	Rules:     []Rule{positiveSD},
	Centre:    "mean", Spread: "sd",
	Below: "log_phi((x - mean) / sd)", Above: "log_phi((mean - x) / sd)",
	Typical: []string{"mean"},
	Draw:    draw2(func(r rng.Stream, mean, sd float64) float64 { return mean + float64(sd*r.Normal()) }),
	Rescale: "mean + sd * x", Standard: map[string]float64{"mean": 0, "sd": 1},
	Concave: []string{"x", "mean"},
})
