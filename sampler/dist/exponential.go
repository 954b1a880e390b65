package dist

import (
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// The wait for an event that comes at a steady rate.
var _ = define(Family{
	Name: "exponential", Params: []string{"rate"}, Maths: "Exponential",
	LogHeight: "log(rate) - rate * x",
	Rules:     []Rule{positiveRate, notNegative},
	Low:       "0", Spread: "1 / rate",
	Above:   "-rate * x",
	Typical: []string{"1 / rate"},
	Draw:    draw1(func(r rng.Stream, rate float64) float64 { return exponential(r) / rate }),
	Rescale: "x / rate", Standard: map[string]float64{"rate": 1},
	Concave: []string{"x", "rate", "exp(rate)"},
})

func exponential(r rng.Stream) float64 { return -portable.Log(inside(r)) }
