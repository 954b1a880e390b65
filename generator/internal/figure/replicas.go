package figure

import (
	"cmp"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
	"github.com/wander/wander/sampler/stats"
)

var _ = define("replicas", "of", "label format lines rows level names name data from to xlabel ylabel", replicas)

// replicas draws data sets that the model has simulated, under the real one, or row by row
// beside it. Of a statistic of such a set, it draws the pile, and marks the real one's.
func replicas(c call) Figure {
	const usual, most = 25, 100
	of, lines := c.Arg("of"), c.Whole("lines", 1, most, usual)
	rows, err := c.Results.Members(of, 2*lines) // thinning keeps only about so many
	if err != nil {
		return c.refuse(err)
	}
	whole := wholeOf(rows[0])
	if len(rows) == 1 {
		whole = rows[0]
	}
	chain := c.chainOf(whole)
	if chain == nil || !whole.Of.Draws || !c.Has("data") && !simulated(chain, wholeOf(whole).Of.Name) {
		return c.refuse(of.Errorf("%s is not simulated data", of.Value).Try(`add a line such as again = simulate(y) to the model, and write of="fit.again"`))
	}
	x, seen := c.Labelled(whole, of, ""), c.observed(whole.Of, len(rows))
	if c.Err != nil {
		return Figure{}
	}
	if len(rows) > 1 && !c.Has("label") && seen.Label != "" { // the axis is the data's as much as the replicas'
		x.Label = seen.Label
	}
	if !c.Has("format") && x.Format == c.Locale.Format(numfmt.Format{}) {
		x.Format = seen.Format
	}
	if x = c.along("x", x); len(rows) == 1 {
		return c.statistic(x, chain, seen.Numbers[0])
	}
	var sets [][]float64
	for _, draw := range sample(len(whole.Numbers), lines) {
		sets = append(sets, seq.Of(len(rows), func(i int) float64 { return rows[i].Numbers[draw] }))
	}
	x.Value = query.Value{Numbers: append(slices.Concat(sets...), seen.Numbers...)}
	if c.byRows(x, seen.Numbers) {
		return c.intervals(x, seen.Numbers)
	}
	return c.overlay(x, sets, seen.Numbers)
}

// mostCounted is the widest span of whole numbers that each get a share of their own.
const mostCounted = 30

// byRows reads rows=. Unasked, it is true of data that is too few values for a smooth curve, or to give each count a share.
func (c call) byRows(x results.Quantity, seen []float64) bool {
	const few, enoughEach = 30, 3
	low, high := span(bulk(x.Value), seen)
	rows := c.Has("level") || c.Has("names") || !c.Has("lines") && len(seen) <= few && (!x.Whole() || float64(len(seen)) < enoughEach*(high-low+1))
	if c.Has("rows") {
		rows = c.Flag("rows")
	}
	for name, ofRows := range map[string]bool{"level": true, "names": true, "lines": false} {
		if c.Has(name) && ofRows != rows {
			c.Fail(c.Errorf("lines= is for whole sets, and level= and names= are for rows=true").Try("give those of one kind"))
		}
	}
	return rows
}

// intervals draws the range of each row's simulated values, and marks its real one.
func (c call) intervals(x results.Quantity, seen []float64) Figure {
	const mostSimulated, fewest = 2_000_000, 1000 // values in all, and sets
	members, err := c.Results.Members(c.Arg("of"), max(fewest, mostSimulated/len(seen)))
	if err != nil {
		return c.refuse(err)
	}
	rows, level := c.renamed(c.rowsOf(members, x)), c.Level(results.DefaultLevel)
	if c.Err != nil {
		return Figure{}
	}
	for i := range rows {
		rows[i].versus.Numbers = seen[i : i+1]
	}
	ch := c.drawRows(rows, x, level, nil, "", cmp.Or(c.Words("name"), c.say("figure_data")))
	ch.Y.Title = c.say("replicas_by_row")
	return c.still(ch)
}

