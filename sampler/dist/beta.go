package dist

import (
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// A chance, with mean a / (a + b).
var _ = define(Family{
	Name: "beta", Params: []string{"a", "b"}, Maths: "Beta",
	LogHeight: "lgamma(a + b) - lgamma(a) - lgamma(b) + (a - 1) * log(x) + (b - 1) * log(1 - x)",
	Rules:     []Rule{positiveA, positiveB, {"0 < x < 1", "a value between 0 and 1"}},
	Low:       "0", High: "1", LinkCentre: "log(a / b)", LinkSpread: "sqrt(1 / a + 1 / b)",
	Below: "log_beta_i(a, b, x)", Above: "log_beta_i(b, a, 1 - x)",
	Typical: []string{"a / (a + b)"},
	Draw:    draw2(beta),
	Concave: []string{"inv_logit(x)"},
})

func beta(r rng.Stream, a, b float64) float64 {
	const belowOne = 1 - 0x1p-53
	return min(aboveZero(portable.InvLogit(logGamma(r, a)-logGamma(r, b))), belowOne)
}
