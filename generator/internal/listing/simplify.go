package listing

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/formula"
)

func number(x float64) *node {
	if x < 0 {
		return call("neg", number(-x))
	}
	return &node{Value: x + 0} // never -0
}

func call(name string, args ...*node) *node { return &node{Kind: formula.Call, Name: name, Args: args} }

func isNumber(n *node, x float64) bool { return n.Kind == formula.Number && n.Value == x }

// isLiteral reports whether n is a number, with or without a minus.
func isLiteral(n *node) bool { return n.Kind == formula.Number || n.Is("neg") && isLiteral(n.Args[0]) }

// isNever recognises log(0), as which the distributions write minus infinity.
func isNever(n *node) bool { return n.Is("log") && isNumber(n.Args[0], 0) }

// simplify tidies what is left when numbers are put into a general formula, such as (x - 0) / 1.
// An array whose elements are all the same may come out as one number.
func (p *program) simplify(n *node) *node {
	if n.Is("count") {
		return number(float64(p.size(n.Args[0])))
	}
	if len(n.Args) == 0 || isSummary(n) || n.Kind == formula.Index { // whose lists must keep their lengths
		return n
	}
	s := &node{Kind: n.Kind, Name: n.Name}
	for _, arg := range n.Args {
		s.Args = append(s.Args, p.simplify(arg))
	}
	if s.Kind != formula.Call {
		return s
	}
	if !slices.ContainsFunc(s.Args, func(arg *node) bool { return !isLiteral(arg) }) {
		if x := p.values(s)[0]; !math.IsInf(x, 0) && !math.IsNaN(x) && len(formula.Exactly(x)) <= 10 {
			return number(x)
		}
	}
	switch a, b := s.Args[0], s.Args[len(s.Args)-1]; {
	case (s.Is("+") || s.Is("-")) && isNumber(b, 0), (s.Is("*") || s.Is("/") || s.Is("^")) && isNumber(b, 1):
		return a
	case s.Is("+") && isNumber(a, 0), s.Is("*") && isNumber(a, 1):
		return b
	case s.Is("-") && isNumber(a, 0):
		return p.simplify(call("neg", b))
	case s.Is("-") && b.Is("neg"):
		return call("+", a, b.Args[0])
	case s.Is("+") && b.Is("neg"):
		return call("-", a, b.Args[0])
	case s.Is("neg") && a.Is("neg"), s.Is("log") && a.Is("exp"):
		return a.Args[0]
	case s.Is("if") && p.always(a, true):
		return s.Args[1]
	case s.Is("if") && p.always(a, false):
		return b
	case s.Is("and") && p.always(a, true) && isCondition(b):
		return b
	case s.Is("and") && p.always(b, true) && isCondition(a):
		return a
	}
	return s
}

// always reports whether the data makes a condition true, or false, in every row.
func (p *program) always(condition *node, truth bool) bool {
	return p.values(condition) != nil && !slices.ContainsFunc(p.values(condition), func(x float64) bool { return (x != 0) != truth })
}

// varying returns a sum without the terms that are the same everywhere, or nil if all are.
func (p *program) varying(n *node) *node {
	if p.values(n) != nil || n.Is("*") && isNumber(n.Args[0], 0) {
		return nil
	}
	if !n.Is("+") && !n.Is("-") {
		return n
	}
	switch a, b := p.varying(n.Args[0]), p.varying(n.Args[1]); {
	case b == nil:
		return a
	case a == nil && n.Is("-"):
		return call("neg", b)
	case a == nil:
		return b
	default:
		return call(n.Name, a, b)
	}
}
