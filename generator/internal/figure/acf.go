package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/query"
	"github.com/wander/wander/sampler/stats"
)

var _ = define("acf", "of", "label name versus versus_name to xlabel ylabel", acf)

const (
	mostLags = 10_000
	// faded is the autocorrelation under which a walker has as good as forgotten where it was.
	faded = 0.05
)

// acf draws how alike draws are, by how many steps lie between them.
func acf(c call) Figure {
	const mostBars, mostPlaces = 40, 200
	of, last := c.List("of", "", c.Results.Eval), c.Whole("to", 1, mostLags, 0)
	names, all := [2]string{}, [][]float64{c.correlations("of", of.Value, last)}
	if c.Has("versus") {
		var versus *results.Quantity
		versus, names[0], names[1] = c.versus(&of)
		all = append(all, c.correlations("versus", versus.Value, last))
	}
	if c.Err != nil {
		return Figure{}
	}
	if last == 0 { // far enough to see the slower one fade
		for _, by := range all {
			last = max(last, 20, (slices.IndexFunc(by, func(r float64) bool { return r < faded })+len(by))%len(by)*3/2)
		}
		step := max(1, int(chart.NiceStep(float64(last)/5)))
		last = (last + step - 1) / step * step
	}
	for _, by := range all {
		last = min(last, len(by)-1)
	}
	stride, rate := max(1, int(chart.NiceStep(float64(last)/mostPlaces))), c.Locale.Format(numfmt.Rate)
	ch := &chart.Chart{
		X:   chart.Axis{Title: c.say("acf_lag"), Format: c.Locale.Format(numfmt.Count), Whole: true, Low: -0.6, High: float64(last) + 0.6},
		Y:   chart.Axis{Title: c.say("acf_axis", "Label", of.Label), Format: rate, High: 1},
		Alt: c.say("acf_alt", "Label", of.Label, "Count", last),
	}
	for i, by := range all {
		l := chart.Layer{Mark: chart.Bars, Colour: "pile", Size: 1, Single: true, Tip: c.say("acf_value")}
		if i > 0 {
			l = chart.Layer{Colour: "versus", Size: 2}
		} else if last > mostBars {
			l.Mark, l.Colour, l.Size = chart.Area, "path", 2
		}
		l.Points = seq.Of(last/stride+1, func(i int) chart.Point { return chart.At(float64(i*stride), by[i*stride]) })
		if len(all) > 1 {
			l.Key, l.Tip = names[i], names[i]
			ch.Alt += " " + c.say("acf_name_alt", "Name", names[i])
		}
		ch.Add(l)
		ch.Y.Low = min(ch.Y.Low, math.Floor(slices.Min(coordinates(1, drawn(l)))*20)/20)
		for _, lag := range slices.Compact([]int{1, max(1, last/4), last}) {
			ch.Alt += " " + c.say("acf_lag_alt", "Lag", lag, "Value", rate.Text(by[lag]))
		}
	}
	return c.still(ch)
}

// correlations returns an argument's autocorrelation at each lag up to the last, or if that is 0, until well after it fades.
func (c call) correlations(name string, v query.Value, last int) []float64 {
	const quick, longest = 100, 250_000
	if c.Err != nil {
		return nil
	}
	walkers := 1
	if chain := c.chainOf(v); chain != nil && v.Of.Draws {
		walkers = chain.Walkers
	}
	each, pile := len(v.Numbers)/walkers, v.Pile()
	if low, high := span(v.Numbers); v.Weights != nil || each < 3 || low == high {
		c.Fail(c.Arg(name).Errorf("this has no autocorrelation: it is too short, or never changes").Try("give the draws of a chain that moves, such as walk.p"))
		return nil
	}
	if each > longest { // more would not move a pixel
		var starts []float64
		for w := range walkers {
			starts = append(starts, v.Numbers[w*each:][:longest]...)
		}
		pile = stats.NewPile(starts, walkers)
	}
	by := pile.Autocorrelation(cmp.Or(last, quick))
	if last == 0 && (c.Has("versus") || slices.Min(by[:len(by)*2/3]) >= faded) {
		by = pile.Autocorrelation(min(max(each/4, quick), 1000))
	}
	return by
}
