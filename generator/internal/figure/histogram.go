package figure

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/query"
)

var _ = define("histogram", "of", "label format name exact exact_name from to points level truth truth_name versus versus_name prior prior_name play xlabel ylabel", histogram)

func histogram(c call) Figure {
	p := c.pile()
	if c.Has("versus") {
		p.versus, p.name, p.versusName = c.versus(&p.of)
	}
	p.prior = c.prior(p.of)
	if play := c.Flag("play"); c.Err != nil {
		return Figure{}
	} else if !play {
		return c.still(p.chart(p.bins()))
	}
	w := c.walks("of", "")
	if c.Err != nil {
		return Figure{}
	}
	chain := w.chain
	return c.playable(chain, chain.Walkers, chain.Steps, true, func(from int, stops []int) *chart.Chart {
		p := p
		if from < chain.Burn {
			p.of.Value, p.level = w.Value, 0 // the legend's mean and range are those of the kept steps
		}
		b := p.bins()
		view := p.chart(b)
		bars := &view.Layers[0]
		bars.Track = tally(b, w.each, from, stops)
		bars.Track.Floor = view.Y.High
		return view
	})
}

// A pile is what a histogram shows. Only of is needed.
type pile struct {
	call
	of               results.Quantity
	versus           *results.Quantity
	name, versusName string
	// exact is drawn over the pile: as a curve, or as the scores of grid.
	exact *query.Value
	grid  grid
	prior *prior
	// level shades a central range and marks the mean.
	level float64
	truth []float64
	// also are other values that the axis must hold.
	also []float64
}

func (c call) pile() pile {
	p := pile{call: c, of: c.along("x", c.List("of", "", c.Results.Eval)), name: c.Words("name"), grid: c.grid(), level: c.Level(0), truth: c.Few("truth")}
	var exact query.Value
	switch wanted, written := c.asks("exact"); {
	case c.Err != nil || !wanted:
		if c.Err == nil && c.Has("points") {
			c.Fail(c.Arg("points").Errorf("points= scores the exact answer, which is not asked for").Try("add exact=true"))
		}
		return p
	case !written:
		var err error
		exact, err = c.Results.Scope().Exact(c.Arg("of").Value)
		c.Fail(c.Arg("exact").Here(err))
	default:
		exact = c.Eval(c.Arg("exact"))
	}
	if c.Err == nil && exact.Weights == nil {
		c.Fail(c.Arg("exact").Errorf("exact is true, false or an exact answer").Try(`write exact=true, or exact="exact(walk.p)"`))
	}
	p.exact = &exact
	return p
}

func (p pile) bins() bins {
	shown := [][]float64{bulk(p.of.Value), p.truth, p.also}
	if p.versus != nil {
		shown = append(shown, bulk(p.versus.Value))
	}
	if p.exact != nil {
		shown = append(shown, extent(*p.exact))
	}
	if p.prior != nil {
		shown = append(shown, p.prior.room(span(shown...)))
	}
	low, high := p.grid.span(span(shown...))
	return binsOver(low, high, p.whole(), len(p.of.Numbers))
}

func (p pile) whole() bool { return p.of.Whole() && (p.versus == nil || p.versus.Whole()) }

