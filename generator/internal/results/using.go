package results

import (
	"maps"
	"regexp"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
)

var word = regexp.MustCompile(`[\pL_][\pL\d_.]*`)

// Using returns results for an expression in which a name stands for another chain.
// The lets in it that are single numbers keep the values that the page has for them.
func (r *Results) Using(name string, chain *sampler.Chain, expr diag.Text) *Results {
	other, page := *r, *r.page
	other.scope, other.chains, other.page, page.Lets = nil, maps.Clone(r.chains), &page, maps.Clone(page.Lets)
	other.chains[name] = func() (*sampler.Chain, error) { return chain, nil }
	met := map[string]bool{}
	var hold func(expr string)
	hold = func(expr string) {
		for _, name := range word.FindAllString(expr, -1) {
			let, isLet := page.Lets[name]
			if !isLet || met[name] {
				continue
			}
			met[name] = true
			if v, err := r.Scope().Eval(name); err == nil && v.Scalar && v.Labels == nil && !v.Truth {
				let.Value = formula.Exactly(v.Numbers[0])
				page.Lets[name] = let
			} else {
				hold(let.Value)
			}
		}
	}
	hold(expr.Value)
	return &other
}
