package figure

import (
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/stats"
)

var _ = define("pairs", "of", "unknowns truth truth_name from to", pairs)

// mostPaired is as many small charts as fit across a phone.
const mostPaired = 4

// pairs draws each of a few unknowns against each other, and each one's pile on the diagonal.
func pairs(c call) Figure {
	all, truth := c.unknowns(mostPaired), c.Few("truth")
	switch n := len(all); {
	case c.Err != nil:
		return Figure{}
	case n < 2:
		return c.refuse(c.Errorf("pairs needs at least two unknowns").Try("draw one with histogram"))
	case n > mostPaired:
		return c.refuse(c.Arg("unknowns").Errorf("this lists %d unknowns, and at most %d fit on a phone", n, mostPaired).Try("pick members one by one, such as theta[1]"))
	case truth != nil && len(truth) != n:
		return c.refuse(c.Arg("truth").Errorf("truth has %d values, but there are %d unknowns", len(truth), n).Try(`list one for each, like truth="[0, 1]"`))
	case slices.ContainsFunc(all, func(q results.Quantity) bool { return len(q.Numbers) != len(all[0].Numbers) || !q.Of.Draws }):
		return c.refuse(c.Arg("unknowns").Errorf("these are not all the draws of one chain").Try("take each from %s", c.Arg("of").Value))
	}
	// A smaller chart has room for fewer dots.
	shown := sample(len(all[0].Numbers), map[int]int{2: mostDots, 3: 240, 4: 140}[len(all)])
	ch := &chart.Chart{Cloud: true, Alt: c.say("pairs_alt", "Count", len(all))}
	axes := seq.Of(len(all), func(i int) chart.Axis {
		held := coordinates(0, drawn(pair{call: c, x: all[i], y: all[i]}.divergences(0)...))
		if truth != nil {
			held = append(held, truth[i])
		}
		return c.cut(axisOver(all[i], seq.Pick(all[i].Numbers, shown), held), grid{from: c.each("from", i, len(all)), to: c.each("to", i, len(all))}, "")
	})
	if c.Err != nil {
		return Figure{}
	}
	for i, y := range all {
		var facets []*chart.Chart
		for j, x := range all[:i] {
			p := pair{call: c, x: x, y: y}
			facet := &chart.Chart{X: axes[j], Y: axes[i]}
			facet.Add(chart.Layer{Mark: chart.Cloud, Colour: "path", Size: 2.4, Clear: 0.3, Points: p.points(shown), Tip: y.Label})
			if facet.Add(p.divergences(3.6)...); truth != nil {
				facet.Add(p.diamond(chart.At(truth[j], truth[i]), 9))
			}
			if r := stats.Correlation(x.Numbers, y.Numbers); !math.IsNaN(r) {
				ch.Alt += " " + c.say("pairs_correlation_alt", "X", x.Label, "Y", y.Label, "Value", c.Locale.Format(numfmt.Rate).Text(r))
			}
			facets = append(facets, facet)
		}
		ch.Facets = append(ch.Facets, append(facets, c.marginal(y, axes[i])))
		ch.Alt += " " + c.say("pairs_each_alt", "Label", y.Label) + " " + c.summary(y.Describe(results.DefaultLevel), results.DefaultLevel)
	}
	// The axes fit the dots that are shown, and so cut the tails off the piles.
	c.beyond(ch, slices.Max(seq.Of(len(all), func(i int) float64 {
		_, outside := shares(all[i].Value, bins{axes[i].Low, axes[i].High - axes[i].Low, 1})
		return outside
	})))
	chain := c.chainOf(all[0].Value)
	if n := len(all[0].Numbers); n > len(shown) {
		ch.Notes = append(ch.Notes, c.say("scatter_shown", "Shown", len(shown), "Count", n))
	}
	if !c.Has("unknowns") && len(chain.Names()) > len(all) {
		ch.Notes = append(ch.Notes, c.say("pairs_shown", "Shown", len(all), "Count", len(chain.Names())))
	}
	if chain != nil && chain.Divergences() > 0 {
		ch.Alt += " " + c.say("figure_divergences_alt", "Count", chain.Divergences())
	}
	return c.still(ch)
}

// each returns the ith of n unknowns' value of an argument, which gives one for each or one for all. It is nil if not given.
func (c call) each(name string, i, n int) *float64 {
	values := c.Few(name)
	if len(values) == 1 || len(values) == n {
		return &values[i%len(values)]
	} else if values != nil {
		c.Fail(c.Arg(name).Errorf("%s has %d values, but there are %d unknowns", name, len(values), n).Try(`give one for all, or one for each, like %s="[0, 1]"`, name))
	}
	return nil
}

// marginal draws the pile of q in bars that fill an axis.
func (c call) marginal(q results.Quantity, x chart.Axis) *chart.Chart {
	const bars = 16
	b := bins{x.Low, (x.High - x.Low) / bars, bars}
	if low, high := math.Ceil(x.Low), math.Floor(x.High); x.Whole && low <= high {
		width := math.Ceil((high - low + 1) / bars)
		b = bins{low - 0.5, width, int((high - low + 1) / width)}
	}
	heights, _ := shares(q.Value, b)
	share := c.say("histogram_share_of_steps")
	y := chart.Axis{Title: share, Format: c.Locale.Format(numfmt.Share), High: max(slices.Max(heights), 0.01)}
	return &chart.Chart{X: x, Y: y, Layers: []chart.Layer{b.bars(heights, share)}}
}
