package figure

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

// A Pile is what a histogram shows. Only Of is needed.
type Pile struct {
	Of     Quantity
	Versus *Quantity
	// The legend's words for Of, Versus and Exact.
	Name, VersusName, ExactName string
	// Exact is drawn over the pile: as a curve, or as the scores of Grid.
	Exact *query.Value
	Grid  Grid
	// Level shades a central range and marks the mean.
	Level float64
	Truth []float64
}

// Central returns the ends of the range that holds the middle level of v.
func Central(v query.Value, level float64) (low, high float64) {
	ends := v.Quantiles((1-level)/2, (1+level)/2)
	return ends[0], ends[1]
}

// RangeName returns the words for a central range: "90% range".
func RangeName(level float64) string { return numfmt.Format{Suffix: "% range"}.Text(level * 100) }

// Histogram draws a pile.
func Histogram(p Pile) (Figure, error) { return still(p.chart(p.bins())) }

// PlayHistogram draws a pile that grows step by step. path has every step of Of.
func PlayHistogram(p Pile, c *sampler.Chain, path Quantity) (Figure, error) {
	return playable(c, c.Walkers, c.Steps, true, func(from int, stops []int) *chart {
		p := p
		if from < c.Burn {
			p.Of, p.Level = path, 0 // the legend's mean and range are those of the kept steps
		}
		b := p.bins()
		view := p.chart(b)
		r := tally("pile", b, walkersOf(c, path.Numbers), from, stops)
		r.Floor = view.y.high
		view.reels = append(view.reels, r)
		return view
	})
}

// bulk returns the span of v, less any far tails that would squeeze the rest into a few bars.
func bulk(v query.Value) []float64 {
	if v.Weights != nil {
		return trimmed(v, v.Quantiles(1e-4, 1-1e-4))
	}
	low, high := span(v.Numbers)
	if mean := v.Mean(); max(high-mean, mean-low) > 7*spread(v.Numbers, mean) && len(v.Numbers) >= 1000 {
		return trimmed(v, []float64{low, high})
	}
	return []float64{low, high}
}

// trimmed moves the ends of v in, past a tail whose loss makes the span enough times shorter.
func trimmed(v query.Value, ends []float64) []float64 {
	for _, cut := range []struct{ tail, times float64 }{{0.005, 2}, {0.025, 4}} {
		inner := v.Quantiles(cut.tail, 1-cut.tail)
		length := inner[1] - inner[0]
		if length == 0 || ends[1]-ends[0] <= cut.times*length {
			continue
		}
		for i := range ends {
			if math.Abs(ends[i]-inner[i]) > length/4 { // a pile with one long tail keeps its other end
				ends[i] = inner[i]
			}
		}
	}
	return ends
}

// spread returns the mean distance from the mean: a test for far tails that needs no sorting.
func spread(xs []float64, mean float64) float64 {
	sum := 0.0
	for _, x := range xs {
		sum += math.Abs(x - mean)
	}
	return sum / float64(len(xs))
}

func (p Pile) bins() bins {
	shown := [][]float64{bulk(p.Of.Value), p.Truth}
	if p.Versus != nil {
		shown = append(shown, bulk(p.Versus.Value))
	}
	if p.Exact != nil {
		low, high := Extent(*p.Exact)
		shown = append(shown, []float64{low, high})
	}
	low, high := p.Grid.span(span(shown...))
	return binsOver(low, high, p.whole(), len(p.Of.Numbers))
}

func (p Pile) whole() bool { return p.Of.Whole() && (p.Versus == nil || p.Versus.Whole()) }

// binsOver returns bins with round edges for n values, or a bin for each whole number.
func binsOver(low, high float64, whole bool, n int) bins {
	const mostValues = 60
	if whole && high-low < mostValues {
		return bins{math.Round(low) - 0.5, 1, int(math.Round(high)-math.Round(low)) + 1}
	}
	low, high = widened(low, high)
	step := niceStep((high - low) / min(mostBins, max(8, 2*math.Sqrt(float64(n)))))
	first := math.Floor(low/step + 1e-9)
	return bins{exactly(first * step), step, max(1, int(math.Ceil(high/step-1e-9)-first))}
}

// shares returns the share of v in each bin, and the share in none.
func shares(v query.Value, b bins) (inside []float64, outside float64) {
	inside, total := make([]float64, b.Count), 0.0
	for i, x := range v.Numbers {
		weight := 1.0
		if v.Weights != nil {
			weight = v.Weights[i]
		}
		if bin := b.index(x); bin >= 0 {
			inside[bin] += weight
		} else {
			outside += weight
		}
		total += weight
	}
	for i := range inside {
		inside[i] /= total
	}
	return inside, outside / total
}

