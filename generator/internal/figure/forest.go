package figure

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

var _ = define("forest", "of", "label format level unknowns names sort versus name versus_name truth truth_name from to xlabel ylabel", forest)

const (
	// mostRows is as many as a reader will scroll past.
	mostRows = 100
	// innerLevel is the share that the thick part of a row holds.
	innerLevel = 0.5
)

// A row is one line of a forest.
type row struct {
	name string
	of   results.Quantity
	// versus is one number, or draws. It and truth may be empty.
	versus query.Value
	truth  []float64
}

// forest draws a named row for each member of a group, or each unknown of a chain: its mean, and two central ranges.
func forest(c call) Figure {
	level, sorted := c.Level(results.DefaultLevel), c.Flag("sort")
	rows, x := c.rows()
	if c.Err != nil {
		return Figure{}
	}
	versus, truth := c.compare(rows)
	if c.Err != nil {
		return Figure{}
	}
	if sorted {
		means, order := seq.Of(len(rows), func(i int) float64 { return rows[i].of.Mean() }), seq.Indices(len(rows))
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(means[b], means[a]) })
		rows = seq.Pick(rows, order)
	}
	name, versusName := c.names(wholeOf(rows[0].of.Value), wholeOf(versus))
	return c.still(c.drawRows(rows, x, level, truth, name, versusName))
}

// wholeOf returns a member's value under the name of its group.
func wholeOf(member query.Value) query.Value {
	member.Of.Name, member.Of.Member = model.GroupOf(member.Of.Name), ""
	return member
}

// rows reads of= and names=. x has the title and the format of the axis that the rows share.
func (c call) rows() (rows []row, x results.Quantity) {
	of := c.Arg("of")
	if _, isChain := c.Results.Scope().Chains[of.Value]; isChain {
		x = c.Labelled(query.Value{}, diag.Text{}, "")
		unknowns := c.unknowns(math.MaxInt)
		for _, q := range unknowns {
			if q.Of.Member != "" && chart.TextWidth(q.Label) > chart.Width/2 { // the group's own name leaves room for the member's
				q.Label = model.GroupOf(q.Of.Name) + "[" + q.Of.Member + "]"
			}
			rows = append(rows, row{name: q.Label, of: q})
		}
		if c.Err == nil && !slices.ContainsFunc(unknowns, func(q results.Quantity) bool { return q.Format != unknowns[0].Format }) {
			x.Format = unknowns[0].Format
		}
	} else if c.Has("unknowns") {
		c.Fail(c.Arg("unknowns").Errorf("unknowns= picks from a chain, and %s is not one", of.Value).Try("name the chain alone, or leave unknowns= out"))
	} else if members := c.members(of); c.Err == nil {
		x = c.Labelled(wholeOf(members[0]), of, "")
		rows = c.rowsOf(members, x)
	}
	return c.renamed(rows), c.along("x", x)
}

// rowsOf makes a row of each member of x.
func (c call) rowsOf(members []query.Value, x results.Quantity) []row {
	names := c.rowNames(members)
	return seq.Of(len(members), func(i int) row {
		name := cmp.Or(members[i].Of.Member, c.Locale.Count(i+1))
		if len(members) == 1 {
			name = cmp.Or(members[i].Of.Member, x.Label)
		} else if names != nil {
			name = names[i]
		}
		return row{name: name, of: results.Quantity{Value: members[i], Format: x.Format}}
	})
}

// rowNames returns the data's own names for members that are just its rows: those of its one column in which every text differs.
func (c call) rowNames(members []query.Value) (names []string) {
	chain := c.chainOf(members[0])
	if chain == nil || members[0].Of.Name == "" {
		return nil
	}
	q, err := chain.Model().Quantity(model.GroupOf(members[0].Of.Name), 0)
	if err != nil || q.MemberOf != nil && len(q.MemberOf) != len(members) {
		return nil
	}
	for i, m := range members {
		if m.Of.Member != "" && m.Of.Member != strconv.Itoa(i+1) || q.MemberOf != nil && q.MemberOf[i] != i {
			return nil
		}
	}
	for _, column := range chain.Model().Data() {
		if len(column.Labels) == len(members) && len(column.Values) == len(members) {
			if names != nil {
				return nil
			}
			names = column.Labels // which are in order of first appearance
		}
	}
	return names
}

// renamed gives rows their names=.
func (c call) renamed(rows []row) []row {
	if c.Err == nil && c.Has("names") {
		names := c.Results.Quantity(c.Eval(c.Arg("names")))
		texts := names.Texts()
		for i, among := range c.byRow("names", rows, names.Value) {
			if other := slices.IndexFunc(among, func(at int) bool { return texts[at] != texts[among[0]] }); other > 0 {
				c.Fail(c.Arg("names").Errorf("%s would be called both %q and %q", rows[i].name, texts[among[0]], texts[among[other]]).
					Try("give a column that is the same within each member, or a list with a name for each"))
			}
			rows[i].name = texts[among[0]]
		}
	}
	return rows
}
