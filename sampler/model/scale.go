package model

import (
	"math"

	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// A Scale says how the coordinates of a point stand for the unknowns.
//
// On the open scales every point is within the unknowns' bounds, a prior lies
// roughly within 1 of zero, and the height includes the Jacobian. A whole number
// is the floor of a continuous one. They differ only for a hierarchical model.
type Scale int

const (
	// Own is the unknowns as the author wrote them.
	Own Scale = iota
	// Relative is the open scale that measures a member of a hierarchy from its
	// parents. It suits members about which the data says little.
	Relative
	// Absolute is the open scale that measures a member from zero, and suits
	// members that the data pins down.
	Absolute
)

// Hierarchical reports whether the two open scales differ. The height must be on one.
func (h *Height) Hierarchical() bool { return h.choices > 0 }

// A stretch maps coordinates u to the unknowns of one statement, as
// shift + width*link(u).
type stretch struct {
	link         string // "", "exp" or "inv_logit"
	shift, width *formula.Operand
	whole        bool
	first        int   // coordinate
	members      []int // that are free
}

func (h *Height) stretchFor(l *lowering, f *factor, scale Scale) stretch {
	p, family := l.program, f.family
	zero, one := formula.Constant(0), formula.Constant(1)
	s := stretch{shift: zero, width: one, whole: family.Whole}
	if family.High != "" {
		s.link, s.shift = "inv_logit", f.formula(family.Low)
		if s.width = p.Apply("-", f.formula(family.High), s.shift); s.whole {
			s.width = p.Apply("+", s.width, one)
		}
		return s
	}
	if family.Spread != "" {
		s.width = f.formula(family.Spread)
	}
	if family.Low != "" {
		s.link, s.shift = "exp", f.formula(family.Low)
	} else if family.Centre != "" {
		s.shift = f.formula(family.Centre)
	}
	if s.shift.Known() == nil || s.width.Known() == nil {
		if h.choices++; scale == Absolute {
			s.shift, s.width = zero, one
		}
	} else if mean, sd := l.parents(f.statement); s.link == "" && sd != nil {
		if h.choices++; scale == Absolute {
			s.shift, s.width = p.Apply("/", p.Apply("neg", mean), sd), p.Apply("/", one, sd)
		}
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

// apply returns the unknowns at u, and the log of their slope there.
func (s stretch) apply(p *formula.Program, u *formula.Operand) (x, slope *formula.Operand) {
	p.Read(s.shift) // Locate needs both
	p.Read(s.width)
	x, slope = u, p.Apply("log", p.Apply("abs", s.width))
	switch s.link {
	case "exp":
		x, slope = p.Apply("exp", u), p.Apply("+", slope, u)
	case "inv_logit":
		both := p.Apply("-", p.Apply("*", formula.Constant(2), p.Apply("log_inv_logit", u)), u)
		x, slope = p.Apply("inv_logit", u), p.Apply("+", slope, both)
	default:
		slope = p.Apply("+", slope, formula.Constant(make([]float64, u.Len)...)) // once per member
	}
	x = p.Apply("+", s.shift, p.Apply("*", s.width, x))
	if s.whole {
		x = p.Apply("floor", x)
	}
	return x, slope
}

// Locate moves Point to where the free unknowns have the given values. A
// coordinate is not finite if its value is on or outside its bounds.
func (h *Height) Locate(own []float64) {
	copy(h.Point, own)
	for k, s := range h.stretches {
		if k > 0 && (s.shift.Known() == nil || s.width.Known() == nil) {
			h.total.Run()
		}
		shift, width := h.total.Read(s.shift), h.total.Read(s.width)
		for j, member := range s.members {
			x := own[s.first+j]
			if s.whole {
				x = math.Floor(x) + 0.5
			}
			u := (x - shift[member%len(shift)]) / width[member%len(width)]
			switch s.link {
			case "exp":
				u = portable.Log(u)
			case "inv_logit":
				u = portable.Logit(u)
			}
			h.Point[s.first+j] = u
		}
	}
}

// Bounds returns the limits of the first free unknown, as of the last Log. The
// height must be on an open scale.
func (h *Height) Bounds() (low, high float64) {
	for _, s := range h.stretches {
		if s.first != 0 || s.link == "" {
			continue
		}
		shift, width := h.total.Read(s.shift), h.total.Read(s.width)
		low, high = shift[s.members[0]%len(shift)], math.Inf(1)
		if s.link == "inv_logit" {
			high = low + width[s.members[0]%len(width)]
		}
		if s.whole {
			high--
		}
		return low, high
	}
	return math.Inf(-1), math.Inf(1)
}
