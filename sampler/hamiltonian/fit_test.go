package hamiltonian

import (
	"math/rand/v2"
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/portable"
)

// The draws here are not of the normal whose gradients they carry, and cover far less of it.
func TestTheMetricOfANormalIsItsCovariance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for d := 1; d <= 12; d++ {
		precision := make([][]float64, d)
		for i := range precision {
			precision[i] = make([]float64, d)
		}
		for n := range d {
			v := make([]float64, d)
			for i := range v {
				v[i] = random.NormFloat64() * portable.Exp(float64(i%5+n%4))
			}
			for i, row := range precision {
				portable.AddScaled(row, row, v[i], v)
			}
		}
		var xs, gs [][]float64
		for range 40 {
			x, g := make([]float64, d), make([]float64, d)
			for i := range x {
				x[i] = 7 + random.Float64()*portable.Exp(-float64(i%5))
			}
			for i, row := range precision {
				g[i] = -portable.Dot(row, x)
			}
			xs, gs = append(xs, x), append(gs, g)
		}
		var s sample
		s.add(xs, gs)
		m := fitter{rank: d, work: 1 << 30}.fit(s, unitMetric(d))
		// In the metric's units the precision is the identity, but for slight widths.
		for _, axis := range matrix.Identity(d) {
			x, curvature := make([]float64, d), 0.0
			m.move(x, 1, axis)
			for i, row := range precision {
				curvature += x[i] * portable.Dot(row, x)
			}
			fixture.Near(t, "the log curvature", portable.Log(curvature), 0, 2*portable.Log(slight)+0.01)
		}
	}
}
