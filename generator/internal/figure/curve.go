package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

// A Hill is the height of a chain with one unknown.
type Hill struct {
	Chain *sampler.Chain
	// Of has the kept draws of the unknown.
	Of Quantity
	// Low and High span the values at which there is any height to speak of.
	Low, High float64
	Grid      Grid
	// Peak, if set, is marked.
	Peak []float64
	// Visits is how many kept steps to mark.
	Visits int
}

// Extent returns the Low and High of a hill whose exact answer is v. Of a few
// whole numbers it leaves out none, however slight.
func Extent(v query.Value) (low, high float64) {
	if low, high = span(v.Numbers); v.Whole() && high-low < mostIslands {
		return low, high
	}
	return span(bulk(v))
}

// A profile is heights along an axis, as shares of the tallest.
type profile struct {
	x       axis
	values  []float64
	heights []float64
	// of gives the height at any value.
	of func(x float64) float64
}

// profile scores the hill from low to high: every whole number, or a grid.
func (h Hill) profile(low, high float64) (profile, error) {
	const mostWhole = 200
	p := profile{x: axis{h.Of.Label, h.Of.Format, h.Of.Whole(), low, high}}
	logHeight := func(x float64) float64 { return h.Chain.LogHeight([]float64{x}) }
	var logs []float64
	if p.x.Whole {
		low, high = math.Ceil(low), math.Floor(high)
		p.x.low, p.x.high = low-0.5, high+0.5
		stride := math.Ceil((high - low + 1) / mostWhole)
		p.values = collect(int((high-low)/max(stride, 1))+1, func(i int) float64 { return low + float64(i)*stride })
		logs = collect(len(p.values), func(i int) float64 { return logHeight(p.values[i]) })
	} else {
		p.values, logs = h.Grid.score(low, high, logHeight)
	}
	top := math.Inf(-1)
	for _, l := range logs {
		if l > top && !math.IsInf(l, 1) {
			top = l
		}
	}
	if math.IsInf(top, -1) {
		return p, fault.New("the height is zero everywhere from %s", h.Of.Format.Range(low, high)).Try("change from= and to=")
	}
	relative := func(log float64) float64 {
		if math.IsNaN(log) {
			return 0
		}
		return min(math.Exp(log-top), 1)
	}
	p.heights = collect(len(logs), func(i int) float64 { return relative(logs[i]) })
	p.of = func(x float64) float64 { return relative(logHeight(x)) }
	return p, nil
}

func (p profile) points() []point {
	return collect(len(p.values), func(i int) point { return at(p.values[i], numfmt.Digits(p.heights[i], 6)) })
}

func (p profile) on(x float64) point { return at(x, p.of(x)) }

// chart draws the profile as a filled curve.
func (p profile) chart() *chart {
	c := p.axes()
	c.line("height", "exact", 2, p.points()).AreaStyle = &opts.AreaStyle{Color: ink("exact"), Opacity: opts.Float(0.12)}
	return c
}

func (p profile) axes() *chart {
	c := newChart(p.x, axis{Title: "Height (the peak is 1)", Format: numfmt.Rate, high: 1.08})
	c.tip("height", "Height")
	peak := p.values[slices.Index(p.heights, slices.Max(p.heights))]
	f := p.x.Format
	c.alt = fmt.Sprintf("The height of %s from %s: it peaks near %s.", p.x.Title, f.Range(p.values[0], p.values[len(p.values)-1]), f.Text(peak))
	return c
}

// span returns where the hill is drawn: on round numbers, unless the author chose.
func (h Hill) span(also ...[]float64) (low, high float64) {
	low, high = span(append(also, []float64{h.Low, h.High})...)
	if !h.Of.Whole() {
		low, high = widened(low, high)
		step := niceStep((high - low) / 8)
		low, high = exactly(math.Floor(low/step)*step), exactly(math.Ceil(high/step)*step)
	}
	return h.Grid.span(low, high)
}

// Curve draws the height.
func Curve(h Hill) (Figure, error) {
	p, err := h.profile(h.span())
	if err != nil {
		return Figure{}, err
	}
	var c *chart
	switch n := len(p.values); {
	case p.x.Whole && n > 1:
		c = p.axes()
		step := p.values[1] - p.values[0]
		c.bars("height", "pile", bins{p.values[0] - step/2, step, n}, p.heights)
	case h.Grid.Points > 0:
		c = p.axes()
		c.cloud("height", "exact", 4, p.points())
		c.key("dot", "exact", count(n)+" grid scores")
	default:
		c = p.chart()
	}
	if n := min(h.Visits, len(h.Of.Numbers)); n > 0 {
		// Each visit stands at its own share of the height, so that the dots fill the hill evenly.
		var visits []point
		for i := range n {
			if x := h.Of.Numbers[i*len(h.Of.Numbers)/n]; x >= p.x.low && x <= p.x.high {
				_, share := math.Modf(float64(i+1) * math.Phi)
				visits = append(visits, at(x, p.of(x)*(0.04+0.9*share)))
			}
		}
		c.cloud("visits", "path", 4.5, visits)
		c.key("dot", "path", count(len(visits))+" of the visits")
		c.alt += fmt.Sprintf(" The walker's visits run from %s.", h.Of.Format.Range(span(h.Of.Numbers)))
	}
	if len(h.Peak) > 0 && h.Peak[0] >= p.x.low && h.Peak[0] <= p.x.high {
		c.dots("peak", "path", 11, []point{p.on(h.Peak[0])})
		c.key("dot", "path", "The peak, at "+h.Of.Format.Text(h.Peak[0]))
	}
	return still(c)
}
