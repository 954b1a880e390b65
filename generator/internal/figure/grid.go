package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/query"
)

// mostPoints is the finest grid that a figure scores.
const mostPoints = 1000

// A grid is a span of values, and how many of them to score. Any part may be left out.
type grid struct {
	from, to *float64
	points   int
}

// ends reads from= and to=, after prefix.
func (c call) ends(prefix string) grid {
	g := grid{from: c.Number(prefix + "from"), to: c.Number(prefix + "to")}
	if g.from != nil && g.to != nil && *g.from >= *g.to && c.Err == nil {
		c.Fail(c.Arg(prefix+"from").Errorf("%sfrom is %g and %[1]sto is %[3]g", prefix, *g.from, *g.to).Try("make %sfrom the smaller", prefix))
	}
	return g
}

// grid reads from=, to= and points=.
func (c call) grid() grid {
	g := c.ends("")
	g.points = c.Whole("points", 2, mostPoints, 0)
	return g
}

// span returns the author's ends, or else these. One end of the author's that lies
// past the other default leaves the span as long as it was.
func (g grid) span(low, high float64) (float64, float64) {
	from, to := *cmp.Or(g.from, &low), *cmp.Or(g.to, &high)
	switch {
	case from < to || g.from == nil && g.to == nil:
		return from, to
	case g.to == nil:
		return from, from + cmp.Or(high-low, 1)
	}
	return to - cmp.Or(high-low, 1), to
}

// score returns the grid's values from low to high, and the height at each. With no points
// they are enough for a smooth curve. exact says where the mass is, so that no narrow peak is missed.
func (g grid) score(low, high float64, exact query.Value, height func(float64) float64) []chart.Point {
	const smooth = 71
	xs := evenly(cmp.Or(g.points, smooth), low, high)
	even := joined(xs, seq.Map(xs, height))
	if g.points > 0 {
		return even
	}
	for end, next := range map[int]int{0: 1, len(xs) - 1: len(xs) - 2} {
		// An end at which the curve breaks off is scored from just inside, or where it has no bound, from half a step in.
		if y := even[end][1]; y == 0 || math.IsInf(y, 0) || math.IsNaN(y) {
			inside, half := height(xs[end]+(xs[next]-xs[end])/1e4), height(xs[end]+(xs[next]-xs[end])/2)
			if even[end][1] = half; inside < 1.5*half {
				even[end][1] = inside
			}
		}
	}
	return refined(even, height, slices.Max(coordinates(1, even))/150, func(i int) int {
		if i == 1 || i == len(xs)-1 {
			return 0
		}
		return 6
	}, exact)
}

// refined adds points to a curve wherever a straight line would miss f by more than a
// tolerance. The piece before the ith point is halved at most depth(i) times.
func refined(even []chart.Point, f func(float64) float64, tolerance float64, depth func(i int) int, exact query.Value) []chart.Point {
	curve := even[:1:1]
	var refine func(a, b chart.Point, x float64, depth int)
	refine = func(a, b chart.Point, x float64, depth int) {
		if depth > 0 {
			m := chart.At(x, f(x))
			// A peak that the even points missed sets a scale of its own.
			if exact.Weights != nil && !math.IsInf(m[1], 0) {
				tolerance = max(tolerance, m[1]/150)
			}
			if math.Abs(m[1]-a[1]-(b[1]-a[1])*(x-a[0])/(b[0]-a[0])) > tolerance && !math.IsInf(m[1], 0) {
				refine(a, m, (a[0]+x)/2, depth-1)
				refine(m, b, (x+b[0])/2, depth-1)
				return
			}
		}
		curve = append(curve, b)
	}
	for i := 1; i < len(even); i++ {
		refine(even[i-1], even[i], middleOfMass(exact, even[i-1][0], even[i][0]), depth(i))
	}
	return curve
}

// middleOfMass returns the mean of an exact answer between two values, or else their middle.
func middleOfMass(exact query.Value, low, high float64) float64 {
	mass, sum := 0.0, 0.0
	for i, weight := range exact.Weights {
		if x := exact.Numbers[i]; x > low && x < high {
			mass, sum = mass+weight, sum+weight*x
		}
	}
	if mass < 1e-3 {
		return (low + high) / 2
	}
	return sum / mass
}
