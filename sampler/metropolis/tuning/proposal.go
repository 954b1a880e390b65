package tuning

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// The moves of a tuned walker. It picks one at random for each step.
const (
	// An independent proposal is a fresh draw from the mixture. It crosses the pile,
	// or to another pocket, in one step, but is refused where the mixture is poor.
	independent = iota
	// A random walk nudges every coordinate, in the shape of the component it stands on.
	randomWalk
	// A coordinate move nudges only one, by a size of any order. It gets out of
	// corners that the mixture knows nothing of.
	coordinate
	moves
)

// A proposer proposes with the help of a mixture, and during burn-in learns the size of its random walk.
type proposer struct {
	mixture         mixture.Mixture
	weights         []float64
	independentRate float64
	size            float64 // of a random walk, in sds

	here, there place
	move        int
	scratch     []float64

	learning        bool
	every           int         // steps between the points kept
	points          [][]float64 // for the next mixture
	room            []float64   // for more of them
	steps           int
	tried, accepted [moves]int
}

// A place is what the mixture says of a point.
type place struct {
	logDensity float64
	shares     []float64
}

func newProposer(d int) *proposer {
	return &proposer{size: 2.38 / math.Sqrt(float64(d)), scratch: make([]float64, d, d+16)}
}

// follow gives the proposer a new mixture.
func (m *proposer) follow(g mixture.Mixture, independentRate float64, at []float64) {
	m.mixture, m.weights, m.independentRate, m.learning = g, g.Weights(), independentRate, false
	m.here.shares, m.there.shares = make([]float64, len(g), len(g)+8), make([]float64, len(g), len(g)+8)
	m.here.logDensity = g.Weigh(at, m.here.shares, m.scratch)
}

// learn has the proposer adapt over the next steps, and keep up to n points from them.
func (m *proposer) learn(steps, n int) {
	m.learning, m.every, m.steps = true, (steps+n-1)/n, 0
	m.points, m.room = make([][]float64, 0, n), make([]float64, n*len(m.scratch))
	m.tried, m.accepted = [moves]int{}, [moves]int{}
}

func (m *proposer) Propose(random rng.Stream, from, to []float64) float64 {
	const coordinateShare = 0.25 // of the steps that are not independent proposals
	k := 0
	switch u := random.Uniform(); {
	case u < m.independentRate:
		m.move = independent
		m.mixture[rng.Pick(random, m.weights)].Draw(random, to, m.scratch)
	case 1-u > coordinateShare*(1-m.independentRate):
		m.move, k = randomWalk, max(0, rng.Pick(random, m.here.shares))
		m.mixture[k].Around(random, from, m.size, to, m.scratch)
	default:
		m.move, k = coordinate, max(0, rng.Pick(random, m.here.shares))
		j := int(random.Uniform() * float64(len(to)))
		size := math.Sqrt(m.mixture[k].Spread[j][j]) * portable.Exp(4*(random.Uniform()-0.5))
		copy(to, from)
		to[j] += float64(size * random.Normal())
	}
	m.there.logDensity = m.mixture.Weigh(to, m.there.shares, m.scratch)
	if m.move == independent {
		return m.here.logDensity - m.there.logDensity
	}
	return portable.Log(m.there.shares[k] / m.here.shares[k]) // the way back needs the same component
}

func (m *proposer) settle(moved bool, at []float64) {
	if moved {
		m.here, m.there = m.there, m.here
	}
	if !m.learning {
		return
	}
	// Random walks are best refused about three times in four, and less often in few dimensions.
	surprise := -0.234 - 0.2/float64(len(at))
	if m.tried[m.move]++; moved {
		m.accepted[m.move]++
		surprise++
	}
	if m.move == randomWalk {
		m.size *= portable.Exp(surprise / math.Sqrt(float64(10+4*m.tried[randomWalk])))
	}
	if m.steps++; m.steps%m.every == 0 {
		m.points = append(m.points, slices.Clip(append(m.room[:0], at...)))
		m.room = m.room[len(at):]
	}
}
