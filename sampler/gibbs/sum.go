package gibbs

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// mostSummed is how many values one sum runs over.
const mostSummed = 128

// drawWhole draws whole numbers. One sum covers a short range. A longer one takes
// two: over every so-manyth value, which reaches any pocket, then over the
// neighbours. Beyond that, and with no bound, it is slice sampled.
func (b *block) drawWhole() {
	widest := 1.0
	for k := range b.members {
		m := &b.members[k]
		m.first, m.last = b.Range(k)
		m.stride, widest = 1, max(widest, m.last-m.first+1)
	}
	switch {
	case widest <= mostSummed:
		b.sum(int(widest))
	case widest <= mostSummed*mostSummed/2:
		stride := math.Ceil(widest / mostSummed)
		for k := range b.members {
			m := &b.members[k]
			m.first, m.stride = m.first+math.Mod(m.was-m.first, stride), stride
		}
		b.sum(mostSummed)
		for k, j := range b.Coords {
			// A window at a random offset is as likely to be chosen from any value in it.
			m := &b.members[k]
			m.first, m.stride = b.point[j]-math.Floor(2*stride*b.random.Uniform()), 1
		}
		b.sum(2 * int(stride))
	default:
		b.slice()
	}
}

// sum draws each member from n evenly spaced values, in proportion to their heights.
func (b *block) sum(n int) {
	size := len(b.members)
	b.table = slices.Grow(b.table[:0], n*size)[:n*size]
	for k, j := range b.Coords {
		b.members[k].at = b.point[j]
	}
	for i := range n {
		for k, j := range b.Coords {
			b.point[j] = min(b.members[k].value(i), b.members[k].last)
		}
		b.Log(b.logs)
		for k, log := range b.logs {
			if b.members[k].value(i) > b.members[k].last {
				log = math.Inf(-1)
			}
			b.table[k*n+i] = log
		}
	}
	for k, j := range b.Coords {
		b.point[j] = b.members[k].at
		if heights := b.table[k*n:][:n]; !math.IsInf(portable.Relative(heights), -1) {
			b.point[j] = b.members[k].value(rng.Pick(b.random, heights))
		}
	}
}

func (m *member) value(i int) float64 { return m.first + float64(float64(i)*m.stride) }
