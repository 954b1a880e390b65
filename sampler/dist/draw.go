package dist

import (
	"math"

	"github.com/wander/wander/sampler/rng"
)

// These give a Draw its parameters by name.

func draw1(draw func(r rng.Stream, a float64) float64) func(rng.Stream, Args) float64 {
	return func(r rng.Stream, p Args) float64 { return draw(r, p[0][0]) }
}

func draw2(draw func(r rng.Stream, a, b float64) float64) func(rng.Stream, Args) float64 {
	return func(r rng.Stream, p Args) float64 { return draw(r, p[0][0], p[1][0]) }
}

func draw3(draw func(r rng.Stream, a, b, c float64) float64) func(rng.Stream, Args) float64 {
	return func(r rng.Stream, p Args) float64 { return draw(r, p[0][0], p[1][0], p[2][0]) }
}

// few is the count up to which it is quickest to draw a uniform for each.
const few = 32

// inside draws a uniform that is not 0.
func inside(r rng.Stream) float64 { return aboveZero(r.Uniform()) }

// aboveZero keeps a positive draw from rounding to 0 or to infinity, as half of
// those of gamma(0.001, 0.001) would.
func aboveZero(x float64) float64 { return min(max(x, 0x1p-1022), math.MaxFloat64) }
