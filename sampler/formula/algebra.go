package formula

import (
	"slices"

	"github.com/wander/wander/sampler/stats"
)

// A term is the sum of the elements of an operand, each times a constant weight.
// One weight stands for every element, and a weight of 0 leaves out even a NaN.
type term struct {
	weights []float64
	of      *Operand
}

// An algebra moves a sum as far into its terms as it can. What depends only on
// data is then added up once, rows that are alike are computed once, and many
// models cost the same for ten rows as for ten thousand.
type algebra struct {
	*Program
	// byRow forbids the rewritings that add up rows, which a block of members tells apart.
	byRow bool
	// varying is set for a conditional, which computes all else beforehand.
	varying *dependence
	nesting int

	lines      map[*Operand]line
	partitions map[*Operand]*partition
	merged     map[*Operand]*Operand
}

func newAlgebra(p *Program) *algebra {
	if p.squares == nil {
		p.squares = map[*Operand]*Operand{}
	}
	return &algebra{Program: p, lines: map[*Operand]line{}, partitions: map[*Operand]*partition{}, merged: map[*Operand]*Operand{}}
}

// total returns the sum of some terms, as a single number.
func (a *algebra) total(terms []term) *Operand {
	return a.sumLeaves(a.spread(terms)).asOperand(a.Program)
}

// spread rewrites terms until they are leaves, which no rule takes further. It
// does the deepest first, so that like terms have met before either is rewritten.
func (a *algebra) spread(terms []term) (leaves []term) {
	var pending, done termSet
	queue := func(terms []term) {
		for _, t := range terms {
			// What a conditional does not vary is its constant, unless it is to be multiplied.
			if a.varying == nil || a.nesting > 0 || a.varying.on(t.of) {
				pending.add(t)
			}
		}
	}
	for queue(terms); len(pending.operands) > 0; {
		if t, some := pending.takeDeepest(); some {
			parts := a.rewrite(t)
			if queue(parts); parts == nil {
				done.add(t)
			}
		}
	}
	for len(done.operands) > 0 {
		if t, some := done.takeDeepest(); some {
			leaves = append(leaves, t)
		}
	}
	return a.pairLogits(leaves)
}

// A termSet collects like terms.
type termSet struct {
	operands []*Operand // from the shallowest
	weights  map[*Operand][]float64
}

func (s *termSet) add(t term) {
	if earlier := s.weights[t.of]; earlier != nil {
		s.weights[t.of] = Compute("+", earlier, t.weights)
		return
	}
	if s.weights == nil {
		s.weights = map[*Operand][]float64{}
	}
	at, _ := slices.BinarySearchFunc(s.operands, t.of.depth, func(o *Operand, depth int) int { return o.depth - depth })
	s.operands, s.weights[t.of] = slices.Insert(s.operands, at, t.of), t.weights
}

// takeDeepest removes a term, and reports whether it has any weight left.
func (s *termSet) takeDeepest() (t term, some bool) {
	o := s.operands[len(s.operands)-1]
	t, s.operands = term{s.weights[o], o}, s.operands[:len(s.operands)-1]
	delete(s.weights, o)
	if slices.ContainsFunc(t.weights, func(w float64) bool { return w != t.weights[0] }) {
		return t, true
	}
	return term{t.weights[:1], o}, t.weights[0] != 0
}

// with returns the term that has a part of t's operand, times some factors, in its place.
func (t term) with(part *Operand, factors ...float64) term {
	weights := t.weights
	if len(factors) > 0 {
		weights = Compute("times", weights, factors)
	}
	if part.Len < t.of.Len {
		weights = []float64{stats.Sum(weights) * float64(t.of.Len/len(weights))}
	}
	return term{weights, part}
}

// perRow returns a weight for every element.
func (t term) perRow() []float64 { return slices.Repeat(t.weights, t.of.Len/len(t.weights)) }

