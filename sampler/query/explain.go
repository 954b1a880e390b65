package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wander/wander/sampler/formula"
)

// Explain says why a condition is false, by giving the computed sides of the
// comparisons that fail: "mean(walk.p) is 0.3905". It may have nothing to say.
func (s *Scope) Explain(src string) string {
	return s.facts(src, func(e *explanation, n *formula.Node) { e.explain(n, 1) })
}

// Reasons gives the computed values that decide a choice, which is known to have
// a value: what closest was given, and the sides of each condition on the way.
func (s *Scope) Reasons(src string) string { return s.facts(src, (*explanation).choice) }

func (s *Scope) facts(src string, gather func(*explanation, *formula.Node)) string {
	e := &explanation{scope: s, opened: map[string]bool{}}
	_ = s.test(src, func(n *formula.Node) error { gather(e, n); return nil }) // a mistake leaves nothing to say
	return strings.Join(e.facts, "; ")
}

type explanation struct {
	scope  *Scope
	facts  []string
	opened map[string]bool // lets
}

func (e *explanation) choice(n *formula.Node) {
	switch n = e.scope.renamed(n); {
	case n.Is("closest"):
		e.sides(n.Args[:1], 0)
	case n.Is("if"):
		other, taken := 1.0, n.Args[2]
		if v, err := e.scope.number(n.Args[0], KeptDraws); err == nil && v.Numbers[0] != 0 {
			other, taken = 0, n.Args[1]
		}
		e.explain(n.Args[0], other)
		e.choice(taken)
	}
}

// explain adds the facts that keep a condition from being want, 1 or 0.
func (e *explanation) explain(n *formula.Node, want float64) {
	v, err := e.scope.single(n, KeptDraws)
	if err != nil {
		return
	}
	wrong := slices.IndexFunc(v.Numbers, func(x float64) bool { return (x != 0) != (want != 0) })
	switch {
	case wrong < 0:
	case n.Is("and") || n.Is("or"):
		e.explain(n.Args[0], want)
		e.explain(n.Args[1], want)
	case n.Is("not"):
		e.explain(n.Args[0], 1-want)
	case n.Kind == formula.Call && formula.IsComparison(n.Name):
		e.sides(n.Args, wrong)
	case n.Kind == formula.Name && v.Truth:
		if !e.opened[n.Name] {
			e.opened[n.Name] = true
			e.explain(e.scope.renamed(n), want)
		}
	default:
		e.sides([]*formula.Node{n}, wrong)
	}
}

// sides states each side that the author did not type as a number, at the
// element that is wrong, with digits enough to tell the sides apart.
func (e *explanation) sides(nodes []*formula.Node, wrong int) {
	values, numbers := make([]Value, len(nodes)), make([]float64, len(nodes))
	for i, n := range nodes {
		var err error
		if values[i], err = e.scope.single(n, KeptDraws); err != nil || values[i].Weights != nil {
			return
		}
		numbers[i] = values[i].Numbers[wrong%len(values[i].Numbers)]
	}
	digits := 4
	for a, b := numbers[0], numbers[len(numbers)-1]; a != b && digits < 17 && formula.Roughly(a, digits) == formula.Roughly(b, digits); {
		digits++
	}
	for i, n := range nodes {
		text := formula.Roughly(numbers[i], digits)
		if labels := values[i].Labels; labels != nil {
			text = fmt.Sprintf("%q", labels[int(numbers[i])-1])
		}
		if !values[i].Scalar {
			text += fmt.Sprintf(" at position %d", wrong+1)
		}
		if fact := n.String() + " is " + text; !typed(n) && !slices.Contains(e.facts, fact) {
			e.facts = append(e.facts, fact)
		}
	}
}

func typed(n *formula.Node) bool {
	return n.Kind == formula.Number || n.Kind == formula.Text || n.Is("neg") && typed(n.Args[0])
}
