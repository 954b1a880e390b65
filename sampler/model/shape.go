package model

import (
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
)

// A Shape is what a model's formulas alone tell of its posterior.
type Shape struct {
	Kind ShapeKind
	// Scales lists the free unknowns, by coordinate, that set a distribution's spread or shape.
	Scales []int
	// Suspects lists those that make it rugged. Along any other there is one peak.
	Suspects []int
	// Loose lists those that their priors do not hold in, so that the posterior may be improper.
	Loose []int
	// Mixed lists the continuous ones whose prior is a mixture.
	Mixed []int
	// Noises lists the scales of observations.
	Noises []int
	// Stepped lists those that other lines only compare or round, so that they give them no slope.
	Stepped []int
	// Wavy says that the formulas have a wave or a sawtooth, so that a scan may meet thousands of peaks.
	Wavy bool
}

// A ShapeKind says where a posterior could have a second pocket.
type ShapeKind int

const (
	// LogConcave has one mode: its log height is concave in the unknowns, or their logs or logits.
	LogConcave ShapeKind = iota
	// Scaled is log-concave wherever its scales are held, like most regressions and hierarchies.
	Scaled
	// Rugged is all else, and may have pockets anywhere.
	Rugged
)

// A form is how an expression depends on the unknowns: by a link, of something of some degree.
type form struct {
	degree degree
	link   string // "", "exp" or "inv_logit"
	// positive says that it is above 0, and built by steps that fold no value onto another.
	// A monomial is moreover a product of powers of positive unknowns, and a bare one just one of them.
	positive, monomial, bare bool
	grouped                  bool // it reads a group
}

type degree int

const (
	constant degree = iota
	affine
	scaledAffine // affine, but with groups times monomials, as in mu + tau * z[g]
	irregular
)

// unlinked returns f as a term of a sum.
func (f form) unlinked() form {
	switch {
	case f.link == "":
	case f.bare:
		f.degree = scaledAffine
	default:
		f.degree = irregular
	}
	f.link = ""
	return f
}

// A shaper works out forms, by rules that are sure but not complete.
type shaper struct {
	bounder
	held  map[int]float64
	forms map[*statement]form
}

// Shape reads the shape of the posterior off the formulas, with some unknowns held.
func (m *Model) Shape(held map[int]float64) (shape Shape) {
	_, l := m.blank()
	r := &shaper{bounder: bounder{lowering: l}, held: held, forms: map[*statement]form{}}
	var scales, noises, suspects, loose, compared, sloped []*statement
	for _, s := range m.statements {
		for n := range s.right.All() {
			shape.Wavy = shape.Wavy || n.Is("sin") || n.Is("cos") || n.Is("floor") || n.Is("round")
		}
		if s.family == nil {
			continue
		}
		kind, spreads := r.factor(s)
		shape.Kind = max(shape.Kind, kind)
		spread := m.reads(&formula.Node{Kind: formula.List, Args: spreads})
		if scales = append(scales, spread...); s.observes() {
			noises = append(noises, spread...)
		}
		if kind == Rugged {
			suspects = append(append(suspects, s), m.reads(s.right)...)
		}
		if s.isTarget() {
			loose = append(loose, spread...)
		} else if !s.family.Proper() {
			loose = append(loose, s)
		}
		m.walk(s.right, func(n *formula.Node) bool {
			if n.Is("floor") || n.Is("round") || n.Kind == formula.Call && formula.IsComparison(n.Name) {
				compared = append(compared, m.reads(n)...)
				return false
			}
			if u := m.named(n); u != nil {
				sloped = append(sloped, u)
			}
			return true
		})
	}
	coordinates := func(among []*statement) (all []int) {
		j := 0
		for i, u := range m.unknowns {
			if _, isHeld := held[i]; !isHeld {
				if slices.Contains(among, m.declared[u.Group]) {
					all = append(all, j)
				}
				j++
			}
		}
		return all
	}
	shape.Scales, shape.Noises, shape.Suspects, shape.Loose = coordinates(scales), coordinates(noises), coordinates(suspects), coordinates(loose)
	shape.Stepped = coordinates(slices.DeleteFunc(compared, func(s *statement) bool { return slices.Contains(sloped, s) }))
	shape.Mixed = coordinates(slices.DeleteFunc(slices.Clone(m.statements), func(s *statement) bool { return !s.isUnknown() || !s.hasMixedPrior() }))
	return shape
}

// factor returns the worst shape that one statement can give a posterior, and its
// arguments that are scales.
func (r *shaper) factor(s *statement) (kind ShapeKind, spreads []*formula.Node) {
	family, value := s.family, form{}
	if s.isUnknown() {
		value = r.declared(s)
	}
	if s.isTarget() || value.degree != constant && value.link == "" && !slices.Contains(family.Concave, "x") {
		kind = Rugged
	}
	var varying []string
	for i, param := range family.Params {
		f := r.form(s.right.Args[i])
		if f.degree == constant {
			continue
		}
		varying = append(varying, param)
		concave := func(link string) bool { return slices.Contains(family.Concave, linked(link, param)) }
		if !concave(f.link) {
			f = f.unlinked()
		}
		switch {
		case concave(f.link) && f.degree == affine:
		case concave(f.link) && f.degree == scaledAffine, concave("exp") && f.monomial:
			kind = max(kind, Scaled)
		case concave("") || concave("exp") || param == family.Centre:
			kind = Rugged
		case s.law != nil && s.law.Named != nil && (f.positive || f.degree == affine):
			kind, spreads = max(kind, Scaled), append(spreads, s.right.Args[i])
		default:
			kind, spreads = Rugged, append(spreads, s.right.Args[i])
		}
	}
	// Concave in each is not concave in both, except in a value and its centre.
	if len(varying) > 1 || len(varying) == 1 && value.degree != constant && varying[0] != family.Centre {
		kind = max(kind, Scaled)
	}
	return kind, spreads
}

