package figure

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/query"
	"github.com/wander/wander/sampler/stats"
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
	truth := c.compare(rows)
	if c.Err != nil {
		return Figure{}
	}
	if sorted {
		means, order := collect(len(rows), func(i int) float64 { return rows[i].of.Mean() }), sample(len(rows), len(rows))
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(means[b], means[a]) })
		rows = pick(rows, order)
	}
	all := len(rows)
	rows = pick(rows, sample(all, mostRows))
	ch := c.drawRows(rows, x, level, truth)
	if all > mostRows {
		ch.Notes = []string{c.say("forest_shown", "Shown", mostRows, "Count", all)}
	}
	return c.still(ch)
}

// rows reads of= and names=. x has the title and the format of the axis that the rows share.
func (c call) rows() (rows []row, x results.Quantity) {
	of := c.Arg("of")
	if _, isChain := c.Results.Scope().Chains[of.Value]; isChain {
		x = c.Labelled(query.Value{}, diag.Text{}, "")
		unknowns := c.unknowns(math.MaxInt)
		for _, q := range unknowns {
			if q.Of.Member != "" && chart.TextWidth(q.Label) > chart.Width/2 { // the group's own name leaves room for the member's
				q.Label = groupOf(q.Of.Name) + " [" + q.Of.Member + "]"
			}
			rows = append(rows, row{name: q.Label, of: q})
		}
		if c.Err == nil && !slices.ContainsFunc(unknowns, func(q results.Quantity) bool { return q.Format != unknowns[0].Format }) {
			x.Format = unknowns[0].Format
		}
	} else if c.Has("unknowns") {
		c.Fail(c.Arg("unknowns").Errorf("unknowns= picks from a chain, and %s is not one", of.Value).Try("name the chain alone, or leave unknowns= out"))
	} else if members := c.members(of); c.Err == nil {
		group := members[0]
		group.Of.Name, group.Of.Member = groupOf(group.Of.Name), ""
		x = c.Labelled(group, of, "")
		for i, m := range members {
			name := cmp.Or(m.Of.Member, c.Locale.Count(i+1))
			if len(members) == 1 {
				name = cmp.Or(m.Of.Member, x.Label)
			}
			rows = append(rows, row{name: name, of: results.Quantity{Value: m, Format: x.Format}})
		}
	}
	if c.Err == nil && c.Has("names") {
		names := c.Results.Quantity(c.Eval(c.Arg("names")))
		texts := names.Texts()
		for i, among := range c.byRow("names", rows, names.Value) {
			rows[i].name = texts[among[0]]
		}
	}
	return rows, c.along("x", x)
}

// groupOf returns z for z[3].
func groupOf(name string) string {
	group, _, _ := strings.Cut(name, "[")
	return group
}

