package hamiltonian

import (
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
)

// A metric is the shape that the pile is taken to have, in three layers: an sd
// per coordinate; the tilt of each member's own few coordinates, such as a group's
// intercept and slope; and a few directions across all coordinates.
type metric struct {
	sd            []float64
	local, global []direction
	// widest is the greatest sd that any coordinate has left in these units.
	widest float64
	// misfit is how far the pile is from a standard normal in these units.
	misfit float64
}

// A direction is one in which the pile is wider or narrower than the layers
// before suggest. Those of one layer are orthonormal.
type direction struct {
	at    []int // the coordinates of a local one
	unit  []float64
	width float64
}

func unitMetric(d int) *metric { return &metric{sd: slices.Repeat([]float64{1}, d), widest: 1} }

// stretch multiplies the part of v that lies in the direction.
func (d *direction) stretch(v []float64, by float64) {
	if d.at == nil {
		portable.AddScaled(v, v, (by-1)*portable.Dot(d.unit, v), d.unit)
		return
	}
	part := 0.0
	for i, j := range d.at {
		part += float64(d.unit[i] * v[j])
	}
	for i, j := range d.at {
		v[j] += float64((by - 1) * part * d.unit[i])
	}
}

func widen(v []float64, layer []direction) {
	for i := range layer {
		layer[i].stretch(v, layer[i].width)
	}
}

// move adds to x how far a momentum carries it in a time. It overwrites the momentum.
func (m *metric) move(x []float64, time float64, momentum []float64) {
	widen(momentum, m.global)
	widen(momentum, m.local)
	x, momentum = x[:len(m.sd)], momentum[:len(m.sd)]
	for i, sd := range m.sd {
		x[i] += float64(time * sd * momentum[i])
	}
}

// force turns a gradient, of which it takes the given places, into the metric's units.
func (m *metric) force(dst, gradient []float64, places []int) {
	dst, places = dst[:len(m.sd)], places[:len(m.sd)]
	for i, sd := range m.sd {
		dst[i] = gradient[places[i]] * sd
	}
	widen(dst, m.local)
	widen(dst, m.global)
}
