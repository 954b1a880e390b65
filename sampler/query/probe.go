package query

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

// A tail is what the model's height says of an unknown far beyond its draws.
type tail struct {
	// Moments exist only below power, which is infinite for a light tail.
	power float64
	// alone says that no other unknown goes out with it, so that all below power do exist.
	alone bool
}

const (
	far        = 3 // in widths of the middle half
	mostProbed = 200
)

// probe follows the jth free unknown outwards from its farthest draws. Walkers fall
// short in a tail that the data makes, or that several unknowns share, and then the
// draws look lighter than it is.
func probe(c *sampler.Chain, j int) tail {
	const parts = 4
	d, draws := len(c.Names()), c.Pile(j).Values
	t := tail{math.Inf(1), d <= mostProbed}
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
			t.power = min(t.power, decay(c, point, centre, outlying, nil), decay(c, point, centre, outlying[:1], nil))
			for k := range d {
				// A rate that shrinks makes as long a tail as a scale that grows, and so does a precision, at twice the pace.
				if !slices.Contains(outlying, k) && point[k] > 0 && point[k] < centre[k]/10 {
					t.power = min(t.power, decay(c, point, centre, outlying, []int{k}), decay(c, point, centre, outlying, []int{k, k}))
				}
			}
			t.alone = t.alone && len(outlying) == 1
		}
	}
	return t
}

// decay returns the power by which the mass round a point falls, as some of its coordinates
// move out from a centre and others shrink towards 0.
func decay(c *sampler.Chain, point, centre []float64, moving, shrinking []int) float64 {
	const near, distant = 1e6, 1e12
	height := func(times float64) float64 {
		x := slices.Clone(point)
		for _, k := range moving {
			x[k] = centre[k] + float64(times*(point[k]-centre[k]))
		}
		for _, k := range shrinking {
			x[k] /= times
		}
		return c.LogHeight(x)
	}
	// Each coordinate that moves also widens the region that holds the mass, and each that shrinks narrows it.
	power := (height(near)-height(distant))/portable.Log(distant/near) - float64(len(moving)-len(shrinking))
	if !(power > 0) { // the height has ended, or is beyond computing
		return math.Inf(1)
	}
	return power
}

// inheritedPower is a tail's power for draws that are computed from a chain's
// unknowns, such as a simulation. It comes from an unknown that lies far out at their
// farthest draw, if they grow with it or with its square, and is else infinite.
func (v Value) inheritedPower() float64 {
	const suspects = 3
	c := v.chain
	if c == nil || !v.Of.Draws || len(v.Numbers) != len(c.Pile(0).Values) || len(c.Names()) > mostProbed {
		return math.Inf(1)
	}
	centre, at := v.Pile().Quantile(0.5), 0
	for i, x := range v.Numbers {
		if math.Abs(x-centre) > math.Abs(v.Numbers[at]-centre) {
			at = i
		}
	}
	out := make([]float64, len(c.Names()))
	for k := range out {
		if p := c.Pile(k); p.Quantile(0.75) > p.Quantile(0.25) {
			out[k] = math.Abs(p.Values[at]-p.Quantile(0.5)) / (p.Quantile(0.75) - p.Quantile(0.25))
		}
	}
	least := math.Inf(1)
	for tried := 0; tried < suspects && slices.Max(out) > far; tried++ {
		j := slices.Index(out, slices.Max(out))
		out[j] = 0
		slope, fit := growth(v.Numbers, centre, c.Pile(j))
		if pace := min(2, math.Floor(slope+0.25)); pace >= 1 {
			least = min(least, probe(c, j).power/pace)
		} else if fit > 0.97 { // a slow function of this one, such as its root: the others only go out with it
			return math.Inf(1)
		}
	}
	return least
}

// growth returns the power of an unknown by which some draws grow: the slope of
// their log distances from a centre on its own, over its outer draws. It also returns their correlation.
func growth(draws []float64, centre float64, unknown *stats.Pile) (slope, fit float64) {
	const outer = 0.05
	middle := unknown.Quantile(0.5)
	near := max(unknown.Quantile(1-outer)-middle, middle-unknown.Quantile(outer))
	var xs, ys []float64
	for i, u := range unknown.Values {
		if math.Abs(u-middle) > near && draws[i] != centre {
			xs, ys = append(xs, portable.Log(math.Abs(u-middle))), append(ys, portable.Log(math.Abs(draws[i]-centre)))
		}
	}
	if len(xs) < blocks {
		return 0, 0
	}
	mean := stats.Mean(xs)
	for i := range xs {
		xs[i] -= mean
	}
	return portable.Dot(xs, ys) / portable.Dot(xs, xs), stats.Correlation(xs, ys)
}
