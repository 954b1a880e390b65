package portable

import "math"

// Sin returns the sine of an angle in radians.
func Sin(x float64) float64 { return wave(x, 0) }

// Cos returns the cosine of an angle in radians.
func Cos(x float64) float64 { return wave(x, 1) }

// wave returns the sine of x and some quarter turns.
func wave(x float64, quarters int64) float64 {
	const quarter, rest = 0x1.921fb54442d18p0, math.Pi/2 - 0x1.921fb54442d18p0
	if !(math.Abs(x) < 1e15) { // an angle this large is not known to within a turn
		if x = math.Mod(x, 4*quarter); math.IsNaN(x) {
			return x
		}
	}
	// FMA rounds once on every processor, so what is left of x keeps its digits.
	turns := math.RoundToEven(x / quarter)
	x = math.FMA(-turns, rest, math.FMA(-turns, quarter, x))
	quarters += int64(turns)
	square, series, first := -x*x, 0.0, x
	terms := &sineTerms
	if quarters&1 == 1 {
		terms, first = &cosineTerms, 1
	}
	for _, c := range terms {
		series = float64((series + c) * square)
	}
	return float64(1-quarters&2) * (first + float64(first*series))
}

// Taylor's series after their first terms, from the last.
var (
	sineTerms   = [...]float64{1.0 / 355687428096000, 1.0 / 1307674368000, 1.0 / 6227020800, 1.0 / 39916800, 1.0 / 362880, 1.0 / 5040, 1.0 / 120, 1.0 / 6}
	cosineTerms = [...]float64{1.0 / 20922789888000, 1.0 / 87178291200, 1.0 / 479001600, 1.0 / 3628800, 1.0 / 40320, 1.0 / 720, 1.0 / 24, 1.0 / 2}
)
