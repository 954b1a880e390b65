package dist

import "github.com/wander/wander/sampler/rng"

// Laplace's distribution: an exponential tail on each side of the mean.
var _ = define(Family{
	Name: "double_exponential", Params: []string{"mean", "scale"}, Maths: "Laplace",
	LogHeight: "-abs(x - mean) / scale - log(scale) - " + ln2,
	Rules:     []Rule{positiveScale},
	Centre:    "mean", Spread: "scale",
	Below: standardised(laplaceBelow, "(x - mean) / scale"), Above: standardised(laplaceBelow, "(mean - x) / scale"),
	Typical: []string{"mean"},
	Draw: draw2(func(r rng.Stream, mean, scale float64) float64 {
		return mean + float64(scale*(exponential(r)-exponential(r)))
	}),
	Rescale: "mean + scale * x", Standard: map[string]float64{"mean": 0, "scale": 1},
	Concave: []string{"x", "mean"},
})

const laplaceBelow = "z < 0 ? z - " + ln2 + " : log1p(-exp(-z) / 2)"
