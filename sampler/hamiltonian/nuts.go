package hamiltonian

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/walk"
)

// NUTS returns tuned walkers of the No-U-Turn sampler, from the given points.
func NUTS(ctx context.Context, r *walk.Run, points [][]float64) (*walk.Team, error) {
	return warmUp(ctx, r, points, (*kernel).nuts)
}

// A tree is the room in which NUTS doubles a path.
type tree struct {
	ends  [2]state // backwards and forwards
	spans []span   // the path, its new half, and one for each depth below that
	// Of the new half: the energy that the path set out with, and the weight of its points so far.
	energy, weight float64
}

// A span is a stretch of a path: the momenta at its ends, and the sum of all of them.
type span struct{ first, last, sum []float64 }

func (k *kernel) span(i int) *span {
	if d := len(k.smooth); k.spans == nil {
		k.ends = [2]state{newState(d), newState(d)}
		k.spans = make([]span, mostDepth+2)
		for i := range k.spans {
			s := newState(d)
			k.spans[i] = span{s.x, s.force, s.momentum}
		}
	}
	return &k.spans[i]
}

func (s *span) set(momentum []float64) {
	copy(s.first, momentum)
	copy(s.last, momentum)
	copy(s.sum, momentum)
}

// join adds the next span to s, which spoils next, and reports whether the two
// make a U-turn. As in Stan, each is also tried with the nearest point of the other.
func (s *span) join(next *span) (turns bool) {
	var a, b, c, d, e, f float64
	n := len(s.sum)
	first, last, nextFirst, nextLast, nextSum := s.first[:n], s.last[:n], next.first[:n], next.last[:n], next.sum[:n]
	for i, sum := range s.sum {
		both, early, late := sum+nextSum[i], sum+nextFirst[i], last[i]+nextSum[i]
		a, b = a+float64(both*first[i]), b+float64(both*nextLast[i])
		c, d = c+float64(early*first[i]), d+float64(early*nextFirst[i])
		e, f = e+float64(late*last[i]), f+float64(late*nextLast[i])
		s.sum[i] = both
	}
	s.last, next.last = next.last, s.last
	return !(min(a, b, c, d, e, f) > 0)
}

// nuts takes one step: it doubles a path, forwards or backwards, until it turns
// back on itself, and picks a point by weight, favouring each newer half
// (Betancourt 2017).
func (k *kernel) nuts(report *walk.Step) (stats draws.Stats) {
	path, half := k.span(mostDepth+1), k.span(mostDepth)
	path.set(k.here.momentum)
	k.ends[0].set(&k.here)
	k.ends[1].set(&k.here)
	k.energy = k.here.energy
	if report != nil {
		report.Path = [][]float64{report.From}
	}
	for depth, weight, side := 0, 1.0, 1; depth < k.depth; depth++ {
		if k.random.Uniform() < 0.5 {
			side, path.first, path.last = 1-side, path.last, path.first
		}
		k.weight = 0
		if o := k.grow(half, depth, side, report); o != sound {
			if o == diverged {
				stats |= draws.Diverged
			}
			break
		}
		if k.random.Uniform()*weight < k.weight {
			k.accept()
			stats |= draws.Moved
		}
		if weight += k.weight; path.join(half) {
			break
		}
	}
	if report != nil {
		report.Proposal, report.Ratio, report.U = slices.Clone(k.own), math.NaN(), math.NaN()
	}
	return stats
}

// grow takes 2^depth leapfrogs from one end of the path, and describes them in s.
// A U-turn among them blocks the path.
func (k *kernel) grow(s *span, depth, side int, report *walk.Step) outcome {
	if depth == 0 {
		end := &k.ends[side]
		weight, o := k.leapfrog(end, float64(2*side-1)*k.stepSize, k.energy)
		k.trace(report, side == 1)
		if k.weight += weight; o == sound && k.random.Uniform()*k.weight <= weight {
			k.choose(end)
		}
		s.set(end.momentum)
		return o
	}
	rest := k.span(depth - 1)
	o := k.grow(s, depth-1, side, report)
	if o == sound {
		o = k.grow(rest, depth-1, side, report)
	}
	if o == sound && s.join(rest) {
		return blocked
	}
	return o
}
