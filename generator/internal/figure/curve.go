package figure

import (
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/query"
)

var _ = define("curve", "of", "label format from to points peak visits xlabel ylabel", curve)

// curve draws the height of a chain with one unknown.
func curve(c call) Figure {
	h, visits, peak := c.hill(), c.Whole("visits", 0, mostPoints, 0), c.Flag("peak")
	p := h.profile()
	if c.Err != nil {
		return Figure{}
	}
	ch := p.chart()
	switch n, height := len(p.points), &ch.Layers[0]; {
	case p.x.Whole && n > 1:
		height.Mark, height.Colour, height.Size, height.Single = chart.Bars, "pile", p.points[1][0]-p.points[0][0], true
	case h.grid.points > 0:
		height.Mark, height.Size, height.Key = chart.Cloud, 4, c.say("figure_grid", "Count", n)
	}
	if n := min(visits, len(h.of.Numbers)); n > 0 {
		// Each visit stands at its own share of the height, so that the dots fill the hill evenly.
		var dots []chart.Point
		for i := range n {
			if x := h.of.Numbers[i*len(h.of.Numbers)/n]; x >= p.x.Low && x <= p.x.High {
				_, share := math.Modf(float64(i+1) * math.Phi)
				dots = append(dots, chart.At(x, p.at(x)*(0.04+0.9*share)))
			}
		}
		ch.Add(chart.Layer{Mark: chart.Cloud, Colour: "path", Size: 4.5, Points: dots, Key: c.say("curve_visits", "Count", len(dots))})
		ch.Alt += " " + c.say("curve_visits_alt", "Range", h.of.Format.Range(span(h.of.Numbers)))
	}
	if peak {
		exact := c.Unknown(h.name, 0, query.Exactly)
		if c.Err != nil {
			return Figure{}
		}
		if peaks := slices.DeleteFunc(slices.Clone(exact.Modes()), func(x float64) bool { return x < p.x.Low || x > p.x.High }); len(peaks) > 0 {
			const mostNamed = 3
			where := h.of.Format.Join(seq.Map(peaks, h.of.Format.Text))
			if len(peaks) > mostNamed {
				where = h.of.Format.Range(span(peaks))
			}
			dots := seq.Map(seq.Pick(peaks, sample(len(peaks), mostBins)), func(x float64) chart.Point { return chart.At(x, p.at(x)) })
			ch.Add(chart.Layer{Mark: chart.Dots, Colour: "path", Size: 11, Points: dots, Key: c.say("curve_peak", "Value", where)})
		}
	}
	return c.still(ch)
}
