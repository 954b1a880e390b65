package hamiltonian

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/portable"
)

// slight is a width so near 1 that a direction gains nothing by it.
const slight = 1.3

// A sample is draws and the gradient at each, with their means taken away.
type sample struct{ x, g [][]float64 }

// add takes in one walker's draws. Each walker is measured from its own mean,
// so that walkers that have not met yet do not inflate the shape.
func (s *sample) add(x, g [][]float64) {
	for _, rows := range [][][]float64{x, g} {
		if len(rows) == 0 {
			return
		}
		// Measuring from the first draw leaves a walker that never moved exactly 0.
		mean, origin := make([]float64, len(rows[0])), slices.Clone(rows[0])
		for _, row := range rows {
			portable.AddScaled(row, row, -1, origin)
			portable.AddScaled(mean, mean, 1/float64(len(rows)), row)
		}
		for _, row := range rows {
			portable.AddScaled(row, row, -1, mean)
		}
	}
	s.x, s.g = append(s.x, x...), append(s.g, g...)
}

func squares(rows [][]float64, d int) []float64 {
	sums := make([]float64, d)
	for _, row := range rows {
		for i, x := range row {
			sums[i] += float64(x * x)
		}
	}
	return sums
}

// A fitter fits the metric in whose units the gradient is nearest to minus the
// draw, as it is for a standard normal. That is nutpie's criterion. It is exact
// for a normal pile however little of it the draws cover, so short windows will do.
type fitter struct {
	members [][]int // coordinates that may be tilted together
	rank    int     // how many global directions to look for
	walled  bool    // the pile is hemmed in by edges, of which gradients know nothing
	work    int     // the operations in a leapfrog without them
}

// fit spoils the sample. Coordinates that it says nothing of keep their old sd.
func (f fitter) fit(s sample, old *metric) *metric {
	d := len(old.sd)
	m := &metric{sd: slices.Clone(old.sd)}
	xx, gg := squares(s.x, d), squares(s.g, d)
	for i := range m.sd {
		// Where the height is straight, or nearly, the gradient says too little.
		most := 100 * math.Sqrt(xx[i]/float64(len(s.x)))
		if f.walled {
			most /= 100
		}
		if sd := min(math.Sqrt(math.Sqrt(xx[i]/gg[i])), most); sd > 0 && portable.Finite(sd) {
			m.sd[i] = sd
		}
	}
	for n, x := range s.x {
		for i, sd := range m.sd {
			x[i], s.g[n][i] = x[i]/sd, s.g[n][i]*sd
		}
	}
	for _, at := range f.members {
		for _, found := range s.directions(len(at), func(dst, v []float64) { gather(dst, v, at) }) {
			found.at = at
			m.local = append(m.local, found)
		}
	}
	s.undo(m.local)
	if rank := min(f.rank, d, len(s.x)/2); d > 1 && rank > 0 && !f.walled {
		m.global = f.global(s, s.worstDirections(rank))
	}
	s.undo(m.global)
	for n, x := range s.x {
		portable.AddScaled(s.g[n], s.g[n], 1, x)
		m.misfit += portable.Dot(s.g[n], s.g[n]) / float64(len(s.x))
	}
	m.widest = max(1, math.Sqrt(slices.Max(squares(s.x, d))/float64(1+len(s.x))))
	return m
}

// undo takes a layer's shape out of the sample.
func (s sample) undo(layer []direction) {
	for n, x := range s.x {
		widen(s.g[n], layer)
		for i := range layer {
			layer[i].stretch(x, 1/layer[i].width)
		}
	}
}

// worstDirections returns a basis for those in which draw plus gradient varies
// most. That sum is 0 where the sds alone fit, so the many directions that need
// no help add no noise, as they would to the draws' own covariance.
func (s sample) worstDirections(rank int) [][]float64 {
	const rounds = 3 // of subspace iteration
	d := len(s.x[0])
	if rank == d {
		return matrix.Identity(d)
	}
	sums, basis := make([][]float64, len(s.x)), make([][]float64, rank)
	for n, x := range s.x {
		sums[n] = make([]float64, d)
		portable.AddScaled(sums[n], x, 1, s.g[n])
	}
	for i := range basis {
		basis[i] = sums[i*len(sums)/rank]
	}
	for range rounds {
		for i, u := range basis {
			basis[i] = make([]float64, d)
			for _, sum := range sums {
				portable.AddScaled(basis[i], basis[i], portable.Dot(sum, u), sum)
			}
		}
		basis = matrix.Orthonormalise(basis)
	}
	return basis
}

// global returns the directions within a basis that save more than they cost.
// Each adds work to every leapfrog, and a path needs leapfrogs in proportion to
// the widest direction left over the narrowest.
func (f fitter) global(s sample, basis [][]float64) []direction {
	d := len(s.x[0])
	found := s.directions(len(basis), func(dst, v []float64) {
		for i, u := range basis {
			dst[i] = portable.Dot(u, v)
		}
	})
	slices.SortStableFunc(found, func(a, b direction) int { return cmp.Compare(max(b.width, 1/b.width), max(a.width, 1/a.width)) })
	keep, least := 0, math.Inf(1)
	for n, wide, narrow := len(found), slight, 1/slight; n >= 0; n-- {
		if cost := float64(f.work+workPerDirection*d*n) * wide / narrow; cost < least {
			keep, least = n, cost
		}
		if n > 0 {
			wide, narrow = max(wide, found[n-1].width), min(narrow, found[n-1].width)
		}
	}
	for i := range found[:keep] {
		unit := make([]float64, d)
		for j, part := range found[i].unit {
			portable.AddScaled(unit, unit, part, basis[j])
		}
		found[i].unit = unit
	}
	return found[:keep]
}

// workPerDirection is the operations that a global direction adds to a leapfrog, per coordinate.
const workPerDirection = 4

// directions returns those of a subspace of k dimensions whose width is not slight.
// They are of the covariance Σ for which Σ G Σ = X, where X and G are those of
// the draws and the gradients. With G = L Lᵀ, it is L⁻ᵀ (Lᵀ X L)^½ L⁻¹.
func (s sample) directions(k int, project func(dst, v []float64)) (found []direction) {
	gradients, inner, covariance, parts := matrix.NewTriangle(k), matrix.NewTriangle(k), matrix.NewTriangle(k), make([]float64, k)
	for _, g := range s.g {
		project(parts, g)
		gradients.AddOuter(1, parts)
	}
	root := gradients.Cholesky(1e-14)
	if root == nil {
		return nil
	}
	for _, x := range s.x {
		project(parts, x)
		inner.AddOuter(1, root.TransposeTimes(parts))
	}
	values, vectors := inner.Eigen()
	for i, v := range vectors {
		root.TransposeSolve(v)
		covariance.AddOuter(math.Sqrt(max(0, values[i])), v)
	}
	values, vectors = covariance.Eigen()
	for i, v := range vectors {
		width := math.Sqrt(values[i])
		if far := max(width, 1/width); far > slight && far < 1e7 {
			found = append(found, direction{unit: v, width: width})
		}
	}
	return found
}
