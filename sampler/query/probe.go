package query

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/portable"
)

// A tail is what the model's height says of an unknown far beyond its draws.
type tail struct {
	// Moments exist only below power, which is infinite for a light tail.
	power float64
	// alone says that no other unknown goes out with it, so that all below power do exist.
	alone bool
}

// probe follows the jth free unknown outwards from its farthest draws. Walkers fall
// short in a tail that the data makes, or that several unknowns share, and then the
// draws look lighter than it is.
func probe(c *sampler.Chain, j int) tail {
	const far, parts, mostUnknowns = 3, 4, 200 // far is in widths of the middle half
	d, draws := len(c.Names()), c.Pile(j).Values
	t := tail{math.Inf(1), d <= mostUnknowns}
	if !t.alone {
		return t
	}
	centre, width := make([]float64, d), make([]float64, d)
	for k := range d {
		centre[k], width[k] = c.Pile(k).Quantile(0.5), c.Pile(k).Quantile(0.75)-c.Pile(k).Quantile(0.25)
	}
	size := len(draws) / parts
	for from := 0; from < parts*size; from += size {
		part := draws[from:][:size]
		for _, end := range []float64{slices.Min(part), slices.Max(part)} {
			at, point, outlying := from+slices.Index(part, end), make([]float64, d), []int{j}
			for k := range d {
				if point[k] = c.Pile(k).Values[at]; k != j && math.Abs(point[k]-centre[k]) > far*width[k] {
					outlying = append(outlying, k)
				}
			}
			t.power = min(t.power, decay(c, point, centre, outlying), decay(c, point, centre, outlying[:1]))
			t.alone = t.alone && len(outlying) == 1
		}
	}
	return t
}

// decay returns the power by which the mass round a point falls, as some of its coordinates move out from a centre.
func decay(c *sampler.Chain, point, centre []float64, moving []int) float64 {
	const near, distant = 1e6, 1e12
	height := func(times float64) float64 {
		x := slices.Clone(point)
		for _, k := range moving {
			x[k] = centre[k] + float64(times*(point[k]-centre[k]))
		}
		return c.LogHeight(x)
	}
	// Each coordinate that moves also widens the region that holds the mass.
	power := (height(near)-height(distant))/portable.Log(distant/near) - float64(len(moving))
	if !(power > 0) { // the height has ended, or is beyond computing
		return math.Inf(1)
	}
	return power
}
