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
	frozen bool   // it is that of [Model.Frozen]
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
// shift + width*link(t), where t is centre + narrow*(offset + flare(u)).
type stretch struct {
	factor  *factor
	input   *formula.Operand // the coordinates
	first   int              // coordinate
	members []int            // that are free
	whole   bool
	// low and high bound the unknowns.
	low, high *formula.Operand

	link, flare                          link
	shift, width, centre, narrow, offset *formula.Operand
	// ready is how many steps of the height it takes to compute those five.
	ready int

	// These have an element per member: the log slopes of the flare, and of the link.
	u, t, flareSlope, linkSlope *formula.Operand
	// lineage is nil unless the unknowns are members of a hierarchy.
	lineage *lineage
}

// A link maps the whole line to a range, by formulas of t.
type link struct {
	value, logSlope string
	frozenSlope     string // logSlope as a frozen scale writes it
	inverse         func(float64) float64
}

var (
	unbounded = link{"t", "0", "members", func(x float64) float64 { return x }}
	above     = link{"exp(t)", "t", "t", portable.Log}
	below     = link{"-exp(t)", "t", "t", func(x float64) float64 { return portable.Log(-x) }}
	between   = link{"inv_logit(t)", "log_inv_logit(t) + log_inv_logit(-t)", "2 * log_inv_logit(t) - t", portable.Logit}
)

// fit chooses the map.
func (s *stretch) fit(m *Model, scale Scale) {
	f := s.factor
	p, family, zero, one := f.program, f.family, formula.Constant(0), formula.Constant(1)
	s.whole, s.low, s.high = family.Whole, f.formulaOr(family.Low, math.Inf(-1)), f.formulaOr(family.High, math.Inf(1))
	s.link, s.flare, s.shift, s.width, s.centre, s.narrow, s.offset = unbounded, unbounded, zero, one, zero, one, zero
	if !scale.open || s.whole && !scale.floors {
		return
	}
	top := s.high
	if s.whole {
		top = p.Apply("+", top, one)
	}
	switch s.width = f.formulaOr(family.Spread, 1); {
	case family.Low != "" && family.High != "":
		s.link, s.shift, s.width = between, s.low, p.Apply("-", top, s.low)
	case family.Low != "":
		s.link, s.shift = above, s.low
	case family.High != "":
		s.link, s.shift = below, top
	default:
		if s.shift = f.formulaOr(family.Centre, 0); m.heavyTailed(f.statement) {
			s.flare = flared
		}
	}
}

// formulaOr lowers one of the distribution's formulas that may be empty.
func (f *factor) formulaOr(src string, otherwise float64) *formula.Operand {
	if src == "" {
		return formula.Constant(otherwise)
	}
	return f.formula(src)
}

// apply returns the unknowns at u, and the log of their slope there.
func (s *stretch) apply(p *formula.Program, u *formula.Operand, scale Scale) (x, slope *formula.Operand) {
	for _, o := range []*formula.Operand{s.low, s.high, s.shift, s.width, s.centre, s.narrow, s.offset} {
		p.Read(o) // for Range and Locate
	}
	s.ready = p.Steps()
	at := func(src string, t *formula.Operand) *formula.Operand {
		return p.Expand(src, map[string]*formula.Operand{"t": t})
	}
	s.u, s.t = u, p.Apply("+", s.centre, p.Apply("*", s.narrow, p.Apply("+", s.offset, at(s.flare.value, u))))
	s.flareSlope, s.linkSlope = at(s.flare.logSlope, u), at(s.link.logSlope, s.t)
	if x = p.Apply("+", s.shift, p.Apply("*", s.width, at(s.link.value, s.t))); s.whole && scale.floors {
		x = p.Apply("floor", x)
	}
	src := "members + log(width) + link + log(narrow) + flare"
	if scale.frozen && scale.open {
		src = "log(abs(width)) + (" + s.link.frozenSlope + ")"
	}
	return x, p.Expand(src, map[string]*formula.Operand{
		"t": s.t, "width": s.width, "link": s.linkSlope, "narrow": s.narrow, "flare": s.flareSlope,
		"members": formula.Constant(make([]float64, u.Len)...), // so that each part counts once for each
	})
}

// Locate moves Point to where the free unknowns have the given values. On an open
// scale, a coordinate is not finite if its value is on or outside its bounds.
func (h *Height) Locate(own []float64) {
	done := 0
	for _, s := range h.stretches {
		h.total.RunSteps(done, s.ready)
		done = s.ready
		shift, width, centre, narrow, offset := h.read(s.shift), h.read(s.width), h.read(s.centre), h.read(s.narrow), h.read(s.offset)
		for k, member := range s.members {
			x := own[s.first+k]
			if s.whole && h.scale.floors && (x == math.Floor(x) || h.scale.frozen) {
				x = math.Floor(x) + 0.5 // the middle of its cell
			}
			t := s.link.inverse((x - shift.at(member)) / width.at(member))
			h.Point[s.first+k] = s.flare.inverse((t-centre.at(member))/narrow.at(member) - offset.at(member))
		}
	}
}

// Range returns the bounds of the jth free unknown, as of the last Log. They are
// infinite where it has none.
func (h *Height) Range(j int) (low, high float64) { return *h.ranges[j][0], *h.ranges[j][1] }

// perMember is the memory of an operand with one element, or one per member.
type perMember []float64

func (values perMember) at(member int) float64 { return *values.place(member) }

func (values perMember) place(member int) *float64 { return &values[member%len(values)] }

// read returns the memory of an operand that the height computes.
func (h *Height) read(o *formula.Operand) perMember { return h.total.Read(o) }