// byRow returns which elements of a list belong to each row. A column of the data goes by
// the rows of each member, as the members need not be in the data's order.
func (c call) byRow(name string, rows []row, list query.Value) [][]int {
	among, first := make([][]int, len(rows)), rows[0].of.Of
	memberOf := collect(len(rows), func(i int) int { return i })
	if chain := c.chainOf(rows[0].of.Value); chain != nil && list.Of.Chain == "" && !strings.HasPrefix(c.Arg(name).Value, "[") {
		q, err := chain.Model().Quantity(groupOf(first.Name), 0)
		if err == nil && len(q.Members) == len(rows) && len(q.MemberOf) == len(list.Numbers) {
			memberOf = q.MemberOf
		}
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

// compare gives the rows their versus= and truth=, and returns a truth that holds for them all.
func (c call) compare(rows []row) (truth []float64) {
	perRow := func(name string, list query.Value, set func(r *row, x float64)) {
		if c.Err == nil && list.Labels != nil {
			c.Fail(c.Arg(name).Errorf("%s needs numbers, but this is a column of text", name).Try("give a column of numbers"))
		}
		for i, among := range c.byRow(name, rows, list) {
			set(&rows[i], stats.Mean(pick(list.Numbers, among)))
		}
	}
	if c.Has("versus") {
		others, err := c.Results.Members(c.Arg("versus"), 0)
		switch c.Fail(err); {
		case err != nil:
		case len(others) == len(rows) && others[0].Of.Draws:
			for i := range rows {
				rows[i].versus = others[i]
			}
		case len(others) > 1:
			c.Fail(c.Arg("versus").Errorf("versus has %d members, but the forest has %d rows", len(others), len(rows)).Try("give the same group of another chain"))
		default:
			perRow("versus", others[0], func(r *row, x float64) { r.versus.Numbers = []float64{x} })
		}
	}
	if !c.Has("truth") {
		return nil
	}
	list := c.Eval(c.Arg("truth"))
	if len(list.Numbers) == 1 {
		return list.Numbers
	}
	perRow("truth", list, func(r *row, x float64) { r.truth = []float64{x} })
	return nil
}

// ranges are the layers that draw some rows' draws: a thin line, a thick one and a dot.
type ranges [3]chart.Layer

func newRanges(colour string) ranges {
	return ranges{{Colour: colour, Size: 1.25}, {Colour: colour, Size: 4}, {Mark: chart.Cloud, Colour: "ink", Size: 6}}
}

func (r *ranges) add(q results.Quantity, level, y float64) results.Description {
	d := q.Describe(level)
	r[0].Points = append(r[0].Points, chart.At(d.Low, y), chart.At(d.High, y), nil)
	if low, high := q.Central(innerLevel); level > innerLevel {
		r[1].Points = append(r[1].Points, chart.At(low, y), chart.At(high, y), nil)
	}
	r[2].Points = append(r[2].Points, chart.At(d.Centre, y))
	return d
}

func (c call) drawRows(rows []row, x results.Quantity, level float64, truth []float64) *chart.Chart {
	const mostSaid = 12
	rangeName, versusName, truthName := c.rangeName(level), c.versusName(), c.truthName(1)
	own, other := newRanges("path"), newRanges("versus")
	raw := chart.Layer{Mark: chart.Diamonds, Colour: "exact", Size: 9, Key: versusName}
	truths := chart.Layer{Mark: chart.Crosses, Colour: "truth", Size: 8, Key: truthName}
	apart, pitch := 0.0, 22
	if len(rows[0].versus.Numbers) > 1 {
		apart, pitch = 0.18, 26
	} else if len(rows) > 20 {
		pitch, raw.Size = 15, 7
	}
	alt := c.say("forest_alt", "Count", len(rows), "Level", c.percent(level))
	var centres []string
	for i, r := range rows {
		y, f := float64(-i), r.of.Format
		d := own.add(r.of, level, y+apart)
		centres = append(centres, c.centre(d))
		told := []string{c.told(c.centre(d), d.CentreText), c.told(rangeName, d.RangeText)}
		if len(r.versus.Numbers) > 1 {
			d := other.add(results.Quantity{Value: r.versus, Format: f}, level, y-apart)
			told = append(told, c.told(versusName, c.say("forest_centre", "Value", d.CentreText, "Range", d.RangeText)))
		} else if len(r.versus.Numbers) == 1 {
			raw.Points, told = append(raw.Points, chart.At(r.versus.Numbers[0], y)), append(told, c.told(versusName, f.Text(r.versus.Numbers[0])))
		}
		if r.truth != nil {
			truths.Points, told = append(truths.Points, chart.At(r.truth[0], y)), append(told, c.told(truthName, f.Text(r.truth[0])))
		}
		own[2].Texts = append(own[2].Texts, r.name+"\n"+strings.Join(told, "\n"))
		if i < mostSaid {
			alt += " " + c.say("forest_row_alt", "Name", r.name, "Numbers", strings.Join(told, "; "))
		}
	}
	slices.Sort(centres)
	own[2].Key = strings.Join(slices.Compact(centres), " / ")
	own[0].Key, own[2].Tip = rangeName, own[2].Key
	if level > innerLevel {
		own[1].Key = c.percent(innerLevel)
	}
	if other[1].Key = versusName; apart > 0 {
		own[1].Key = cmp.Or(c.Words("name"), c.Arg("of").Value)
	}
	layers := slices.DeleteFunc(slices.Concat(own[:2], other[:2], []chart.Layer{raw, truths, other[2], own[2]}), func(l chart.Layer) bool { return l.Points == nil })
	ch := &chart.Chart{
		X: c.bounded(axisOver(x, coordinates(0, drawn(layers...)), truth), ""), Y: chart.Rows("", collect(len(rows), func(i int) string { return rows[i].name })),
		Height: pitch*len(rows) + 6, Alt: alt,
	}
	ch.X.Whole = false
	if ch.X.Low < 0 && ch.X.High > 0 {
		ch.Add(chart.Layer{Colour: "edge", Size: 1, Tall: true, Points: chart.Uprights(0)})
	}
	ch.Add(layers...)
	c.markTruth(ch, truth, x.Format, chart.Layer{Tall: true, Points: chart.Uprights(truth...)})
	return ch
}
