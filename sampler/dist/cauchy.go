package dist

import "github.com/wander/wander/sampler/rng"

// Student's t with one degree of freedom. Its first parameter is the median: it has no true mean.
var _ = define(Family{
	Name: "cauchy", Params: []string{"mean", "scale"}, Maths: "Cauchy",
	LogHeight: "-log(1 + ((x - mean) / scale)^2) - log(scale) - " + lnPi,
	Rules:     []Rule{positiveScale},
	Centre:    "mean", Spread: "scale",
	Below: standardised(cauchyBelow, "(x - mean) / scale"), Above: standardised(cauchyBelow, "(mean - x) / scale"),
	Typical: []string{"mean"},
	Draw:    draw2(func(r rng.Stream, mean, scale float64) float64 { return mean + float64(scale*(r.Normal()/r.Normal())) }),
	Rescale: "mean + scale * x", Standard: map[string]float64{"mean": 0, "scale": 1},
})

const cauchyBelow = "z < -1 ? log(atan(-1 / z)) - " + lnPi + " : log(0.5 + atan(z) / 3.141592653589793)"
