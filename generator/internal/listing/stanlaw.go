package listing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// A form is a named distribution as Stan writes it.
type form struct {
	name string
	args []*node
	// halved says that it is cut at its centre, 0, as a half_normal is.
	halved bool
}

func (s *stan) formOf(w *model.Law) form {
	src, halved := strings.CutSuffix(cmp.Or(w.Named.Stan, w.Named.Usage()), " T[0, ]")
	written := dist.Fill(formula.Tree(src), dist.ByName(w.Named.Params, w.Args), 0)
	for _, name := range dist.Names() { // bernoulli_logit is more exact than what it means
		if f := dist.Find(name); f.Means != "" && f.Params != nil && !isTruncated(w) {
			if args := match(formula.Tree(f.Means), written); args != nil {
				return form{name, args, halved}
			}
		}
	}
	return form{written.Name, written.Args, halved}
}

// match returns what stands in n for each name of a pattern, or nil if n has another shape.
func match(pattern, n *node) (parts []*node) {
	if pattern.Kind == formula.Name {
		return []*node{n}
	}
	if !n.Is(pattern.Name) {
		return nil
	}
	for i, arg := range pattern.Args {
		found := match(arg, n.Args[i])
		if found == nil {
			return nil
		}
		parts = append(parts, found...)
	}
	return parts
}

// isCount reports whether Stan wants an int for an argument: one that a rule says is whole.
func isCount(f *dist.Family, i int) bool {
	return slices.ContainsFunc(f.Rules, func(r dist.Rule) bool { return strings.Contains(r.Holds, "round("+f.Params[i]+")") })
}

func (s *stan) arguments(w *model.Law, f form, each bool) string {
	args := make([]string, len(f.args))
	for i, arg := range f.args {
		switch {
		case w.Named.Whole && isCount(w.Named, i):
			args[i] = s.integer(arg, each)
		case w.Named.Lists != nil:
			args[i] = s.whole(arg).text
		case s.integers[arg] && !each:
			args[i] = arg.Name
		default:
			args[i] = s.expression(arg, each).text
		}
	}
	return strings.Join(args, ", ")
}

func (s *stan) value(w *model.Law, x *node, each bool) string {
	if w.Family.Whole {
		return s.integer(x, each)
	}
	return s.expression(x, each).text
}

// forEach writes a statement once for each element of an array, or once for one number.
func (s *stan) forEach(size int, body func()) {
	if size == 0 {
		body()
		return
	}
	s.line("for (i in 1:%s) {", s.sizeName(size))
	s.indented(body)
	s.line("}")
}

func isTruncated(w *model.Law) bool { return w.Lower != nil || w.Upper != nil }

func (s *stan) hasWholeBounds(w *model.Law) bool {
	return (w.Lower == nil || s.isInteger(w.Lower)) && (w.Upper == nil || s.isInteger(w.Upper))
}

// isPlainMixture reports whether Stan has a function for the density of each part.
func isPlainMixture(w *model.Law) bool {
	return w.Named == nil && !isTruncated(w) && !w.Family.Atoms &&
		!slices.ContainsFunc(w.Parts, func(part *model.Law) bool { return part.Named == nil || isTruncated(part) })
}

// writeLaw writes what one ~ adds to the target.
func (s *stan) writeLaw(line *model.Line) {
	w, x := line.Law, line.Left
	constant := !slices.ContainsFunc(w.Arguments(), func(arg *node) bool { return s.values(arg) == nil })
	switch {
	case constant && (line.Declares == nil || !w.Family.Proper()):
	case isPlainMixture(w):
		s.forEach(s.size(x), func() { s.writeMixture(w, x) })
	case w.Named == nil || !w.Family.Proper() || isTruncated(w) && !constant && (w.Family.Whole && !s.hasWholeBounds(w) || w.Named.Lists != nil || s.formOf(w).halved):
		s.forEach(s.size(x), func() { s.writeFormula(w, x) })
	case isTruncated(w) && !constant:
		bound := func(n *node) string {
			if n == nil {
				return ""
			}
			return s.element(n).text
		}
		f := s.formOf(w)
		s.forEach(s.size(x), func() {
			s.line("%s ~ %s(%s) T[%s, %s];", s.element(x), f.name, s.arguments(w, f, true), bound(w.Lower), bound(w.Upper))
		})
	default: // the declaration has the bounds, and any truncation scales the height by a constant
		f := s.formOf(w)
		s.line("%s ~ %s(%s);", s.value(w, x, false), f.name, s.arguments(w, f, false))
	}
}

