package figure

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
	"github.com/wander/wander/sampler/stats"
)

// byRow returns which elements of a list belong to each row. A column of the data goes by
// the rows of each member, as the members need not be in the data's order.
func (c call) byRow(name string, rows []row, list query.Value) [][]int {
	among, first := make([][]int, len(rows)), rows[0].of.Of
	memberOf := seq.Indices(len(rows))
	if chain := c.chainOf(rows[0].of.Value); chain != nil && list.Of.Chain == "" && !strings.HasPrefix(c.Arg(name).Value, "[") {
		q, err := chain.Model().Quantity(model.GroupOf(first.Name), 0)
		if err == nil && len(q.Members) == len(rows) && len(q.MemberOf) == len(list.Numbers) {
			memberOf = q.MemberOf
		}
		c.checkRows(name, list, first.Chain)
	}
	if c.Err == nil && len(list.Numbers) != len(memberOf) {
		c.Fail(c.Arg(name).Errorf("%s has %d values, but the forest has %d rows", name, len(list.Numbers), len(rows)).
			Try("give one for each row, or a column of the data that the group is made from"))
	}
	if c.Err != nil {
		return nil
	}
	for i, member := range memberOf {
		among[member] = append(among[member], i)
	}
	return among
}

// checkRows refuses a list that is made of data whose rows are not those of a chain.
func (c call) checkRows(name string, list query.Value, chain string) {
	scope := c.Results.Scope()
	dataOf := func(owner string) model.Data {
		if m := scope.Models[owner]; m != nil {
			return m.Data()
		} else if walked := c.chainOf(query.Value{Of: query.Origin{Chain: owner}}); walked != nil {
			return walked.Model().Data()
		}
		return nil
	}
	owner := list.Of.Model
	if typed := ownerName.FindStringSubmatch(c.Arg(name).Value); typed != nil {
		owner = typed[1]
	}
	data := dataOf(chain)
	for _, theirs := range dataOf(owner) {
		ours, found := data.Find(theirs.Name)
		if found && !theirs.Scalar && theirs.Name != list.Of.Name && c.Err == nil && (!slices.Equal(ours.Values, theirs.Values) || !slices.Equal(ours.Labels, theirs.Labels)) {
			c.Fail(c.Arg(name).Errorf("the rows of %s are not those of chain %s: they differ in %s", owner, chain, theirs.Name).Try("take it from that chain's data, as in %s.%s", chain, cmp.Or(list.Of.Name, "y")))
		}
	}
}

var ownerName = regexp.MustCompile(`(\pL[\pL\d_]*)\.\pL`)

// pairByName gives each row the member of another group that has its name.
func (c call) pairByName(rows []row, others []query.Value) {
	for i, r := range rows {
		at := i
		if name := r.of.Of.Member; name != "" && others[i].Of.Member != "" {
			at = slices.IndexFunc(others, func(other query.Value) bool { return other.Of.Member == name })
		}
		if at < 0 {
			c.Fail(c.Arg("versus").Errorf("versus has no member %q", r.of.Of.Member).Try("give a group with the same members"))
			return
		}
		rows[i].versus = others[at]
	}
}

// compare gives the rows their versus= and truth=, and returns the first's versus, and a truth that holds for them all.
func (c call) compare(rows []row) (versus query.Value, truth []float64) {
	perRow := func(name string, list query.Value, set func(r *row, x float64)) {
		if c.Err == nil && list.Labels != nil {
			c.Fail(c.Arg(name).Errorf("%s needs numbers, but this is a column of text", name).Try("give a column of numbers"))
		}
		for i, among := range c.byRow(name, rows, list) {
			set(&rows[i], stats.Mean(seq.Pick(list.Numbers, among)))
		}
	}
	if c.Has("versus") {
		others, err := c.Results.Members(c.Arg("versus"), 0)
		if c.Fail(err); err != nil {
			return versus, nil
		}
		switch versus = others[0]; {
		case len(others) == len(rows) && others[0].Of.Draws:
			c.pairByName(rows, others)
		case len(others) > 1:
			c.Fail(c.Arg("versus").Errorf("versus has %d members, but the forest has %d rows", len(others), len(rows)).Try("give the same group of another chain"))
		default:
			perRow("versus", others[0], func(r *row, x float64) { r.versus.Numbers = []float64{x} })
		}
	}
	if !c.Has("truth") {
		return versus, nil
	}
	list := c.Eval(c.Arg("truth"))
	if len(list.Numbers) == 1 {
		return versus, list.Numbers
	}
	perRow("truth", list, func(r *row, x float64) { r.truth = []float64{x} })
	return versus, nil
}
