package model

import (
	"math"
	"math/bits"

	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// A pull is what the data says of one member of a hierarchy, as a normal curve:
// its precision, and its mean times that. Firmness is how tightly the prior holds
// the member, where a normal prior has 1: a heavy tail lets an outlier go.
type pull struct{ precision, towards, firmness float64 }

// Anchored returns another open scale for a hierarchy, from points in the bulk of
// a height on any open scale.
//
// Measured from zero, members squeeze into a funnel as their sd shrinks. Measured
// from their parents, they squeeze into one as it grows, because the data holds
// them still. This scale measures each from where its parents and its data
// together put it, in units of the doubt that remains, and has neither funnel.
func (h *Height) Anchored(points [][]float64) Scale {
	scale := h.scale
	scale.pulls = make([]pull, len(h.Point))
	for _, s := range h.stretches {
		if s.lineage != nil {
			h.newGauge(s).measure(points, scale.pulls[s.first:])
		}
	}
	return scale
}

// A gauge reads the forces on the members of one stretch.
type gauge struct {
	*Height
	*stretch
	code   []func()
	slopes []float64 // of the whole height
	// By u: the slopes of t, of the prior in t, and of the flare's Jacobian.
	tSlope, priorSlope, jacobianSlope perMember
	t, origin, unit, middle, spread   perMember
}

func (h *Height) newGauge(s *stretch) *gauge {
	g, n := &gauge{Height: h, stretch: s, slopes: make([]float64, len(h.Point))}, s.lineage
	keep := func(run func(), values []float64) perMember {
		g.code = append(g.code, run)
		return values
	}
	value := func(o *formula.Operand) perMember { return keep(h.total.Aside(o)) }
	slope := func(o *formula.Operand) perMember { return value(h.total.Slope(o, s.u)) }
	g.tSlope, g.jacobianSlope = slope(s.t), slope(s.flareSlope)
	g.priorSlope = slope(h.total.Apply("+", s.factor.formula(s.factor.family.LogHeight), s.linkSlope))
	g.t, g.origin, g.unit, g.middle, g.spread = value(s.t), value(n.origin), value(n.unit), value(n.centre), value(n.spread)
	return g
}

// read takes the gradient at Point.
func (g *gauge) read() {
	g.Gradient(g.slopes)
	for _, run := range g.code {
		run()
	}
}

// data returns the kth free member as the data sees it, and the slope that the data gives it there.
func (g *gauge) data(k int) (at, slope float64) {
	member := g.members[k]
	rest := g.slopes[g.first+k] - g.priorSlope.at(member) - g.jacobianSlope.at(member)
	return g.origin.at(member) + float64(g.unit.at(member)*g.t.at(member)), rest / g.tSlope.at(member) / g.unit.at(member)
}

// measure averages the pulls over some points. It leaves out a point where they are not finite.
func (g *gauge) measure(points [][]float64, pulls []pull) {
	type tally struct{ points, precision, at, slope, held, strayed float64 }
	tallies := make([]tally, len(g.members))
	for _, point := range points {
		for k, precision := range g.precisions(point) {
			member, sum := g.members[k], &tallies[k]
			at, slope := g.data(k)
			stray := g.t.at(member) - g.middle.at(member)
			held, strayed := -stray*g.priorSlope.at(member)/g.tSlope.at(member), stray/g.spread.at(member)
			if portable.Finite(precision + at + slope + held + strayed) {
				*sum = tally{sum.points + 1, sum.precision + precision, sum.at + at, sum.slope + slope, sum.held + held, sum.strayed + float64(strayed*strayed)}
			}
		}
	}
	for k, sum := range tallies {
		const least, most = 1e-3, 2
		// One sd's worth of a normal prior steadies the ratio.
		pulls[k].firmness = max(least, min(most, (sum.held+1)/(sum.strayed+1)))
		if precision := sum.precision / sum.points; precision > 0 && !math.IsInf(precision, 0) {
			pulls[k].precision, pulls[k].towards = precision, (sum.slope+float64(precision*sum.at))/sum.points
		}
	}
}

// precisions returns how sharply the data's slope falls along each member, and
// leaves the gauge read at the point.
//
// All members move at once, with signs from the rows of a Hadamard matrix, so that
// the effects of neighbours on each other cancel.
func (g *gauge) precisions(point []float64) []float64 {
	const step, mostPatterns = 1e-4, 16
	n := len(g.members)
	patterns := min(mostPatterns, 1<<bits.Len(uint(n-1)))
	falls := make([]float64, n)
	for pattern := range 2 * patterns {
		sign := func(k int) float64 { return float64(1 - (bits.OnesCount(uint(k&(pattern/2)))+pattern)%2*2) }
		copy(g.Point, point)
		for k := range n {
			g.Point[g.first+k] += float64(sign(k) * step)
		}
		g.read()
		for k := range n {
			_, slope := g.data(k)
			falls[k] -= float64(sign(k) * slope)
		}
	}
	copy(g.Point, point)
	g.read()
	for k, member := range g.members {
		falls[k] /= 2 * step * float64(patterns) * g.tSlope.at(member) * g.unit.at(member)
	}
	return falls
}
