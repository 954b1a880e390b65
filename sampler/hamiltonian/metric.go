package hamiltonian

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/portable"
)

// A metric is the shape that the pile is taken to have: an sd per coordinate,
// and a few directions in which it is wider or narrower than those suggest.
type metric struct {
	sd         []float64
	directions [][]float64 // orthonormal, in sds
	// Per direction, its width less 1, and the inverse of its width less 1.
	grow, shrink []float64
	// widest is the greatest sd that any coordinate has left in these units.
	widest float64
	// misfit is how far the pile is from a standard normal in these units.
	misfit float64
}

func unitMetric(d int) *metric { return &metric{sd: slices.Repeat([]float64{1}, d), widest: 1} }

// stretch adds to v a multiple of its part in each direction.
func (m *metric) stretch(v, by []float64) {
	for i, u := range m.directions {
		portable.AddScaled(v, v, by[i]*portable.Dot(u, v), u)
	}
}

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

// fit returns the metric, with at most rank directions, in whose units the
// gradient is nearest to minus the draw, as it is for a standard normal. That
// is nutpie's criterion (Seyboldt et al.). It is exact for a normal pile however
// little of it the draws cover, so short windows will do. The sample is spoilt.
func (s sample) fit(old *metric, rank int) *metric {
	d := len(old.sd)
	m := &metric{sd: slices.Clone(old.sd), widest: 1}
	xx, gg := squares(s.x, d), squares(s.g, d)
	for i := range m.sd {
		if sd := math.Sqrt(math.Sqrt(xx[i] / gg[i])); sd > 0 && finite(sd) {
			m.sd[i] = sd
		}
		// Where the height is nearly flat or straight between its edges, the gradient says too little.
		if most := 1000 * math.Sqrt(xx[i]/float64(len(s.x))); most > 0 {
			m.sd[i] = min(m.sd[i], max(most, old.sd[i]))
		}
	}
	for n, x := range s.x {
		for i, sd := range m.sd {
			x[i], s.g[n][i] = x[i]/sd, s.g[n][i]*sd
		}
	}
	if rank = min(rank, d, len(s.x)/4); d > 1 && rank > 0 {
		m.fitDirections(s, s.worstDirections(rank))
	}
	for n, x := range s.x {
		m.stretch(x, m.shrink)
		m.stretch(s.g[n], m.grow)
		portable.AddScaled(s.g[n], s.g[n], 1, x)
		m.misfit += portable.Dot(s.g[n], s.g[n]) / float64(len(s.x))
	}
	m.widest = max(1, math.Sqrt(slices.Max(squares(s.x, d))/float64(1+len(s.x))))
	return m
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

// fitDirections finds, within a subspace, the covariance Σ for which Σ G Σ = X,
// where X and G are those of the draws and the gradients. With G = L Lᵀ, it is
// L⁻ᵀ (Lᵀ X L)^½ L⁻¹.
func (m *metric) fitDirections(s sample, basis [][]float64) {
	// A direction costs time at every leapfrog, and one that is nearly right gains none.
	const worthwhile = 1.3
	k := len(basis)
	project := func(onto [][]float64, v []float64) []float64 {
		parts := make([]float64, k)
		for i, u := range onto {
			parts[i] = portable.Dot(u, v)
		}
		return parts
	}
	gradients, inner, covariance := matrix.NewTriangle(k), matrix.NewTriangle(k), matrix.NewTriangle(k)
	for _, g := range s.g {
		gradients.AddOuter(1, project(basis, g))
	}
	root := gradients.Cholesky(1e-14)
	if root == nil {
		return
	}
	for _, x := range s.x {
		inner.AddOuter(1, root.TransposeTimes(project(basis, x)))
	}
	values, vectors := inner.Eigen()
	for i, v := range vectors {
		root.TransposeSolve(v)
		covariance.AddOuter(math.Sqrt(max(0, values[i])), v)
	}
	values, vectors = covariance.Eigen()
	for i, v := range vectors {
		if width := math.Sqrt(values[i]); width > worthwhile && width < 1e7 || width < 1/worthwhile && width > 1e-7 {
			u := make([]float64, len(m.sd))
			for j, part := range v {
				portable.AddScaled(u, u, part, basis[j])
			}
			m.directions, m.grow, m.shrink = append(m.directions, u), append(m.grow, width-1), append(m.shrink, 1/width-1)
		}
	}
}
