package figure

import (
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/seq"
)

var _ = define("trace", "of", "label format truth truth_name steps play from to xlabel ylabel", trace)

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
	return c.playable(p.of.chain, p.of.chain.Walkers, p.last, false, func(from int, stops []int) *chart.Chart {
		return p.chart(from, stops, p.axis(from))
	})
}

// A path is what a trace shows.
type path struct {
	call
	of walks
	// last is how many of each walker's steps to draw.
	last  int
	truth []float64
}

func (c call) path() path {
	p := path{call: c, truth: c.Few("truth"), of: c.walks("of", "")}
	if p.of.Quantity = c.along("y", p.of.Quantity); c.Err == nil {
		p.last = p.of.chain.Steps
	}
	return p
}

func (p path) axis(from int) chart.Axis {
	shown := [][]float64{p.truth}
	for _, w := range p.of.each {
		shown = append(shown, w.span(from, p.last))
	}
	return p.bounded(axisOver(p.of.Quantity, shown...), "")
}

// chart draws the steps from from on. With stops, it can be played.
func (p path) chart(from int, stops []int, y chart.Axis) *chart.Chart {
	ch := &chart.Chart{
		X: chart.Axis{Title: p.say("figure_step"), Format: p.Locale.Format(numfmt.Count), Whole: p.last-from <= 12, Low: float64(from), High: float64(p.last)},
		Y: y, Cloud: true, Zooms: stops != nil && from == 0, Alt: p.say("trace_alt", "Label", p.of.Label, "Count", p.last),
	}
	if burn := p.of.chain.Burn; burn > from {
		ch.Add(chart.Layer{Mark: chart.Shade, Colour: "wash", Points: chart.Between(0, float64(burn)), Key: p.say("trace_burn", "Count", burn)})
	}
	walkers, columns, f := len(p.of.each), ch.Columns(), p.of.Format
	for i, w := range p.of.each {
		name := p.say("trace_walker", "Number", i+1)
		line := chart.Layer{Colour: walkerColours[i%len(walkerColours)], Size: 1, Tip: p.of.Label}
		if walkers > 1 { // the last would hide the others
			line.Tip, line.Clear = name, 0.45
		}
		if walkers > 1 && walkers <= len(walkerColours) {
			line.Key = name
		}
		if p.last-from > 4*columns {
			line.Mark, line.Size = chart.Envelope, 0.75
		}
		ch.Add(through(line, line.Colour, w.extremes(from, p.last, columns), stops, func(step int) chart.Point { return chart.At(float64(step+1), w.at(step)) })...)
		if i < len(walkerColours) {
			ch.Alt += " " + p.say("trace_walker_alt", "Number", i+1, "First", f.Text(w.at(from)), "Last", f.Text(w.at(p.last-1)), "Range", f.Range(span(w.span(from, p.last))))
		}
	}
	var levels []chart.Point
	for _, y := range p.truth {
		levels = append(levels, chart.At(ch.X.Low, y), chart.At(ch.X.High, y), nil)
	}
	p.markTruth(ch, p.truth, f, chart.Layer{Points: levels})
	return ch
}

// span returns the lowest and the highest place of the steps from..to.
func (w walker) span(from, to int) []float64 {
	n := len(w.burnIn)
	low, high := span(w.burnIn[min(from, n):min(to, n)], w.kept[max(from-n, 0):max(to-n, 0)])
	return []float64{low, high}
}

// extremes thins the steps from..to to the first, the last, and each column's lowest
// and highest, which is all that the column's pixels can show. The engine's points.ts
// puts a step in the same column.
func (w walker) extremes(from, to, columns int) []int {
	steps := []int{from, to - 1}
	for column, step := 1, from; step < to; column++ {
		low, high := step, step
		for ; step < to && (step+1-from)*columns < column*(to-from); step++ {
			if x := w.at(step); x < w.at(low) {
				low = step
			} else if x >= w.at(high) {
				high = step
			}
		}
		steps = append(steps, low, high)
	}
	return seq.Distinct(steps)
}
