package pockets

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// labels is a group of whole numbers, summed over their values.
type labels struct {
	point      []float64
	block      *model.Block
	low        float64
	values     int         // at most
	chances    [][]float64 // by member, then value, as shares of its likeliest
	logs, tops []float64
}

// mostLabels is how many values a label can have. A count is summed until its tail has fallen away.
const mostLabels, mostCounted = 32, 300

func newLabels(height *model.Height, b *model.Block) *labels {
	low, high := height.Range(b.Coords[0])
	n := len(b.Coords)
	return &labels{
		point: height.Point, block: b, low: low, values: int(min(high-low+1, mostCounted)),
		chances: make([][]float64, n), logs: make([]float64, n), tops: make([]float64, n),
	}
}

// tabulate fills in the chances as logs, and returns how many values it took.
func (l *labels) tabulate() (values int) {
	for k := range l.chances {
		l.chances[k], l.tops[k] = l.chances[k][:0], math.Inf(-1)
	}
	for fallen := false; values < l.values && !fallen; values++ {
		for _, j := range l.block.Coords {
			l.point[j] = l.low + float64(values)
		}
		if values == 0 {
			l.block.Prepare()
		}
		l.block.Log(l.logs)
		fallen = l.values > mostLabels
		for k, log := range l.logs {
			l.chances[k], l.tops[k] = append(l.chances[k], log), max(l.tops[k], log)
			fallen = fallen && log < l.tops[k]-negligible
		}
	}
	return values
}

func (l *labels) settle() (logVolume float64, passes int) {
	passes = l.tabulate()
	product := 1.0 // of sums from 1 up, so that many members share one logarithm
	for k, logs := range l.chances {
		l.point[l.block.Coords[k]] = l.low + float64(max(0, slices.Index(logs, l.tops[k])))
		portable.Relative(logs)
		if product *= portable.Sum(logs); product > 1e200 {
			logVolume, product = logVolume+portable.Log(product), 1
		}
	}
	return logVolume + portable.Log(product), 2 * passes
}

func (l *labels) draw(random rng.Stream) {
	for k, shares := range l.chances {
		l.point[l.block.Coords[k]] = l.low + float64(rng.Pick(random, shares))
	}
}

func (l *labels) logDensity() (log float64) {
	for k, shares := range l.chances {
		value := int(l.point[l.block.Coords[k]] - l.low)
		if value < 0 || value >= len(shares) {
			return math.Inf(-1)
		}
		log += portable.Log(shares[value] / portable.Sum(shares))
	}
	return log
}

// members is a group of continuous unknowns, each taken for a normal at its peak (Laplace's method).
type members struct {
	point []float64
	block *model.Block
	// By member: its best place so far, its log height and sd there, and the move being tried.
	peak, top, sd, move []float64
	here, ahead, behind []float64
}

func newMembers(height *model.Height, b *model.Block) *members {
	m := &members{point: height.Point, block: b}
	for _, list := range []*[]float64{&m.peak, &m.top, &m.sd, &m.move, &m.here, &m.ahead, &m.behind} {
		*list = make([]float64, len(b.Coords))
	}
	return m
}

// settle takes Newton's steps for all members at once, and halves any that went downhill.
func (m *members) settle() (logVolume float64, passes int) {
	const mostSteps, reach, near = 30, 0.1, 0.02 // the last two in sds
	for k, j := range m.block.Coords {
		m.peak[k], m.top[k], m.sd[k], m.move[k] = m.point[j], math.Inf(-1), 1, 0
	}
	m.block.Prepare()
	for moving := true; moving && passes < 3*mostSteps; passes += 3 {
		moving = false
		m.probe(m.ahead, reach)
		m.probe(m.behind, -reach)
		m.probe(m.here, 0)
		for k, here := range m.here {
			if !(here >= m.top[k]-1e-6) {
				m.move[k] /= 2
				moving = moving || math.Abs(m.move[k]) > near*m.sd[k]
				continue
			}
			m.peak[k], m.top[k] = m.peak[k]+m.move[k], here
			// Slope and curvature, in the sd that was believed.
			slope, curvature := (m.ahead[k]-m.behind[k])/(2*reach), (here-m.ahead[k]+(here-m.behind[k]))/(reach*reach)
			if !portable.Finite(slope) {
				slope, curvature = 0, 1e4 // an edge is within reach
			}
			curvature = max(curvature, 0.01)
			m.move[k] = max(-10, min(10, slope/curvature)) * m.sd[k]
			m.sd[k] /= math.Sqrt(curvature)
			moving = moving || math.Abs(m.move[k]) > near*m.sd[k] || curvature < 0.5 || curvature > 2
		}
	}
	// A flat top has no curvature, and would pass for any width. So see that the height has not plunged an sd away.
	m.probe(m.ahead, 1)
	m.probe(m.behind, -1)
	for k, j := range m.block.Coords {
		if fall := m.top[k] - (m.ahead[k]+m.behind[k])/2; fall > 1 && portable.Finite(fall) {
			m.sd[k] /= math.Sqrt(math.Sqrt(fall))
		}
		m.point[j] = m.peak[k]
		logVolume += portable.Log(m.sd[k])
	}
	return logVolume, passes + 2
}

func (m *members) probe(logs []float64, sds float64) {
	for k, j := range m.block.Coords {
		m.point[j] = m.peak[k] + m.move[k] + float64(sds*m.sd[k])
	}
	m.block.Log(logs)
}

func (m *members) draw(random rng.Stream) {
	for k, j := range m.block.Coords {
		m.point[j] = m.peak[k] + float64(m.sd[k]*random.Normal())
	}
}

func (m *members) logDensity() (log float64) {
	for k, j := range m.block.Coords {
		z := (m.point[j] - m.peak[k]) / m.sd[k]
		log -= float64(z*z/2) + portable.Log(m.sd[k])
	}
	return log
}