// statistic draws the pile of a number that sums up each simulated set.
func (c call) statistic(q results.Quantity, chain *sampler.Chain, seen float64) Figure {
	const mostSimulated, fewest = 20_000_000, 4000 // rows in all, and sets
	sets, err := c.Results.Members(c.Arg("of"), max(fewest, mostSimulated/max(chain.Model().Rows(), 1)))
	if err != nil {
		return c.refuse(err)
	}
	q.Value = sets[0]
	p := pile{call: c, of: q, grid: c.ends(""), also: []float64{seen}}
	if c.Err != nil {
		return Figure{}
	}
	ch, name, above := p.chart(p.bins()), cmp.Or(c.Words("name"), c.say("figure_data")), 0
	for _, x := range q.Numbers {
		if x >= seen {
			above++
		}
	}
	// Whole percents are as many as the usual length of a chain supports.
	share := c.Locale.Format(numfmt.Format{Fixed: true, Suffix: "%", Shift: 2}).Text(float64(above) / float64(len(q.Numbers)))
	ch.Y.Title, ch.Layers[0].Tip, ch.Layers[0].Key = c.say("replicas_share"), c.say("replicas_share"), c.say("replicas_all")
	ch.Add(chart.Layer{Colour: "ink", Size: 2.25, Tall: true, Points: chart.Uprights(seen), Key: c.told(name, q.Format.Text(seen))})
	ch.Notes = append(ch.Notes, c.say("replicas_above", "Share", share))
	ch.Alt += " " + c.say("replicas_above_alt", "Name", name, "Value", q.Format.Text(seen), "Share", share)
	return c.still(ch)
}

// overlay draws each set as a line: its share of each whole number, or a smooth curve. x has all of their values.
func (c call) overlay(x results.Quantity, sets [][]float64, seen []float64) Figure {
	low, high := span(bulk(x.Value), seen)
	ch := &chart.Chart{X: c.bounded(axis(x, low, high), "")}
	if c.Err != nil {
		return Figure{}
	}
	low, high = ch.X.Low, ch.X.High
	name := cmp.Or(c.Words("name"), c.say("figure_data"))
	own := chart.Layer{Colour: "ink", Size: 2.25, Key: name, Tip: name}
	others := chart.Layer{Colour: "pile", Size: 0.9, Clear: 0.15, Key: c.say("replicas_sets", "Count", len(sets))}
	var line func(values []float64) []chart.Point
	if ch.X.Whole && high-low <= mostCounted {
		b := binsOver(low, high, true, 0)
		ch.X.Low, ch.X.High, ch.Y = b.Low, b.high(), chart.Axis{Title: c.say("replicas_rows"), Format: c.Locale.Format(numfmt.Share)}
		line = func(values []float64) []chart.Point {
			inside, _ := shares(query.Value{Numbers: values}, b)
			return b.points(inside)
		}
	} else {
		ch.X.Low, ch.X.High = chart.Widened(low, high)
		ch.Y = chart.Axis{Title: c.say("replicas_density"), Format: c.Locale.Format(numfmt.Format{})}
		line = func(values []float64) []chart.Point {
			return density(query.Value{Numbers: values}, x.Numbers, ch.X.Low, ch.X.High, 1)
		}
	}
	for _, set := range sets {
		others.Points = append(append(others.Points, line(set)...), nil)
	}
	own.Points = line(seen)
	if ch.Add(others, own); len(own.Points) <= mostCounted+1 {
		ch.Add(chart.Layer{Mark: chart.Cloud, Colour: "ink", Size: 6, Points: own.Points})
	}
	ch.Y.High = chart.Ceiling(slices.Max(append(coordinates(1, drawn(others, own)), 1e-3/(ch.X.High-ch.X.Low))))
	_, outside := shares(x.Value, bins{ch.X.Low, ch.X.High - ch.X.Low, 1})
	c.beyond(ch, outside)
	over := func(f func([]float64) float64) string { return x.Format.Range(span(seq.Map(sets, f))) }
	least, greatest := slices.Min[[]float64], slices.Max[[]float64]
	ch.Alt = c.say("replicas_alt", "Label", x.Label, "Count", len(sets), "Mean", x.Format.Text(stats.Mean(seen)), "Range", x.Format.Range(span(seen)),
		"Means", over(stats.Mean), "Lows", over(least), "Highs", over(greatest))
	return c.still(ch)
}
