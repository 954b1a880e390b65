package model

import (
	"math"

	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// A Scale says how the coordinates of a point stand for the unknowns.
//
// On an open scale every point is within the unknowns' bounds, and the height
// includes the Jacobian. A whole number is the floor of a continuous one.
type Scale struct {
	open  bool
	pulls []pull // per coordinate, on an anchored scale
}

var (
	// Own is the unknowns as the author wrote them.
	Own = Scale{}
	// Open is the open scale on which each prior lies roughly within 1 of zero. It
	// measures a member of a hierarchy from its parents; see [Height.Anchored].
	Open = Scale{open: true}
)

// A stretch maps coordinates u to the unknowns of one statement, as
// shift + width*link(u).
type stretch struct {
	link         string // "", "exp" or "inv_logit"
	shift, width *formula.Operand
	whole        bool
	first        int   // coordinate
	members      []int // that are free
	// For normal members of a hierarchy, the data sees mean + sd*u. Else both are nil.
	mean, sd *formula.Operand
}

func (h *Height) stretchFor(l *lowering, f *factor, scale Scale, first int, members []int) stretch {
	p, family := l.program, f.family
	zero, one := formula.Constant(0), formula.Constant(1)
	s := stretch{shift: zero, width: one, whole: family.Whole, first: first, members: members}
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
	return h.anchor(l, f, s, scale)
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
		for j, member := range s.members {
			x := own[s.first+j]
			if s.whole {
				x = math.Floor(x) + 0.5
			}
			u := (x - h.read(s.shift, member)) / h.read(s.width, member)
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
		low, high = h.read(s.shift, s.members[0]), math.Inf(1)
		if s.link == "inv_logit" {
			high = low + h.read(s.width, s.members[0])
		}
		if s.whole {
			high--
		}
		return low, high
	}
	return math.Inf(-1), math.Inf(1)
}

// read returns a member's element of an operand that the height computes.
func (h *Height) read(o *formula.Operand, member int) float64 { return h.total.Read(o)[member%o.Len] }
