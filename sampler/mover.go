package sampler

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// The moves of a tuned walker. It picks one at random for each step.
const (
	// leap draws afresh from the guess. It crosses the pile, or to another
	// pocket, in one step, but is refused where the guess is poor.
	leap = iota
	// stroll nudges every coordinate, in the shape of the bump it stands on.
	stroll
	// shuffle nudges one coordinate, by a size of any order. It gets out of
	// corners that the guess knows nothing of.
	shuffle
	moves
)

const mostBumps = 8

// A tunedMover proposes with the help of a guess, and during burn-in learns how far to stroll.
type tunedMover struct {
	guess    guess
	weights  []float64
	leapRate float64
	size     float64 // of a stroll, in sds

	here, there place
	move        int
	scratch     []float64

	learning        bool
	every           int         // steps between the points kept
	points          [][]float64 // for the next guess
	room            []float64   // for more of them
	steps           int
	tried, accepted [moves]int
}

// A place is what the guess says of a point.
type place struct {
	logDensity float64
	shares     [mostBumps + 1]float64 // and the net
}

func newTunedMover(d int) *tunedMover {
	return &tunedMover{size: 2.38 / math.Sqrt(float64(d)), scratch: make([]float64, d, d+16)}
}

// follow gives the mover a new guess.
func (m *tunedMover) follow(g guess, leapRate float64, at []float64) {
	m.guess, m.weights, m.leapRate, m.learning = g, g.weights(), leapRate, false
	m.here.logDensity = g.weigh(at, m.here.shares[:], m.scratch)
}

// learn has the mover adapt over the next steps, and keep up to n points from them.
func (m *tunedMover) learn(steps, n int) {
	m.learning, m.every, m.steps = true, (steps+n-1)/n, 0
	m.points, m.room = make([][]float64, 0, n), make([]float64, n*len(m.scratch))
	m.tried, m.accepted = [moves]int{}, [moves]int{}
}

func (m *tunedMover) propose(random rng.Stream, from, to []float64) float64 {
	const shuffleShare = 0.25 // of the steps that are not leaps
	k := 0
	switch u := random.Uniform(); {
	case u < m.leapRate:
		m.move = leap
		m.guess[pick(random, m.weights)].draw(random, to, m.scratch)
	case 1-u > shuffleShare*(1-m.leapRate):
		m.move, k = stroll, pick(random, m.here.shares[:len(m.guess)])
		m.guess[k].around(random, from, m.size, to, m.scratch)
	default:
		m.move, k = shuffle, pick(random, m.here.shares[:len(m.guess)])
		j := int(random.Uniform() * float64(len(to)))
		size := math.Sqrt(m.guess[k].spread[j][j]) * portable.Exp(4*(random.Uniform()-0.5))
		copy(to, from)
		to[j] += float64(size * random.Normal())
	}
	m.there.logDensity = m.guess.weigh(to, m.there.shares[:], m.scratch)
	if m.move == leap {
		return m.here.logDensity - m.there.logDensity
	}
	return portable.Log(m.there.shares[k] / m.here.shares[k]) // the way back needs the same bump
}

func pick(random rng.Stream, shares []float64) int {
	k := 0
	if len(shares) > 1 {
		for u := random.Uniform(); k < len(shares)-1 && u >= shares[k]; k++ {
			u -= shares[k]
		}
	}
	return k
}

func (m *tunedMover) settle(moved bool, at []float64) {
	if moved {
		m.here = m.there
	}
	if !m.learning {
		return
	}
	// Strolls are best refused about three times in four, and less often in few dimensions.
	surprise := -0.234 - 0.2/float64(len(at))
	if m.tried[m.move]++; moved {
		m.accepted[m.move]++
		surprise++
	}
	if m.move == stroll {
		m.size *= portable.Exp(surprise / math.Sqrt(float64(10+4*m.tried[stroll])))
	}
	if m.steps++; m.steps%m.every == 0 {
		m.points = append(m.points, slices.Clip(append(m.room[:0], at...)))
		m.room = m.room[len(at):]
	}
}
