package figure

import (
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

// members evaluates an expression that must be draws: of each member of a group, of each row, or of one quantity.
func (c call) members(expr diag.Text) []query.Value {
	members, err := c.Results.Members(expr, 0)
	if c.Fail(err); err == nil && (members[0].Of.Chain == "" && !members[0].Of.Draws || members[0].Scalar || members[0].Labels != nil) {
		c.Fail(expr.Errorf("%s needs a chain's draws, and %s is not", c.Call.Value, expr.Value).Try("name a chain, or one of its groups, such as fit.theta"))
	}
	return members
}

// unknowns reads of= as a chain, and returns the kept draws of those of its unknowns that
// unknowns= lists, or else of so many of the first, of which groups come last. Each word
// of the list is an unknown, a group, or an expression such as log(fit.tau).
func (c call) unknowns(most int) (all []results.Quantity) {
	of, list := c.Arg("of"), c.Arg("unknowns")
	chain, err := c.Results.Chain(of)
	if c.Fail(err); err != nil {
		return nil
	}
	names := chain.Names()
	add := func(v query.Value, written string) {
		q := c.shown(v, written)
		if c.Has("format") {
			q.Format = c.Labelled(v, of, "").Format
		}
		all = append(all, q)
	}
	addUnknown := func(j int) { add(c.Unknown(of, j, query.KeptDraws).Value, names[j]) }
	if !c.Has("unknowns") {
		order := seq.Indices(len(names))
		if len(names) > most {
			slices.SortStableFunc(order, func(a, b int) int { return strings.Count(names[a], "[") - strings.Count(names[b], "[") })
		}
		for _, j := range order[:min(most, len(order))] {
			addUnknown(j)
		}
		return all
	}
	for word := range strings.FieldsSeq(list.Value) {
		word, before := strings.TrimSuffix(word, ","), len(all)
		for j, name := range names {
			if name == word || model.GroupOf(name) == word {
				addUnknown(j)
			}
		}
		switch at := (diag.Text{Pos: list.At(strings.Index(list.Value, word)), Value: word}); {
		case len(all) > before:
		case strings.Contains(word, "."):
			for _, v := range c.members(at) {
				add(v, word)
			}
		default:
			known := slices.Compact(seq.Map(names, model.GroupOf))
			c.Fail(at.Errorf("chain %s has no unknown %q", of.Value, word).
				Try("%s\nwrite anything else as an expression with no spaces, such as %s.%s", fault.Suggest(word, known), of.Value, word))
		}
	}
	c.tellApart(all)
	if c.Err == nil && len(all) == 0 {
		c.Fail(list.Errorf("unknowns= is empty").Try("list some, with spaces between them, or leave it out"))
	}
	return all
}
