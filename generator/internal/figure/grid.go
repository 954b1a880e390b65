package figure

import (
	"cmp"
	"math"
)

// mostPoints is the finest grid that a figure scores.
const mostPoints = 1000

// A grid is a span of values, and how many of them to score. Any part may be left out.
type grid struct {
	from, to *float64
	points   int
}

// grid reads from=, to= and points=.
func (c call) grid() grid {
	g := grid{c.Number("from"), c.Number("to"), c.Whole("points", 2, mostPoints, 0)}
	if g.from != nil && g.to != nil && *g.from >= *g.to {
		c.Fail(c.Arg("from").Errorf("from is %g and to is %g", *g.from, *g.to).Try("make from the smaller"))
	}
	return g
}

// span returns the author's ends, or else these. One end of the author's that lies
// past the other default leaves the span as long as it was.
func (g grid) span(low, high float64) (float64, float64) {
	from, to := *cmp.Or(g.from, &low), *cmp.Or(g.to, &high)
	switch {
	case from <= to:
		return from, to
	case g.to == nil:
		return from, from + high - low
	}
	return to - (high - low), to
}

// score returns the grid's values from low to high, and f of each. With no points they are
// enough for a smooth curve, and an end at which f breaks off is scored from just inside.
func (g grid) score(low, high float64, f func(float64) float64) (xs, ys []float64) {
	const smooth = 71
	xs = evenly(cmp.Or(g.points, smooth), low, high)
	ys = collect(len(xs), func(i int) float64 { return f(xs[i]) })
	for end, next := range map[int]int{0: 1, len(xs) - 1: len(xs) - 2} {
		if y := ys[end]; g.points == 0 && (y == 0 || math.IsInf(y, 0) || math.IsNaN(y)) {
			ys[end] = f(xs[end] + (xs[next]-xs[end])/2)
		}
	}
	return xs, ys
}

// evenly returns n values evenly from low to high.
func evenly(n int, low, high float64) []float64 {
	return collect(n, func(i int) float64 { return low + (high-low)*float64(i)/float64(n-1) })
}