func (s *stan) writeMixture(w *model.Law, x *node) {
	var terms []string
	total := number(0)
	for i, part := range w.Parts {
		f, suffix := s.formOf(part), "_lpdf"
		if part.Named.Whole {
			suffix = "_lpmf"
		}
		term := fmt.Sprintf("log(%s) + %s%s(%s | %s)", s.element(w.Args[i]), f.name, suffix, s.value(part, x, true), s.arguments(part, f, true))
		if f.halved {
			term += " + log(2)"
		}
		// Outside its support, a distribution in Stan gives up on the whole point.
		for _, rule := range part.Family.Rules {
			if holds := s.fill(rule.Holds, part, x); rule.OnValue() && (s.values(holds) == nil || slices.Contains(s.values(holds), 0)) {
				term = "(" + s.element(holds).text + " ? " + term + " : negative_infinity())"
			}
		}
		terms, total = append(terms, term), call("+", total, w.Args[i])
	}
	if addsToOne(w.Args) {
		s.line("target += log_sum_exp([%s]);", strings.Join(terms, ", "))
	} else {
		s.line("target += log_sum_exp([%s]) - log(%s);", strings.Join(terms, ", "), s.element(s.simplify(total)))
	}
}

// addsToOne recognises [w, 1 - w], and numbers that add up to 1.
func addsToOne(weights []*node) bool {
	sum := 0.0
	for i, w := range weights {
		if len(weights) == 2 && w.Is("-") && isNumber(w.Args[0], 1) && w.Args[1].String() == weights[1-i].String() {
			return true
		}
		if sum += w.Value; w.Kind != formula.Number {
			sum = 2
		}
	}
	return sum > 1-1e-12 && sum < 1+1e-12
}

// writeFormula spells out a density for which Stan has no statement.
func (s *stan) writeFormula(w *model.Law, x *node) {
	for _, rule := range s.rules(w, x) {
		s.line("if (!(%s))", s.element(rule))
		s.indented(func() { s.line("target += negative_infinity();") })
	}
	if height := s.varying(s.fill(w.Family.LogHeight, w, x)); height != nil {
		s.line("target += %s;", s.element(height))
	}
}

// writeDraw writes statements that put one draw of a law into a variable.
func (s *stan) writeDraw(w *model.Law, into string) {
	if isTruncated(w) {
		var outside []string
		if w.Lower != nil {
			outside = append(outside, into+" < "+s.element(w.Lower).within(added))
		}
		if w.Upper != nil {
			outside = append(outside, into+" > "+s.element(w.Upper).within(added))
		}
		s.line("while (is_nan(%s) || %s) {", into, strings.Join(outside, " || "))
		s.indented(func() {
			if w.Named == nil {
				s.line("%s = not_a_number();", into) // for its parts' own loops
			}
			s.writeDraw(&model.Law{Named: w.Named, Args: w.Args, Parts: w.Parts}, into)
		})
		s.line("}")
		return
	}
	if w.Named != nil {
		f := s.formOf(w)
		if strings.HasSuffix(f.name, "binomial_logit") { // which has no _rng
			f = form{name: w.Named.Name, args: w.Args}
		}
		draw := f.name + "_rng(" + s.arguments(w, f, true) + ")"
		if f.halved {
			draw = "abs(" + draw + ")"
		}
		s.line("%s = %s;", into, draw)
		return
	}
	weights := "[" + joined(w.Args, ", ", func(n *node) string { return s.element(n).text }) + "]'"
	chosen := s.fresh("part")
	s.line("int %s = categorical_rng(%s / sum(%[2]s));", chosen, weights)
	for i, part := range w.Parts {
		s.line("if (%s == %d) {", chosen, i+1)
		s.indented(func() { s.writeDraw(part, into) })
		s.line("}")
	}
}
