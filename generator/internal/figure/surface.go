package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/query"
	"github.com/wander/wander/sampler/stats"
)

// A surface is a height over two quantities, and draws that lie under it as its mass does.
//
// It is measured in u = x and v = y - slope * x, in which a narrow ridge lies level and so fills a mesh.
type surface struct {
	slope  float64
	us, vs []float64
	height func(u, v float64) float64
}

// newSurface takes an even sample of some draws, and has no height yet.
func newSurface(xs, ys []float64) surface {
	const enough = 12_000
	shown := sample(len(xs), enough)
	xs, ys = seq.Pick(xs, shown), seq.Pick(ys, shown)
	// The slope is that of the middle of the cloud, so that far tails do not tilt it.
	xLow, xHigh := query.Value{Numbers: xs}.Central(0.98)
	yLow, yHigh := query.Value{Numbers: ys}.Central(0.98)
	middle := slices.DeleteFunc(seq.Indices(len(xs)), func(i int) bool { return xs[i] < xLow || xs[i] > xHigh || ys[i] < yLow || ys[i] > yHigh })
	s, x, y := surface{us: xs}, seq.Pick(xs, middle), seq.Pick(ys, middle)
	if r := stats.Correlation(x, y); math.Abs(r) > 0.5 {
		s.slope = r * stats.SD(y) / stats.SD(x)
	}
	s.vs = seq.Of(len(xs), func(i int) float64 { return ys[i] - s.slope*xs[i] })
	return s
}

// reach returns a span a little wider than nearly all of some values.
func reach(values []float64) (low, high float64) {
	low, high = chart.Widened(query.Value{Numbers: values}.Central(0.996))
	return low - (high-low)/4, high + (high-low)/4
}

// smooth gives s the height of its own draws: a Gaussian kernel estimate with Scott's
// bandwidth. It ends where the draws do, since an unknown may have a bound there.
func (s *surface) smooth(independent float64) {
	const cells = 96
	scale := func(values []float64) (low, step, width float64) {
		low, high := reach(values)
		from, to := query.Value{Numbers: values}.Central(0.5)
		sd := cmp.Or(min(stats.SD(values), (to-from)/1.34), stats.SD(values))
		step = (high - low) / (cells - 1)
		return low, step, max(sd*math.Pow(min(independent, float64(len(values))), -1.0/6)/step, 0.8)
	}
	u0, du, uWidth := scale(s.us)
	v0, dv, vWidth := scale(s.vs)
	// near visits the four nodes round a place, each with its weight.
	near := func(u, v float64, visit func(i, j int, weight float64)) {
		if u, v = (u-u0)/du, (v-v0)/dv; u >= 0 && v >= 0 && u < cells-1 && v < cells-1 {
			i, j := int(u), int(v)
			u, v = u-float64(i), v-float64(j)
			visit(i, j, (1-u)*(1-v))
			visit(i+1, j, u*(1-v))
			visit(i, j+1, (1-u)*v)
			visit(i+1, j+1, u*v)
		}
	}
	// blurred spreads the mass along the first index, and swaps the two.
	blurred := func(from *[cells][cells]float64, width float64) (to *[cells][cells]float64) {
		to = new([cells][cells]float64)
		for by := -int(4 * width); by <= int(4*width); by++ {
			weight := math.Exp(-float64(by*by) / (2 * width * width))
			for i := max(0, -by); i < min(cells, cells-by); i++ {
				for j, mass := range &from[i] {
					to[j][i+by] += weight * mass
				}
			}
		}
		return to
	}
	mass := new([cells][cells]float64)
	for k := range s.us {
		near(s.us[k], s.vs[k], func(i, j int, weight float64) { mass[i][j] += weight })
	}
	mass = blurred(blurred(mass, uWidth), vWidth)
	left, right := span(s.us)
	bottom, top := span(seq.Of(len(s.us), func(k int) float64 { return s.vs[k] + s.slope*s.us[k] }))
	// Near an end, part of the kernel hangs over it, and what is left must count for the whole.
	within := func(x, low, high, sd float64) float64 {
		return (math.Erf((high-x)/sd/math.Sqrt2) + math.Erf((x-low)/sd/math.Sqrt2)) / 2
	}
	xSD := uWidth * du
	ySD := math.Hypot(vWidth*dv, s.slope*xSD)
	s.height = func(u, v float64) (height float64) {
		if y := v + s.slope*u; u >= left && u <= right && y >= bottom && y <= top {
			near(u, v, func(i, j int, weight float64) { height += weight * mass[i][j] })
			height /= within(u, left, right, xSD) * within(y, bottom, top, ySD)
		}
		return height
	}
}

// contours returns, for each share, the outlines of the smallest region that holds it.
// Its level is the height above which that share of the draws lie (Hyndman 1996).
func (s surface) contours(shares []float64) [][][]chart.Point {
	const lines = 55
	// Half of a mesh's lines go where the draws are, so that it misses no neck and no narrow peak.
	mesh := func(values []float64) []float64 {
		low, high := reach(values)
		all := append(evenly(lines, low, high), query.Value{Numbers: values}.Quantiles(evenly(lines, 0.01, 0.99)...)...)
		return seq.Distinct(all)
	}
	m := newMesh(mesh(s.us), mesh(s.vs), s.height)
	heights := stats.NewPile(seq.Of(len(s.us), func(i int) float64 { return max(s.height(s.us[i], s.vs[i]), -math.MaxFloat64/4) }), 1)
	return seq.Of(len(shares), func(i int) [][]chart.Point {
		outlines := m.isolines(heights.Quantile(1 - shares[i]))
		for k, outline := range outlines {
			outlines[k] = seq.Of(len(outline), func(i int) chart.Point { return chart.At(outline[i][0], outline[i][1]+s.slope*outline[i][0]) })
		}
		return outlines
	})
}