func (p Pile) chart(b bins) *chart {
	heights, outside := shares(p.Of.Value, b)
	var rival []float64
	if p.Versus != nil {
		var beyond float64
		rival, beyond = shares(p.Versus.Value, b)
		outside = max(outside, beyond)
	}
	exact := p.exactPoints(b)
	_, tallest := span(heights, rival, collect(len(exact), func(i int) float64 { return exact[i][1] }), []float64{0.01})
	title := "Share"
	if p.Of.Of.Chain != "" && p.Of.Weights == nil {
		title = "Share of steps"
	}
	c := newChart(axis{p.Of.Label, p.Of.Format, p.whole(), b.Low, b.high()}, axis{Title: title, Format: numfmt.Share, high: ceiling(tallest)})

	var low, high float64
	if p.Level > 0 {
		low, high = Central(p.Of.Value, p.Level)
		c.shade("range", "wash", low, high)
	}
	c.bars("pile", "pile", b, heights)
	c.tip("pile", cmp.Or(p.Name, title))
	c.alt = p.describe(p.Of, p.Name, b, heights)
	if p.Versus != nil || p.Exact != nil {
		c.key("bar", "pile", cmp.Or(p.Name, "The pile"))
	}
	if p.Versus != nil {
		name := p.VersusName
		c.outline("versus", "versus", b, rival)
		c.key("line", "versus", name)
		c.tip("versus", name)
		c.alt += " " + p.describe(*p.Versus, name, b, rival)
	}
	p.drawExact(c, b, exact)
	if p.Level > 0 {
		mean := p.Of.Mean()
		c.line("mean", "ink", 1.5, c.upright(min(max(mean, c.x.low), c.x.high)))
		c.key("line", "ink", "Mean "+p.Of.Format.Text(mean))
		c.key("shade", "wash", RangeName(p.Level)+" "+p.Of.Format.Range(low, high))
	}
	c.truth(p.Truth, p.Of.Format, c.upright)
	c.beyond(outside)
	return c
}

// beyond owns up to the share of a pile that its axis leaves out.
func (c *chart) beyond(share float64) {
	if share > 0.0005 {
		c.key("note", "", numfmt.Share.Text(share)+" lies beyond the axis")
	}
}

// outline draws a second pile as the line round its bars.
func (c *chart) outline(name, colour string, b bins, heights []float64) {
	points := collect(b.Count, func(i int) point { return at(b.centre(i), heights[i]) })
	c.line(name, colour, 2, points).Step = "middle"
}

// truth marks the true values, each by the line that across gives it.
func (c *chart) truth(values []float64, f numfmt.Format, across func(float64) []point) {
	if len(values) == 0 {
		return
	}
	var lines []point
	for _, value := range values {
		lines = append(append(lines, across(value)...), nil)
	}
	c.dashes("truth", "truth", lines...)
	c.key("dash", "truth", "True value "+f.List(values))
	c.alt += " The true value is " + f.List(values) + "."
}

// exactPoints returns the share that the exact answer gives a bin at each of some values.
func (p Pile) exactPoints(b bins) []point {
	if p.Exact == nil {
		return nil
	}
	if p.Exact.Whole() {
		masses, _ := shares(*p.Exact, b)
		return collect(b.Count, func(i int) point { return at(b.centre(i), masses[i]) })
	}
	low, high := p.Grid.span(b.Low, b.high())
	xs, densities := p.Grid.score(low, high, p.Exact.Density)
	// A density can be unbounded at an edge. No bar could be taller than the whole.
	return collect(len(xs), func(i int) point { return at(xs[i], min(densities[i]*b.Width, 1)) })
}

func (p Pile) drawExact(c *chart, b bins, points []point) {
	name := cmp.Or(p.ExactName, "Exact answer")
	switch {
	case p.Exact == nil:
		return
	case p.Exact.Whole():
		c.dots("exact", "exact", min(max(math.Round(c.across(b.Width)*0.8), 5), 11), points).Symbol = "diamond"
		c.key("diamond", "exact", name)
	case p.Grid.Points > 0:
		name = cmp.Or(p.ExactName, count(p.Grid.Points)+" grid scores")
		c.cloud("exact", "exact", 4, points)
		c.key("dot", "exact", name)
	default:
		c.line("exact", "exact", 2, points)
		c.key("line", "exact", name)
	}
	c.tip("exact", name)
	c.alt += " The exact answer has " + p.summary(*p.Exact, p.Of.Format) + "."
}

func (p Pile) describe(q Quantity, name string, b bins, heights []float64) string {
	const mostListed = 12
	opening := "Histogram of " + p.Of.Label
	if name != "" {
		opening += " (" + name + ")"
	}
	if !p.whole() || b.Width > 1 || b.Count > mostListed {
		return opening + ": " + p.summary(q.Value, p.Of.Format) + "."
	}
	each := collect(b.Count, func(i int) string { return p.Of.Format.Text(b.centre(i)) + " has " + numfmt.Share.Text(heights[i]) })
	return opening + ": " + strings.Join(each, ", ") + "."
}

func (p Pile) summary(v query.Value, f numfmt.Format) string {
	level := cmp.Or(p.Level, DefaultLevel)
	return fmt.Sprintf("mean %s, %s %s", f.Text(v.Mean()), RangeName(level), f.Range(Central(v, level)))
}

// DefaultLevel is the share that a central range holds unless an author says otherwise.
const DefaultLevel = 0.9
