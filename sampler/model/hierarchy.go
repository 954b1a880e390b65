package model

import (
	"math"
	"math/bits"

	"github.com/wander/wander/sampler/formula"
)

// A pull is what the data says of one member of a hierarchy, as a normal curve:
// its precision, and its mean times that.
type pull struct{ precision, towards float64 }

// Hierarchical reports whether a height on an open scale has members that [Height.Anchored] moves.
func (h *Height) Hierarchical() bool { return h.hierarchical }

// Anchored returns a second open scale for a hierarchy, from points in the bulk
// of a height on any open scale.
//
// Measured from zero, members squeeze into a funnel as their sd shrinks. Measured
// from their parents, they squeeze into one as it grows, because the data holds
// them still. This scale measures each from where its parents and its data
// together put it, in units of the doubt that remains, and has neither funnel.
func (h *Height) Anchored(points [][]float64) Scale {
	scale := h.scale
	scale.pulls = make([]pull, len(h.Point))
	slopes, share := make([]float64, len(h.Point)), 1/float64(len(points))
	for _, point := range points {
		for _, s := range h.stretches {
			if s.sd == nil {
				continue
			}
			curvatures := h.curvatures(s, point, slopes)
			means, sds, offsets, narrows := h.read(s.mean), h.read(s.sd), h.read(s.offset), h.read(s.narrow)
			for k, member := range s.members {
				j, mean, sd, narrow := s.first+k, means.at(member), sds.at(member), narrows.at(member)
				// Take away the prior's own part, which is that of a standard normal in t.
				t := offsets.at(member) + float64(narrow*point[j])
				precision := (curvatures[k]/(narrow*narrow) - 1) / (sd * sd)
				slope := (slopes[j]/narrow + t) / sd
				if precision > 0 && !math.IsInf(precision, 0) {
					scale.pulls[j].precision += float64(share * precision)
					scale.pulls[j].towards += float64(share * (slope + float64(precision*(mean+float64(sd*t)))))
				}
			}
		}
	}
	return scale
}

// curvatures returns how sharply the log height bends down along each coordinate
// of a stretch. It leaves the height at the point, and the gradient there in slopes.
//
// All members move at once, with signs from the rows of a Hadamard matrix, so that
// the effects of neighbours on each other cancel.
func (h *Height) curvatures(s *stretch, point, slopes []float64) []float64 {
	const step, mostPatterns = 1e-4, 16
	patterns := min(mostPatterns, 1<<bits.Len(uint(len(s.members)-1)))
	sign := func(k, pattern int) float64 { return float64(1 - bits.OnesCount(uint(k&pattern))%2*2) }
	curvatures := make([]float64, len(s.members))
	for pattern := range 2 * patterns {
		side := float64(1 - pattern/patterns*2)
		copy(h.Point, point)
		for k := range s.members {
			h.Point[s.first+k] += float64(side * sign(k, pattern%patterns) * step)
		}
		h.Gradient(slopes)
		for k := range s.members {
			curvatures[k] -= side * sign(k, pattern%patterns) * slopes[s.first+k] / (2 * step * float64(patterns))
		}
	}
	copy(h.Point, point)
	h.Gradient(slopes)
	return curvatures
}

// anchor adapts a stretch to the scale, if its unknowns are members of a hierarchy.
func (h *Height) anchor(l *lowering, f *factor, s *stretch) {
	if f.family.Low != "" && f.family.High != "" {
		return
	}
	p, pulls := l.program, h.scale.pulls
	mean, sd := s.shift, s.width
	if mean.Known() != nil && sd.Known() != nil {
		if mean, sd = l.parents(f.statement); sd == nil || f.family.Name != "normal" {
			return
		}
		mean, sd = p.Apply("+", mean, p.Apply("*", sd, s.shift)), p.Apply("*", sd, s.width)
	}
	h.hierarchical = true
	if f.family.Name != "normal" {
		if pulls != nil { // with no formula for these, try the other extreme
			if s.width = formula.Constant(1); f.family.Low == "" && f.family.High == "" {
				s.shift = formula.Constant(0)
			}
		}
		return
	}
	s.mean, s.sd = mean, sd
	p.Read(mean)
	p.Read(sd)
	if pulls == nil {
		return
	}
	precision, towards := make([]float64, f.size()), make([]float64, f.size())
	for k, member := range s.members {
		precision[member], towards[member] = pulls[s.first+k].precision, pulls[s.first+k].towards
	}
	names := map[string]*formula.Operand{"mean": mean, "sd": sd, "precision": formula.Constant(precision...), "towards": formula.Constant(towards...)}
	s.narrow = p.Expand("1 / sqrt(1 + sd^2 * precision)", names)
	names["narrow"] = s.narrow
	s.offset = p.Expand("sd * (towards - mean * precision) * narrow^2", names)
}

// parents recognises a group z that the author has already made relative, by
// writing mean + sd*z[column] or sd*z[column]. It returns nil for any other.
func (l *lowering) parents(z *statement) (mean, sd *formula.Operand) {
	// Only an unknown whose prior names nothing is sure not to depend on z.
	parent := func(n *formula.Node, positive bool) *formula.Operand {
		s := l.declared[n.Name]
		if n.Kind != formula.Name || s == nil || !s.isUnknown() || s.group != nil || s.family.Whole ||
			len(names(s.right)) > 0 || positive && s.family.Low == "" {
			return nil
		}
		x, _ := l.declaration(s, n.At, view{}) // its own line reports a fault
		return x.Operand
	}
	spread := func(n *formula.Node) *formula.Operand {
		for i, arg := range n.Args {
			if arg.Kind == formula.Index {
				arg = arg.Args[0]
			}
			if n.Is("*") && arg.Kind == formula.Name && arg.Name == z.name {
				return parent(n.Args[1-i], true)
			}
		}
		return nil
	}
	if z.group == nil {
		return nil, nil
	}
	for _, s := range l.statements {
		for n := range s.right.All() {
			if sd := spread(n); sd != nil {
				return formula.Constant(0), sd
			}
			for i, arg := range n.Args {
				if sd := spread(arg); sd != nil && n.Is("+") {
					if mean := parent(n.Args[1-i], false); mean != nil {
						return mean, sd
					}
				}
			}
		}
	}
	return nil, nil
}
