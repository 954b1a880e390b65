package gibbs

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/metropolis"
)

// slice draws each member by slice sampling (Neal 2003): it picks a level under
// the height, steps a bracket out until both ends are below it, and draws from
// the bracket, shrinking it at each miss. A whole number is the floor of a
// continuous one.
func (b *block) slice() {
	const mostWidths = 16
	// A far wider bracket, now and then, crosses a heavy tail or a gap.
	stretch := 1.0
	if b.random.Uniform() < 0.05 {
		stretch = 50
	}
	b.Log(b.logs)
	for k := range b.members {
		m := &b.members[k]
		if m.at = m.was; b.Whole {
			m.at += b.random.Uniform()
		}
		m.level, m.stride = b.logs[k]+portable.Log(1-b.random.Uniform()), stretch*m.width
		m.ends[0] = m.at - float64(m.stride*b.random.Uniform())
		m.ends[1] = m.ends[0] + m.stride
		m.tries[0] = int(mostWidths * b.random.Uniform())
		m.tries[1], m.done = mostWidths-1-m.tries[0], false
	}
	b.stepOut(0)
	b.stepOut(1)
	b.shrink()
}

func (b *block) try(k int, x float64) {
	if b.Whole {
		x = math.Floor(x)
	}
	b.point[b.Coords[k]] = x
}

func (b *block) stepOut(side int) {
	for open := true; open; {
		for k := range b.members {
			b.try(k, b.members[k].ends[side])
		}
		b.Log(b.logs)
		open = false
		for k := range b.members {
			if m := &b.members[k]; m.tries[side] > 0 && b.logs[k] > m.level {
				m.ends[side] += float64(float64(2*side-1) * m.stride)
				m.tries[side]--
				open = true
			}
		}
	}
}

func (b *block) shrink() {
	const mostTries = 200 // by when a bracket has no numbers left in it
	for try, open := 0, true; open && try < mostTries; try++ {
		for k := range b.members {
			if m := &b.members[k]; !m.done {
				b.try(k, m.ends[0]+float64(b.random.Uniform()*(m.ends[1]-m.ends[0])))
			}
		}
		b.Log(b.logs)
		open = false
		for k, j := range b.Coords {
			m, x := &b.members[k], b.point[j]
			switch {
			case m.done || b.logs[k] > m.level:
				m.done = true
			case x < m.was && b.Whole:
				m.ends[0], open = x+1, true
			case x < m.was:
				m.ends[0], open = x, true
			default:
				m.ends[1], open = x, true
			}
		}
	}
	for k, j := range b.Coords {
		if !b.members[k].done {
			b.point[j] = b.members[k].was
		}
	}
}

// redraw proposes a draw from the prior for each member, under the Metropolis rule.
// That finds a part of a mixture too narrow for any slice to fall on.
func (b *block) redraw() {
	b.table = slices.Grow(b.table[:0], len(b.members))[:len(b.members)]
	b.Log(b.logs)
	for k, j := range b.Coords {
		b.members[k].at, b.members[k].level = b.point[j], b.logs[k]
	}
	b.fromPrior(b.random, b.table)
	b.Log(b.logs)
	for k, j := range b.Coords {
		if !metropolis.Accepts(b.random.Uniform(), b.logs[k]-b.members[k].level+b.table[k]) {
			b.point[j] = b.members[k].at
		}
	}
}
