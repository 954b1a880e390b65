package figure

import (
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

// A call is one figure's arguments, and the words to describe it in.
type call struct{ *argument.Reader }

func (c call) say(id string, pairs ...any) string { return c.Locale.Say(id, pairs...) }

// refuse notes a mistake, and returns no figure.
func (c call) refuse(err error) Figure {
	c.Fail(err)
	return Figure{}
}

// rangeName returns the words for a central range: "90% range".
func (c call) rangeName(level float64) string {
	return c.say("figure_range", "Level", c.Locale.Format(numfmt.Format{Suffix: "%", Shift: 2}).Text(level))
}

// steps evaluates an argument at every step of the one chain that it comes from.
func (c call) steps(name, prefix string) (results.Quantity, *sampler.Chain) {
	q := c.List(name, prefix, c.Results.Path)
	if c.Err != nil {
		return q, nil
	}
	chain := c.chainOf(q.Value)
	if chain == nil || len(q.Numbers) != chain.Steps*chain.Walkers {
		c.Fail(c.Arg(name).Errorf("this needs a value for every step of one chain").Try("give a chain's unknown, such as walk.p, or a formula of its unknowns"))
	}
	return q, chain
}

// chainOf returns the one chain that v comes from, or nil.
func (c call) chainOf(v query.Value) *sampler.Chain {
	chain, _ := c.Results.Chain(diag.Text{Pos: c.Call.Pos, Value: v.Of.Chain}) // one that gave v has run
	return chain
}

// axisOver returns an axis for q that holds the values, with a little room round them.
func axisOver(q results.Quantity, values ...[]float64) chart.Axis {
	low, high := chart.Widened(span(values...))
	room := (high - low) / 25
	return axis(q, low-room, high+room)
}

func axis(q results.Quantity, low, high float64) chart.Axis {
	return chart.Axis{Title: q.Label, Format: q.Format, Whole: q.Whole(), Low: low, High: high}
}

func span(values ...[]float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, xs := range values {
		if len(xs) > 0 {
			low, high = min(low, slices.Min(xs)), max(high, slices.Max(xs))
		}
	}
	return low, high
}

// truth marks the true values by dashes across a chart. points are the dashes.
func (c call) truth(ch *chart.Chart, values []float64, f numfmt.Format, points []chart.Point, tall bool) {
	if len(values) > 0 {
		ch.Add(chart.Layer{Mark: chart.Dashes, Colour: "truth", Points: points, Tall: tall, Key: c.say("figure_truth", "Value", f.List(values))})
		ch.Alt += " " + c.say("figure_truth_alt", "Value", f.List(values))
	}
}
