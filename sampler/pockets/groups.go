package pockets

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/stats"
)

// labels is a group of whole numbers, summed over their few values.
type labels struct {
	point   []float64
	block   *model.Block
	low     float64
	chances [][]float64 // by member, then value
	logs    []float64
}

func newLabels(height *model.Height, b *model.Block) *labels {
	low, high := height.Range(b.Coords[0])
	l := &labels{point: height.Point, block: b, low: low, logs: make([]float64, len(b.Coords))}
	for range b.Coords {
		l.chances = append(l.chances, make([]float64, int(high-low)+1))
	}
	return l
}

func (l *labels) settle() (logVolume float64, passes int) {
	passes = len(l.chances[0])
	for value := range passes {
		for _, j := range l.block.Coords {
			l.point[j] = l.low + float64(value)
		}
		if value == 0 {
			l.block.Prepare()
		}
		l.block.Log(l.logs)
		for k, log := range l.logs {
			l.chances[k][value] = log
		}
	}
	for k, chances := range l.chances {
		top := slices.Max(chances)
		l.point[l.block.Coords[k]] = l.low + float64(max(0, slices.Index(chances, top)))
		logVolume += stats.ToShares(chances) - top
	}
	return logVolume, 2 * passes
}

func (l *labels) draw(random rng.Stream) {
	for k, j := range l.block.Coords {
		l.point[j] = l.low + float64(mixture.Pick(random, l.chances[k]))
	}
}

func (l *labels) logDensity() (log float64) {
	for k, j := range l.block.Coords {
		value := int(l.point[j] - l.low)
		if value < 0 || value >= len(l.chances[k]) {
			return math.Inf(-1)
		}
		log += portable.Log(l.chances[k][value])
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
			if slope-slope != 0 {
				slope, curvature = 0, 1e4 // an edge is within reach
			}
			curvature = max(curvature, 0.01)
			m.move[k] = max(-10, min(10, slope/curvature)) * m.sd[k]
			m.sd[k] /= math.Sqrt(curvature)
			moving = moving || math.Abs(m.move[k]) > near*m.sd[k] || curvature < 0.5 || curvature > 2
		}
	}
	for k, j := range m.block.Coords {
		m.point[j] = m.peak[k]
		logVolume += portable.Log(m.sd[k])
	}
	return logVolume, passes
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
