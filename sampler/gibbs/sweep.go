package gibbs

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// A Sweep moves a height's point, one block after another. The members of a
// block are independent given the rest, so they are drawn in lockstep, and one
// pass over their own factors serves them all.
type Sweep struct {
	blocks []*block
	learnt int
}

type block struct {
	*model.Block
	point  []float64
	random rng.Stream

	fromPrior func(rng.Stream, []float64) // nil unless that is a mixture

	members []member
	logs    []float64 // per member
	table   []float64 // per member and value, when summing
}

type member struct {
	was   float64 // before this draw
	width float64 // of a slice's first bracket
	// What a sum runs over.
	first, stride, last float64
	// The slice in hand.
	at, level float64
	ends      [2]float64
	tries     [2]int
	done      bool
}

// NewSweep returns a sweep over every coordinate but some, which ascend and are whole statements.
// Whole numbers must stand as themselves on the height's scale.
func NewSweep(height *model.Height, random rng.Stream, but []int) *Sweep {
	s := &Sweep{}
	for _, b := range height.Blocks() {
		if _, left := slices.BinarySearch(but, b.Coords[0]); !left {
			members := slices.Repeat([]member{{width: 1}}, len(b.Coords))
			s.blocks = append(s.blocks, &block{Block: b, point: height.Point, random: random, fromPrior: b.MixedPrior(), members: members, logs: make([]float64, len(members))})
		}
	}
	return s
}

// Draw draws each unknown anew, and reports whether any has changed.
func (s *Sweep) Draw() (moved bool) {
	for _, b := range s.blocks {
		b.Prepare()
		for k, j := range b.Coords {
			b.members[k].was = b.point[j]
		}
		if b.Whole {
			b.drawWhole()
		} else {
			b.slice()
		}
		if b.fromPrior != nil {
			b.redraw()
		}
		for k, j := range b.Coords {
			moved = moved || b.point[j] != b.members[k].was
		}
	}
	return moved
}

// Learn is a Draw that also brings each bracket towards a few times the usual jump.
func (s *Sweep) Learn() {
	s.Draw()
	s.learnt++
	rate := max(0.05, 1/math.Sqrt(float64(1+s.learnt)))
	for _, b := range s.blocks {
		for k, j := range b.Coords {
			m := &b.members[k]
			m.width += float64(rate * (float64(4*math.Abs(b.point[j]-m.was)) - m.width))
			if b.Whole {
				m.width = max(m.width, 2)
			}
		}
	}
}
