package dist

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// The gamma distribution, with mean shape / rate.
var _ = define(Family{
	Name: "gamma", Params: []string{"shape", "rate"}, Maths: "Gamma",
	LogHeight: "shape * log(rate) - lgamma(shape) + (shape - 1) * log(x) - rate * x",
	Rules:     []Rule{positiveShape, positiveRate, positive},
	Low:       "0", Spread: "shape / rate", LinkSpread: "1 / sqrt(shape)",
	Below: "log_gamma_p(shape, rate * x)", Above: "log_gamma_q(shape, rate * x)",
	Typical: []string{"shape / rate"},
	Draw:    draw2(func(r rng.Stream, shape, rate float64) float64 { return aboveZero(gamma(r, shape) / rate) }),
	Rescale: "x / rate", Standard: map[string]float64{"rate": 1},
	Concave: []string{"exp(x)", "rate", "exp(rate)"},
})

// gamma draws at rate 1, by Marsaglia and Tsang's method.
func gamma(r rng.Stream, shape float64) float64 {
	if shape < 1 {
		return portable.Exp(logGamma(r, shape))
	}
	d := shape - 1.0/3
	c := 1 / math.Sqrt(9*d)
	for {
		z := r.Normal()
		root := 1 + float64(c*z)
		if root <= 0 {
			continue
		}
		v, u, square := float64(root*root*root), inside(r), float64(z*z)
		if u < 1-float64(0.0331*square*square) || portable.Log(u) < float64(square/2)+float64(d*(1-v+portable.Log(v))) {
			return float64(d * v)
		}
	}
}

// logGamma draws the log of a gamma, which a small shape cannot round to nothing.
func logGamma(r rng.Stream, shape float64) float64 {
	return portable.Log(gamma(r, shape+1)) - exponential(r)/shape
}
