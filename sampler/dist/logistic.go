package dist

import (
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// The distribution whose CDF is inv_logit.
var _ = define(Family{
	Name: "logistic", Params: []string{"mean", "scale"}, Maths: "Logistic",
	LogHeight: "2 * log_inv_logit((x - mean) / scale) - (x - mean) / scale - log(scale)",
	Rules:     []Rule{positiveScale},
	Centre:    "mean", Spread: "scale",
	Below: "log_inv_logit((x - mean) / scale)", Above: "log_inv_logit((mean - x) / scale)",
	Typical: []string{"mean"},
	Draw: draw2(func(r rng.Stream, mean, scale float64) float64 {
		return mean + float64(scale*portable.Logit(inside(r)))
	}),
	Rescale: "mean + scale * x", Standard: map[string]float64{"mean": 0, "scale": 1},
	Concave: []string{"x", "mean"},
})