// chart draws the pile. Its first layer is the bars.
func (p pile) chart(b bins) *chart.Chart {
	f, title := p.of.Format, p.say("histogram_share")
	if p.of.Of.Chain != "" && p.of.Weights == nil {
		title = p.say("histogram_share_of_steps")
	}
	heights, outside := shares(p.of.Value, b)
	described := sync.OnceValue(func() results.Description { return p.described(p.of.Value) })
	ch := &chart.Chart{
		X:   chart.Axis{Title: p.of.Label, Format: f, Whole: p.whole(), Low: b.Low, High: b.high()},
		Y:   chart.Axis{Title: title, Format: p.Locale.Format(numfmt.Share)},
		Alt: p.alt(described, p.name, b, heights),
	}
	ch.Add(b.bars(heights, cmp.Or(p.name, title)))
	if p.versus != nil || p.exact != nil || p.prior != nil {
		ch.Layers[0].Key = cmp.Or(p.name, p.kind())
	}
	if p.versus != nil {
		name := p.versusName
		rival, beyond := shares(p.versus.Value, b)
		outside = max(outside, beyond)
		ch.Add(chart.Layer{Mark: chart.Steps, Colour: "versus", Size: 2, Points: b.points(rival), Key: name, Tip: name})
		ch.Alt += " " + p.alt(func() results.Description { return p.described(p.versus.Value) }, name, b, rival)
	}
	if p.exact != nil {
		ch.Add(p.exactLayer(b))
		ch.Alt += " " + p.say("histogram_other_alt", "Name", ch.Layers[len(ch.Layers)-1].Key) + " " + p.numbers(p.described(*p.exact))
	}
	if p.prior != nil {
		p.addPrior(ch, b)
	}
	ch.Y.High = chart.Ceiling(max(0.01, slices.Max(coordinates(1, drawn(ch.Layers...)))))
	if p.level > 0 {
		d := described()
		ch.Add(
			chart.Layer{Colour: "ink", Size: 1.5, Tall: true, Points: chart.Uprights(d.Centre), Key: p.told(p.centre(d), d.CentreText)},
			chart.Layer{Mark: chart.Shade, Colour: "wash", Points: chart.Between(d.Low, d.High), Key: p.told(p.rangeName(p.level), d.RangeText)},
		)
	}
	p.markTruth(ch, p.truth, f, chart.Layer{Points: chart.Uprights(p.truth...), Tall: true})
	p.beyond(ch, outside)
	return ch
}

// kind says what the bars are, for a legend that has something else in it too.
func (p pile) kind() string {
	switch {
	case p.of.Weights != nil:
		return p.say("histogram_exact")
	case p.of.Of.Chain == "" && !p.of.Of.Draws:
		return p.say("figure_data")
	}
	return p.say("histogram_pile")
}

// curve returns the share that v gives a bin at each of some values: at the middles of
// the bins, or all along them if it is an exact answer that is not whole.
func (p pile) curve(v query.Value, b bins, g grid) []chart.Point {
	if v.Weights == nil || v.Whole() {
		masses, _ := shares(v, b)
		return b.points(masses)
	}
	low, high := g.span(b.Low, b.high())
	points := g.score(low, high, v, v.Density)
	for _, point := range points {
		point[1] = min(point[1]*b.Width, 1) // a density can be unbounded, but no bar could be taller than the whole
	}
	return points
}

func (p pile) exactLayer(b bins) chart.Layer {
	l, name := chart.Layer{Colour: "exact", Size: 2, Points: p.curve(*p.exact, b, p.grid)}, p.say("histogram_exact")
	if p.exact.Whole() {
		l.Mark, l.Size = chart.Diamonds, min(max(math.Round(183/float64(b.Count)), 5), 11)
	} else if p.grid.points > 0 {
		l.Mark, l.Size, name = chart.Cloud, 4, p.say("figure_grid", "Count", p.grid.points)
	}
	l.Key = cmp.Or(p.Words("exact_name"), name)
	l.Tip = l.Key
	return l
}

// alt returns the text alternative of some bars: each of a few, or else their description, which takes time.
func (p pile) alt(described func() results.Description, name string, b bins, heights []float64) string {
	const mostListed = 12
	label := p.of.Label
	if name != "" {
		label = p.say("histogram_named", "Label", label, "Name", name)
	}
	if !p.whole() || b.Width != 1 || b.centre(0) != math.Round(b.centre(0)) || b.Count > mostListed {
		return p.say("histogram_alt", "Label", label) + " " + p.numbers(described())
	}
	each := seq.Of(b.Count, func(i int) string {
		return p.say("figure_has", "Value", p.of.Format.Text(b.centre(i)), "Amount", p.Locale.Format(numfmt.Share).Text(heights[i]))
	})
	return p.say("histogram_values_alt", "Label", label, "Values", p.of.Format.Join(each))
}

// described sums up v in the pile's format.
func (p pile) described(v query.Value) results.Description {
	return results.Quantity{Value: v, Format: p.of.Format}.Describe(cmp.Or(p.level, results.DefaultLevel))
}

func (p pile) numbers(d results.Description) string {
	return p.summary(d, cmp.Or(p.level, results.DefaultLevel))
}
