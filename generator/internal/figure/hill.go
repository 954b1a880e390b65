package figure

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

// A hill is the height of a chain with one unknown.
type hill struct {
	call
	chain *sampler.Chain
	// name is the chain's, and of has the kept draws of its unknown.
	name diag.Text
	of   results.Quantity
	grid grid
	// exact is its posterior. A chain that has none is drawn only between from= and to=.
	exact query.Value
}

// hill reads of= as a chain with one unknown, named alone or with that unknown.
func (c call) hill() hill {
	of := c.Arg("of")
	h := hill{call: c, name: of, grid: c.grid()}
	var written query.Value
	if _, isLet := c.Results.Scope().Lets[of.Value]; isLet || strings.ContainsAny(of.Value, ".(") {
		written = c.Eval(of)
		h.name.Value = written.Of.Chain
	}
	refuse := func(what string) hill {
		c.Fail(of.Errorf("%s needs a chain with one unknown, but %s", c.Call.Value, what).Try("name such a chain; fix: holds a chain's other unknowns still"))
		return h
	}
	if c.Err != nil {
		return h
	} else if h.name.Value == "" {
		return refuse("this comes from no chain")
	}
	var err error
	if h.chain, err = c.Results.Chain(h.name); err != nil {
		c.Fail(err)
		return h
	}
	if names := h.chain.Names(); len(names) != 1 {
		return refuse(h.name.Value + " has " + strconv.Itoa(len(names)))
	}
	h.of = c.along("x", c.Unknown(h.name, 0, query.KeptDraws))
	if written.Numbers != nil && written.Weights == nil && !slices.Equal(written.Numbers, h.of.Numbers) {
		return refuse("this is a formula of " + h.name.Value + "." + h.chain.Names()[0])
	}
	if h.exact, err = c.Results.Scope().Unknown(h.name.Value, 0, query.Exactly); h.grid.from == nil || h.grid.to == nil {
		c.Fail(h.name.Here(err))
	}
	return h
}

// span returns where the hill is drawn: on round numbers, unless the author chose.
func (h hill) span(also [][]float64) (low, high float64) {
	if h.exact.Weights != nil {
		also = append(also, extent(h.exact))
	}
	low, high = span(also...)
	if !h.of.Whole() && low <= high {
		low, high = chart.Widened(low, high)
		step := chart.NiceStep((high - low) / 8)
		low, high = chart.Exactly(math.Floor(low/step)*step), chart.Exactly(math.Ceil(high/step)*step)
	}
	return h.grid.span(low, high)
}

// A profile is a hill's heights along an axis, as shares of its peak.
type profile struct {
	hill
	x      chart.Axis
	points []chart.Point
	// top is the log height of the peak.
	top float64
}

// profile scores the hill at every whole number, or on a grid, over a span that holds these values too.
func (h hill) profile(also ...[]float64) (p profile) {
	const mostWhole = 200
	if h.Err != nil {
		return p
	}
	low, high := h.span(also)
	p = profile{hill: h, x: axis(h.of, low, high), top: math.Inf(-1)}
	xs := evenly(141, low, high)
	if p.x.Whole {
		low, high = math.Ceil(low), math.Floor(high)
		p.x.Low, p.x.High = low-0.5, high+0.5
		stride := math.Ceil((high - low + 1) / mostWhole)
		xs = seq.Of(int((high-low)/max(stride, 1))+1, func(i int) float64 { return low + float64(i)*stride })
	}
	for _, x := range xs {
		if l := h.logHeight(x); l > p.top && !math.IsInf(l, 1) {
			p.top = l
		}
	}
	if math.IsInf(p.top, -1) {
		h.Fail(fault.New("the height is zero everywhere from %g to %g", low, high).Try("change from= and to="))
		return p
	}
	if x, bounded := h.peak(); bounded {
		p.top = max(p.top, h.logHeight(x))
	}
	if p.x.Whole {
		p.points = joined(xs, seq.Map(xs, p.at))
		return p
	}
	p.points = h.grid.score(low, high, h.exact, p.relative)
	for _, point := range p.points {
		point[1] = min(point[1], 1)
	}
	return p
}

// peak returns where the hill is highest, unless that is not known or its height there has no bound.
func (h hill) peak() (x float64, bounded bool) {
	if h.exact.Weights == nil {
		return 0, false
	}
	x = h.exact.Mode()
	low, high := h.exact.Central(0.5)
	near := (high - low) * 1e-6
	return x, h.exact.Whole() || h.logHeight(x)-max(h.logHeight(x-near), h.logHeight(x+near)) < 0.01
}

func (h hill) logHeight(x float64) float64 { return h.chain.LogHeight([]float64{x}) }

func (p profile) relative(x float64) float64 {
	if height := math.Exp(p.logHeight(x) - p.top); height > 0 {
		return height
	}
	return 0
}

// at returns the height at any value.
func (p profile) at(x float64) float64 { return min(p.relative(x), 1) }

// chart draws the profile. Its first layer is a filled curve.
func (p profile) chart() *chart.Chart {
	f, peak := p.x.Format, slices.MaxFunc(p.points, func(a, b chart.Point) int { return cmp.Compare(a[1], b[1]) })[0]
	if x, bounded := p.peak(); bounded {
		peak = x
	}
	return &chart.Chart{
		X: p.x, Y: chart.Axis{Title: p.say("curve_axis"), Format: p.Locale.Format(numfmt.Rate), High: 1.08},
		Layers: []chart.Layer{{Mark: chart.Area, Colour: "exact", Size: 2, Points: p.points, Tip: p.say("curve_height")}},
		Alt:    p.say("curve_alt", "Label", p.x.Title, "Range", f.Range(p.points[0][0], p.points[len(p.points)-1][0]), "Peak", f.Text(peak)),
	}
}