func linked(link, name string) string {
	if link == "" {
		return name
	}
	return link + "(" + name + ")"
}

// declared returns the form of an unknown, by the scale on which its prior is concave, or of a derived quantity.
func (r *shaper) declared(s *statement) form {
	f, known := r.forms[s]
	switch {
	case known:
	case !s.isUnknown():
		f = r.form(s.right)
	case r.allHeld(s):
	case s.family.Whole:
		f.degree = irregular
	default:
		f = form{degree: affine, positive: r.support(s).meet(s.implied).low >= 0}
		f.monomial, f.bare, f.grouped = f.positive, f.positive, s.group != nil
		for _, link := range []string{"inv_logit", "exp", ""} {
			if slices.Contains(s.family.Concave, linked(link, "x")) {
				f.link = link
			}
		}
		// Half of a Cauchy or a t is what half_cauchy is, however it came to be halved.
		if len(s.family.Concave) == 0 && f.positive && s.law.Named != nil && r.centredOnZero(s) {
			f.link = "exp"
		}
	}
	r.forms[s] = f
	return f
}

func (r *shaper) allHeld(s *statement) bool {
	for i := range s.size() {
		if _, isHeld := r.held[s.first+i]; !isHeld {
			return false
		}
	}
	return true
}

func (r *shaper) centredOnZero(s *statement) bool {
	centre := dist.ByName(s.family.Params, s.right.Args)[s.family.Centre]
	return centre != nil && centre.Kind == formula.Number && centre.Value == 0
}

func (r *shaper) form(n *formula.Node) form {
	if s := r.named(n); s != nil {
		return r.declared(s)
	}
	args := seq.Map(n.Args, r.form)
	switch {
	case !slices.ContainsFunc(args, func(f form) bool { return f.degree != constant }):
		return form{}
	case n.Kind == formula.Index && args[1].degree == constant, n.Kind == formula.Field:
		return args[0]
	case n.Is("if") && args[0].degree == constant:
		return either(args[1:])
	case n.Kind == formula.List || n.Kind == formula.Record:
		return either(args)
	case n.Is("+"), n.Is("sum"), n.Is("mean"):
		return sum(args)
	case n.Is("-"), n.Is("neg"):
		f := sum(args)
		f.positive = f.positive && n.Is("-") && n.Args[0].Kind == formula.Number && n.Args[0].Value == 1 // as in 1 - p
		return f
	case n.Is("*") && slices.ContainsFunc(r.reads(n.Args[0]), func(s *statement) bool { return slices.Contains(r.reads(n.Args[1]), s) }):
		return form{degree: irregular, positive: args[0].positive && args[1].positive}
	case n.Is("*"):
		return product(args[0], args[1])
	case n.Is("/"):
		return product(args[0], power(args[1]))
	case n.Is("sqrt"), n.Is("^") && args[1].degree == constant:
		return power(args[0])
	case n.Is("exp"), n.Is("inv_logit"):
		f := args[0].unlinked()
		return form{degree: f.degree, link: n.Name, positive: f.degree <= scaledAffine, monomial: n.Args[0].Kind == formula.Name && f.degree == affine}
	case n.Is("log") && args[0].link == "exp", n.Is("logit") && args[0].link == "inv_logit":
		return form{degree: args[0].degree}
	case n.Is("log") && args[0].bare:
		return form{degree: scaledAffine}
	}
	return form{degree: irregular}
}

func sum(terms []form) form {
	total := form{positive: true}
	for _, f := range terms {
		total.degree = max(total.degree, f.unlinked().degree)
		total.positive, total.grouped = total.positive && (f.positive || f.degree == constant), total.grouped || f.grouped
	}
	return total
}

// either is the form of a list whose rows are each one of some forms.
func either(forms []form) form {
	if slices.ContainsFunc(forms, func(f form) bool { return f != forms[0] }) {
		return sum(forms)
	}
	return forms[0]
}

func product(a, b form) form {
	if b.degree == constant || b.monomial && a.degree != constant && (a.grouped || !a.monomial) {
		a, b = b, a
	}
	f := form{degree: irregular, positive: a.positive && b.positive, monomial: a.monomial && b.monomial, grouped: a.grouped || b.grouped}
	switch {
	case a.degree == constant && b.link == "inv_logit":
		return b.unlinked()
	case a.degree == constant:
		return b
	case a.link == "exp" && b.link == "exp":
		f.degree, f.link = max(a.degree, b.degree), "exp"
	case a.monomial && b.link == "exp" && !b.monomial:
		f.degree, f.link = max(scaledAffine, b.degree), "exp"
	case a.monomial && b.grouped:
		f.degree = max(scaledAffine, b.unlinked().degree)
	}
	return f
}

// power raises a form to a constant power.
func power(f form) form {
	if f.bare = false; f.degree != constant && f.link != "exp" {
		f.degree, f.link = irregular, ""
	}
	return f
}