// rewrite returns simpler terms with the same sum as t, or nil.
func (a *algebra) rewrite(t term) []term {
	if t.of.op == nil {
		return nil
	}
	if parts := a.linear(t); parts != nil {
		return parts
	}
	if t.of.Len == 1 {
		return nil
	}
	if sum := a.factor(t); sum != nil {
		return []term{{[]float64{1}, sum}}
	}
	if merged := a.mergeRows(t.of); merged != t.of {
		return []term{{t.weights, merged}}
	}
	return nil
}

// linear passes a term's weights on to what its operand is made of.
func (a *algebra) linear(t term) []term {
	o := t.of
	first, last := o.Args[0], o.Args[len(o.Args)-1]
	switch op := o.Op; {
	case op == "+":
		return []term{t.with(first), t.with(last)}
	case op == "-":
		return []term{t.with(first), t.with(last, -1)}
	case op == "neg":
		return []term{t.with(first, -1)}
	case op == "*" && first.Known() != nil:
		return []term{t.with(last, first.values...)}
	case op == "*" && last.Known() != nil:
		return []term{t.with(first, last.values...)}
	case op == "/" && last.Known() != nil:
		return []term{t.with(first, Compute("/", []float64{1}, last.values)...)}
	case o.isSquare() && first.Op == "/" && len(first.Args[1].Known()) == 1:
		top, bottom := first.Args[0], first.Args[1].values[0]
		return []term{t.with(a.Apply("*", top, top), 1/bottom/bottom)}
	case op == "xlogy" && first.Known() != nil:
		return []term{t.with(a.Apply("log", last), first.values...)}
	case op == "log":
		return a.logarithm(t, first)
	case op == "sum":
		return []term{{t.weights, first}}
	case o.isKnownPick() && first.Len <= o.Len: // a sum per group
		weights := make([]float64, first.Len)
		scatter(weights, [][]float64{t.perRow(), last.values})()
		return []term{{weights, first}}
	}
	return nil
}

// logarithm applies the laws of logarithms to a term whose operand is log(x).
func (a *algebra) logarithm(t term, x *Operand) []term {
	if chance := a.logChance(x); chance != nil {
		return []term{t.with(chance)}
	}
	log := func(i int, by float64) term { return t.with(a.Apply("log", x.Args[i]), by) }
	// A product is split only if that spares a logarithm, and its factors cannot both be negative.
	free := func(o *Operand) bool { return o.Op == "exp" || o.Known() != nil && o.neverNegative() }
	switch op := x.Op; {
	case op == "exp":
		return []term{t.with(x.Args[0])}
	case op == "sqrt":
		return []term{log(0, 0.5)}
	case op == "*" && slices.ContainsFunc(x.Args, free):
		return []term{log(0, 1), log(1, 1)}
	case op == "/" && slices.ContainsFunc(x.Args, free):
		return []term{log(0, 1), log(1, -1)}
	}
	return nil
}

// deepestNesting stops the algebra before shared operands multiply its work.
const deepestNesting = 4

// factor takes a single number out of a sum over rows, or returns nil.
func (a *algebra) factor(t term) *Operand {
	o := t.of
	if a.byRow || a.nesting == deepestNesting {
		return nil
	}
	a.nesting++
	defer func() { a.nesting-- }()
	sum := func(rows *Operand) *Operand { return a.total([]term{{t.weights, rows}}) }
	switch first := o.Args[0]; {
	case o.isSquare() && first.Op == "/" && first.Args[1].Len == 1:
		top, bottom := first.Args[0], first.Args[1]
		return a.Apply("/", sum(a.Apply("*", top, top)), a.Apply("*", bottom, bottom))
	case o.isSquare() && len(t.weights) == 1:
		if squares := a.sumSquares(first); squares != nil {
			return a.Apply("*", Constant(t.weights...), squares)
		}
	case o.Op == "*" || o.Op == "times":
		if number, list := shortFirst(o); number.Len == 1 {
			return a.Apply(o.Op, number, sum(list))
		}
	case o.Op == "/" && o.Args[1].Len == 1:
		return a.Apply("/", sum(first), o.Args[1])
	}
	return nil
}
