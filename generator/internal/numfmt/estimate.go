package numfmt

import (
	"cmp"
	"math"
	"slices"
)

// An Estimate is a number with its Monte Carlo standard error, which may be 0.
type Estimate struct {
	X, Error float64
	// Spread, unless it is 0, is the sd of the pile that X is a place in.
	Spread float64
}

// places returns the decimals, perhaps fewer than none, that the error leaves
// standing. The last digit is worth at least two errors, unless it is the first.
func (e Estimate) places() int {
	if e.Error == 0 {
		return math.MaxInt
	}
	places := -int(math.Ceil(math.Log10(2 * e.Error)))
	switch size, first := math.Abs(e.X), -magnitude(e.X); {
	case size > 4*e.Error && size*math.Pow10(first) < 2: // a lone 1 could be off by half
		return max(places, first+1)
	case places == first && first < 0 && math.Pow10(-first-1) >= e.Error: // 200 would read as nearer than it is to 225
		return first + 1
	case size > 2*e.Error:
		return max(places, first)
	}
	return places
}

// usual returns the decimals that x has with no format.
func usual(x float64) int { return max(0, significant-1-magnitude(x)) }

// needed returns the decimals that place a number within its pile.
func (e Estimate) needed() int {
	if e.Spread <= math.Abs(e.X)*1e-12 || e.X == math.Trunc(e.X) {
		return 0
	}
	return -magnitude(e.Spread / 2)
}

// Within returns one format for a row of estimates: to the finest decimal place
// that all of them support. A pattern stands as it is, and so does any format for
// numbers with no error whose usual digits place them within their pile. If width is not 0 the row has a range that wide, whose
// ends are kept apart.
func (f Format) Within(row []Estimate, width float64) Format {
	if f.Fixed || !slices.ContainsFunc(row, func(e Estimate) bool { return e.Error > 0 || e.needed() > usual(e.X) }) {
		return f
	}
	places := 0
	if slices.ContainsFunc(row, func(e Estimate) bool { return e.X != math.Trunc(e.X) }) {
		places = usual(slices.MaxFunc(row, func(a, b Estimate) int { return cmp.Compare(math.Abs(a.X), math.Abs(b.X)) }).X)
	}
	for _, e := range row {
		places = max(places, e.needed())
	}
	for _, e := range row {
		places = min(places, e.places())
	}
	if width > 0 && (places < 0 || width != math.Trunc(width)) {
		places = max(places, -magnitude(width/3))
	}
	f.Fixed, f.Decimals = true, places
	return f
}

// Row formats estimates as [Format.Within] does. One that is known to be smaller
// than the row's last digit keeps its first, so that it does not read as 0.
func (f Format) Row(row []Estimate, width float64) []string {
	shared, texts := f.Within(row, width), make([]string, len(row))
	for i, e := range row {
		own := shared
		if shared.Fixed && !f.Fixed && e.X != 0 {
			if first := -magnitude(e.X); first > own.Decimals && first <= e.places() && math.Abs(e.X) < 0.95*math.Pow10(-own.Decimals) {
				own.Decimals = first
			}
			if size := math.Abs(e.X); own.Decimals > 0 && size < tiny && own.Decimals >= -magnitude(e.X) || size >= huge {
				own.Decimals, own.Exponent = own.Decimals+magnitude(e.X), "e0"
			}
		}
		texts[i] = own.Text(e.X)
	}
	return texts
}
