package figure

import (
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler"
)

var _ = define("trace", "of", "label format truth steps play", trace)

// walkerColours repeat when there are more walkers.
var walkerColours = []string{"path", "exact", "versus", "truth"}

// trace draws where each walker stood, step by step.
func trace(c call) Figure {
	p, play := c.path(), c.Flag("play")
	if c.Err == nil {
		p.last = c.Whole("steps", 1, p.last, p.last)
	}
	switch {
	case c.Err != nil:
		return Figure{}
	case !play:
		return c.still(p.chart(0, nil, p.axis(0)))
	}
	return c.playable(p.chain, p.chain.Walkers, p.last, false, func(from int, stops []int) *chart.Chart {
		return p.chart(from, stops, p.axis(from))
	})
}

// A path is what a trace shows.
type path struct {
	call
	chain *sampler.Chain
	// of has every step, walker after walker, and last is how many of each walker's to draw.
	of    results.Quantity
	last  int
	truth []float64
}

func (c call) path() path {
	p := path{call: c, truth: c.Few("truth")}
	if p.of, p.chain = c.steps("of", ""); c.Err == nil {
		p.last = p.chain.Steps
	}
	return p
}

func (p path) axis(from int) chart.Axis {
	shown := [][]float64{p.truth}
	for _, walk := range walkersOf(p.chain, p.of.Numbers) {
		shown = append(shown, walk[from:p.last])
	}
	return axisOver(p.of, shown...)
}

// chart draws the steps from from on. With stops, it can be played.
func (p path) chart(from int, stops []int, y chart.Axis) *chart.Chart {
	const columns = 120 // of two pixels each, shared among the walkers
	ch := &chart.Chart{
		X: chart.Axis{Title: p.say("figure_step"), Format: p.Locale.Format(numfmt.Count), Whole: p.last-from <= 12, Low: float64(from), High: float64(p.last)},
		Y: y, Cloud: true, Zooms: stops != nil && from == 0, Alt: p.say("trace_alt", "Label", p.of.Label, "Count", p.last),
	}
	if burn := p.chain.Burn; burn > from {
		ch.Add(chart.Layer{Mark: chart.Shade, Colour: "wash", Points: chart.Between(0, float64(burn)), Key: p.say("trace_burn", "Count", burn)})
	}
	walks, f := walkersOf(p.chain, p.of.Numbers), p.of.Format
	for w, walk := range walks {
		name := p.say("trace_walker", "Number", w+1)
		line := chart.Layer{Colour: walkerColours[w%len(walkerColours)], Size: 1, Tip: name}
		if len(walks) == 1 {
			line.Tip = p.of.Label
		} else if len(walks) <= len(walkerColours) {
			line.Key = name
		}
		steps := extremes(walk, from, p.last, max(columns/len(walks), 30))
		ch.Add(through(line, line.Colour, steps, stops, func(step int) chart.Point { return chart.At(float64(step+1), walk[step]) })...)
		if w < len(walkerColours) {
			ch.Alt += " " + p.say("trace_walker_alt", "Number", w+1, "First", f.Text(walk[from]), "Last", f.Text(walk[p.last-1]), "Range", f.Range(span(walk[from:p.last])))
		}
	}
	var levels []chart.Point
	for _, y := range p.truth {
		levels = append(levels, chart.At(ch.X.Low, y), chart.At(ch.X.High, y), nil)
	}
	p.call.truth(ch, p.truth, f, levels, false)
	return ch
}

// extremes thins the steps from..to of a path to the first, the last, and each
// column's lowest and highest, which is all that the column's pixels can show.
func extremes(path []float64, from, to, columns int) []int {
	steps := []int{from, to - 1}
	size := (to - from + columns - 1) / columns
	for start := from; start < to; start += size {
		low, high := start, start
		for step := start; step < min(start+size, to); step++ {
			if path[step] < path[low] {
				low = step
			} else if path[step] >= path[high] {
				high = step
			}
		}
		steps = append(steps, low, high)
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}
