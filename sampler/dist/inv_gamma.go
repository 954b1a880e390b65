package dist

import "github.com/wander/wander/sampler/rng"

// A positive value whose reciprocal is gamma(shape, scale).
var _ = define(Family{
	Name: "inv_gamma", Params: []string{"shape", "scale"}, Maths: "InvGamma",
	LogHeight: "shape * log(scale) - lgamma(shape) - (shape + 1) * log(x) - scale / x",
	Rules:     []Rule{positiveShape, positiveScale, positive},
	Low:       "0", Spread: "scale / shape", LinkSpread: "1 / sqrt(shape)",
	Below: "log_gamma_q(shape, scale / x)", Above: "log_gamma_p(shape, scale / x)",
	Typical: []string{"scale / (shape - 1)"},
	Draw:    draw2(func(r rng.Stream, shape, scale float64) float64 { return aboveZero(scale / gamma(r, shape)) }),
	Rescale: "scale * x", Standard: map[string]float64{"scale": 1},
	Concave: []string{"exp(x)"},
})
