package shortcode

import (
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/query"
)

// reasons returns the computed values that decide a question's answer, which is
// known to have a value: what closest was given, and the sides of each condition on the way.
func reasons(scope *query.Scope, answer string) []string {
	n, err := formula.Parse(answer, 0)
	switch {
	case err != nil:
		return nil
	case n.Kind == formula.Name && scope.Lets[n.Name] != "":
		return reasons(scope, scope.Lets[n.Name])
	case n.Is("closest"):
		if v, err := scope.Eval(n.Args[0].String()); err == nil && v.Scalar {
			return []string{n.Args[0].String() + " is " + formula.Roughly(v.Numbers[0], 4)}
		}
	case n.Is("if"):
		condition, taken := n.Args[0].String(), n.Args[2]
		if v, err := scope.Eval(condition); err == nil && len(v.Numbers) == 1 && v.Numbers[0] != 0 {
			condition, taken = "not ("+condition+")", n.Args[1]
		}
		return append([]string{scope.Explain(condition)}, reasons(scope, taken.String())...)
	}
	return nil
}
