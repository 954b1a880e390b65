package dist

import (
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// A positive value whose log is normal(mu, sigma).
var _ = define(Family{
	Name: "lognormal", Params: []string{"mu", "sigma"}, Maths: "LogNormal",
	LogHeight: "-0.5 * ((log(x) - mu) / sigma)^2 - log(sigma) - log(x) - " + lnSqrt2Pi,
	Rules:     []Rule{{"sigma > 0", "a sigma above 0"}, positive},
	Low:       "0", Spread: "exp(mu)", LinkSpread: "sigma",
	Below: "log_phi((log(x) - mu) / sigma)", Above: "log_phi((mu - log(x)) / sigma)",
	Typical: []string{"exp(mu)", "exp(mu + sigma^2 / 2)"},
	Draw: draw2(func(r rng.Stream, mu, sigma float64) float64 {
		return aboveZero(portable.Exp(mu + float64(sigma*r.Normal())))
	}),
	Rescale: "exp(mu + sigma * log(x))", Standard: map[string]float64{"mu": 0, "sigma": 1},
	Concave: []string{"exp(x)", "mu"},
})
