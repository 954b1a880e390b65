package model

import (
	"cmp"
	"slices"

	"github.com/wander/wander/sampler/formula"
)

// A lineage says how members of a hierarchy hang on their parents, in terms of
// the t of their stretch.
type lineage struct {
	// The data sees origin + unit*t: a member's value, its log or its log odds.
	origin, unit *formula.Operand
	// The prior puts t within about spread of centre.
	centre, spread *formula.Operand
}

// Hierarchical reports whether a height on an open scale has members that [Height.Anchored] moves.
func (h *Height) Hierarchical() bool { return h.hierarchical }

// lineageOf returns nil unless a stretch's unknowns are members of a hierarchy.
func (l *lowering) lineageOf(f *factor, s *stretch) *lineage {
	p := l.program
	n := &lineage{formula.Constant(0), formula.Constant(1), f.formulaOr(f.family.LinkCentre, 0), f.formulaOr(f.family.LinkSpread, 1)}
	switch low, high := f.family.Low != "", f.family.High != ""; {
	case !known(s.low, s.high):
		return nil
	case low != high:
		n.origin = p.Apply("log", s.width)
	case low:
	case !known(s.shift, s.width):
		n.origin, n.unit = s.shift, s.width
	default:
		if mean, sd := l.parents(f.statement); sd != nil {
			n.origin, n.unit = p.Apply("+", mean, p.Apply("times", sd, s.shift)), p.Apply("*", sd, s.width)
		}
	}
	if known(n.origin, n.unit, n.centre, n.spread) {
		return nil
	}
	return n
}

func known(operands ...*formula.Operand) bool {
	return !slices.ContainsFunc(operands, func(o *formula.Operand) bool { return o.Known() == nil })
}

// anchor adapts a stretch to the scale, if its unknowns are members of a hierarchy.
// The prior and the data each pull as a normal curve, and t is measured from their product.
func (h *Height) anchor(l *lowering, f *factor, s *stretch) {
	n := l.lineageOf(f, s)
	if n == nil {
		return
	}
	if h.scale.frozen && f.family.Name == "normal" { // its work counts these
		h.read(n.origin)
		h.read(n.unit)
	}
	if s.lineage, h.hierarchical = n, true; h.scale.pulls == nil {
		return
	}
	firmness, precision, towards := slices.Repeat([]float64{1}, f.size()), make([]float64, f.size()), make([]float64, f.size())
	for k, member := range s.members {
		pull := h.scale.pulls[s.first+k]
		firmness[member], precision[member], towards[member] = pull.firmness, pull.precision, pull.towards
	}
	names := map[string]*formula.Operand{
		"origin": n.origin, "unit": n.unit, "centre": n.centre, "spread": n.spread,
		"firmness": formula.Constant(firmness...), "precision": formula.Constant(precision...), "towards": formula.Constant(towards...),
	}
	s.centre, s.narrow = n.centre, l.program.Expand("inv_sqrt(firmness * (1 / spread^2) + unit^2 * precision)", names)
	tug := l.program.Expand("unit * towards + times(-unit, origin + times(unit, centre)) * precision", names)
	s.offset = l.program.Apply("*", s.narrow, tug)
}

// parents recognises a group z that the author has already made relative, by
// writing mean + sd*z[column] or sd*z[column]. It returns nil for any other.
func (l *lowering) parents(z *statement) (mean, sd *formula.Operand) {
	if z.group == nil {
		return nil, nil
	}
	for _, s := range l.statements {
		for n := range s.right.All() {
			if sd := l.spreadOf(z, n); sd != nil {
				return formula.Constant(0), sd
			}
			for i := 0; i < 2 && n.Is("+"); i++ {
				if sd := l.spreadOf(z, n.Args[i]); sd != nil {
					return cmp.Or(l.parent(n.Args[1-i]), formula.Constant(0)), sd
				}
			}
		}
	}
	return nil, nil
}

// spreadOf returns sd if n is sd*z or sd*z[column], either way round, and sd is plainly positive.
func (l *lowering) spreadOf(z *statement, n *formula.Node) *formula.Operand {
	for i := 0; i < 2 && n.Is("*"); i++ {
		member, other := n.Args[i], n.Args[1-i]
		if member.Kind == formula.Index {
			member = member.Args[0]
		}
		if l.named(member) != z {
			continue
		}
		if sd := l.parent(other); sd != nil && (&bounder{lowering: l}).isPositive(other) {
			return sd
		}
	}
	return nil
}

// parent lowers a single number made of continuous unknowns whose priors hold no
// others, so that it is sure not to depend on a group. It returns nil for anything else.
func (l *lowering) parent(n *formula.Node) *formula.Operand {
	unknowns := l.reads(n)
	if unknowns == nil || l.rowsOf(n) > 1 || slices.ContainsFunc(unknowns, func(s *statement) bool {
		return s.group != nil || s.family.Whole || l.reads(s.right) != nil
	}) {
		return nil
	}
	if x, err := l.number(n, view{}); err == nil && !x.list { // its own line reports a fault
		return x.Operand
	}
	return nil
}
