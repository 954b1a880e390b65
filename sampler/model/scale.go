package model

import (
	"math"

	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// A Scale says how the coordinates of a point stand for the unknowns.
//
// On an open scale every point is within the continuous unknowns' bounds, and the
// height includes the Jacobian.
type Scale struct {
	open   bool
	floors bool   // a whole number is the floor of a continuous one
	pulls  []pull // per coordinate, on an anchored scale
}

var (
	// Own is the unknowns as the author wrote them.
	Own = Scale{}
	// Open is the open scale on which each prior lies roughly within 1 of zero. It
	// measures a member of a hierarchy from its parents; see [Height.Anchored]. A
	// whole number is the floor of a continuous one.
	Open = Scale{open: true, floors: true}
	// Mixed is Open, except that whole numbers stand as themselves.
	Mixed = Scale{open: true}
)

// A stretch maps coordinates u to the unknowns of one statement, as
// shift + width*link(offset + narrow*u).
type stretch struct {
	input   *formula.Operand // the coordinates
	first   int              // coordinate
	members []int            // that are free
	whole   bool
	// low and high bound the unknowns.
	low, high *formula.Operand

	link                         link
	shift, width, offset, narrow *formula.Operand
	// ready is how many steps of the height it takes to compute those four.
	ready int
	// For normal members of a hierarchy, the data sees mean + sd*link. Else both are nil.
	mean, sd *formula.Operand
}

// A link maps the whole line to a range, by formulas of t.
type link struct {
	value, logSlope string
	inverse         func(float64) float64
}

var (
	unbounded = link{"t", "0", func(x float64) float64 { return x }}
	above     = link{"exp(t)", "t", portable.Log}
	below     = link{"-exp(t)", "t", func(x float64) float64 { return portable.Log(-x) }}
	between   = link{"inv_logit(t)", "log_inv_logit(t) + log_inv_logit(-t)", portable.Logit}
)

// fit chooses the map for a factor's unknowns.
func (s *stretch) fit(m *Model, f *factor, scale Scale) {
	part := func(src string, otherwise float64) *formula.Operand {
		if src == "" {
			return formula.Constant(otherwise)
		}
		return f.formula(src)
	}
	p, family, zero, one := f.program, f.family, formula.Constant(0), formula.Constant(1)
	s.whole, s.low, s.high = family.Whole, part(family.Low, math.Inf(-1)), part(family.High, math.Inf(1))
	s.link, s.shift, s.width, s.offset, s.narrow = unbounded, zero, one, zero, one
	if !scale.stretches(s) {
		return
	}
	top := s.high
	if s.whole {
		top = p.Apply("+", top, one)
	}
	switch s.width = part(family.Spread, 1); {
	case family.Low != "" && family.High != "":
		s.link, s.shift, s.width = between, s.low, p.Apply("-", top, s.low)
	case family.Low != "":
		s.link, s.shift = above, s.low
	case family.High != "":
		s.link, s.shift = below, top
	default:
		if s.shift = part(family.Centre, 0); m.heavyTailed(f.statement) {
			s.link = flared
		}
	}
}

func (scale Scale) stretches(s *stretch) bool { return scale.open && (scale.floors || !s.whole) }

// apply returns the unknowns at u, and the log of their slope there.
func (s *stretch) apply(p *formula.Program, u *formula.Operand, scale Scale) (x, slope *formula.Operand) {
	for _, o := range []*formula.Operand{s.low, s.high, s.shift, s.width, s.offset, s.narrow} {
		p.Read(o) // for Range and Locate
	}
	s.ready = p.Steps()
	names := map[string]*formula.Operand{
		"shift": s.shift, "width": s.width, "narrow": s.narrow, "t": p.Apply("+", s.offset, p.Apply("*", s.narrow, u)),
		"members": formula.Constant(make([]float64, u.Len)...), // so that the slope counts once for each
	}
	x = p.Expand("shift + width * "+s.link.value, names)
	if s.whole && scale.floors {
		x = p.Apply("floor", x)
	}
	return x, p.Expand("log(width) + log(narrow) + "+s.link.logSlope+" + members", names)
}

// Locate moves Point to where the free unknowns have the given values. On an open
// scale, a coordinate is not finite if its value is on or outside its bounds.
func (h *Height) Locate(own []float64) {
	done := 0
	for _, s := range h.stretches {
		h.total.RunSteps(done, s.ready)
		done = s.ready
		shift, width, offset, narrow := h.read(s.shift), h.read(s.width), h.read(s.offset), h.read(s.narrow)
		for k, member := range s.members {
			x := own[s.first+k]
			if s.whole && h.scale.floors && x == math.Floor(x) {
				x += 0.5 // the middle of its cell
			}
			t := s.link.inverse((x - shift.at(member)) / width.at(member))
			h.Point[s.first+k] = (t - offset.at(member)) / narrow.at(member)
		}
	}
}

// Range returns the bounds of the jth free unknown, as of the last Log. They are
// infinite where it has none.
func (h *Height) Range(j int) (low, high float64) { return *h.ranges[j][0], *h.ranges[j][1] }

// Bounds returns the Range of the first free unknown.
func (h *Height) Bounds() (low, high float64) { return h.Range(0) }

// perMember is the memory of an operand with one element, or one per member.
type perMember []float64

func (values perMember) at(member int) float64 { return *values.place(member) }

func (values perMember) place(member int) *float64 { return &values[member%len(values)] }

// read returns the memory of an operand that the height computes.
func (h *Height) read(o *formula.Operand) perMember { return h.total.Read(o) }
