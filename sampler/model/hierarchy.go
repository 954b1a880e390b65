package model

import (
	"math"

	"github.com/wander/wander/sampler/formula"
)

// A pull is what the data says of one member of a hierarchy, as a normal curve:
// its precision, and its mean times that.
type pull struct{ precision, towards float64 }

// Hierarchical reports whether a height on an open scale has members that [Height.Anchored] moves.
func (h *Height) Hierarchical() bool { return h.hierarchical }

// Anchored returns a second open scale for a hierarchy, from points in the bulk
// of a height on the [Open] scale.
//
// Measured from zero, members squeeze into a funnel as their sd shrinks. Measured
// from their parents, they squeeze into one as it grows, because the data holds
// them still. This scale measures each from where its parents and its data
// together put it, in units of the doubt that remains, and has neither funnel.
func (h *Height) Anchored(points [][]float64) Scale {
	const step = 0.01
	pulls, share := make([]pull, len(h.Point)), 1/float64(len(points))
	for _, point := range points {
		for _, s := range h.stretches {
			if s.sd == nil {
				continue
			}
			for k, member := range s.members {
				j, here := s.first+k, h.At(point)
				u, mean, sd := point[j], h.read(s.mean, member), h.read(s.sd, member)
				h.Point[j] = u + step
				ahead := h.Log()
				h.Point[j] = u - step
				behind := h.Log()
				// Take away the prior's own part, which is that of a standard normal.
				precision := ((here-ahead+(here-behind))/(step*step) - 1) / (sd * sd)
				slope := ((ahead-behind)/(2*step) + u) / sd
				if precision > 0 && !math.IsInf(precision, 0) {
					pulls[j].precision += float64(share * precision)
					pulls[j].towards += float64(share * (slope + float64(precision*(mean+float64(sd*u)))))
				}
			}
		}
	}
	return Scale{open: true, pulls: pulls}
}

// anchor adapts a stretch to the scale, if its unknowns are members of a hierarchy.
func (h *Height) anchor(l *lowering, f *factor, s stretch, scale Scale) stretch {
	p, one := l.program, formula.Constant(1)
	mean, sd := s.shift, s.width
	if mean.Known() != nil && sd.Known() != nil {
		if mean, sd = l.parents(f.statement); sd == nil || f.family.Name != "normal" {
			return s
		}
		mean, sd = p.Apply("+", mean, p.Apply("*", sd, s.shift)), p.Apply("*", sd, s.width)
	}
	h.hierarchical = true
	switch {
	case f.family.Name != "normal" && scale.pulls != nil: // with no formula for these, try the other extreme
		s.shift, s.width = formula.Constant(0), one
	case f.family.Name != "normal":
	case scale.pulls == nil:
		s.mean, s.sd = mean, sd
		p.Read(mean)
		p.Read(sd)
	default:
		precision, towards := make([]float64, f.size()), make([]float64, f.size())
		for k, member := range s.members {
			precision[member], towards[member] = scale.pulls[s.first+k].precision, scale.pulls[s.first+k].towards
		}
		data := formula.Constant(precision...)
		firmness := p.Apply("+", one, p.Apply("*", p.Apply("*", sd, sd), data))
		tug := p.Apply("*", sd, p.Apply("-", formula.Constant(towards...), p.Apply("*", mean, data)))
		s.shift = p.Apply("+", s.shift, p.Apply("*", s.width, p.Apply("/", tug, firmness)))
		s.width = p.Apply("/", s.width, p.Apply("sqrt", firmness))
	}
	return s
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
