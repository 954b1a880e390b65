package figure

import (
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
)

var _ = define("contour", "x y", "xlabel ylabel xformat yformat from to yfrom yto visits path play steps at truth truth_name", contour)

// contourShares are what the contours hold, from the outermost.
var contourShares = []float64{0.95, 0.8, 0.5, 0.2}

// contour draws the height over a chain's two unknowns, or the pile of any two quantities, and perhaps a walker's way over it.
func contour(c call) Figure {
	p := c.pair(c.List("x", "x", c.Results.Eval), c.List("y", "y", c.Results.Eval))
	play, visits := c.Flag("play"), c.Whole("visits", 0, mostDots, 0)
	walked := c.Flag("path") || play
	for _, name := range []string{"steps", "at"} {
		if c.Has(name) && !play && (name == "at" || !walked) {
			c.Fail(c.Arg(name).Errorf("%s= is about a walker's steps, which are not asked for", name).Try("add play=true"))
		}
	}
	if c.Err != nil {
		return Figure{}
	}
	s, exact := p.surface()
	if c.Err != nil {
		return Figure{}
	}
	layers, xs, ys := p.regions(s)
	if xs == nil {
		return c.refuse(c.Errorf("%s and %s have no contours: their draws lie on a line, or on a few points", p.x.Label, p.y.Label).Try("draw them with scatter"))
	}
	note, alt := "contour_pile", "contour_pile_alt"
	if exact {
		note, alt = "contour_height", "contour_height_alt"
	}
	alt = c.say(alt, "X", p.x.Label, "Y", p.y.Label) + " " +
		c.say("contour_region_alt", "Share", c.percent(contourShares[0]), "X", p.x.Label, "XRange", p.x.Format.Range(span(xs)), "Y", p.y.Label, "YRange", p.y.Format.Range(span(ys)))
	// Room round the hill keeps most walks on it, and so gives several walkers the same axes.
	for _, ends := range []*[]float64{&xs, &ys} {
		low, high := span(*ends)
		*ends = []float64{low - (high-low)/9, high + (high-low)/9}
	}
	var marks []chart.Layer
	if visits > 0 {
		dots := p.points(sample(len(p.x.Numbers), visits))
		marks = append(marks, chart.Layer{Mark: chart.Cloud, Colour: "ink", Size: 3, Clear: 0.2, Points: dots, Key: c.say("curve_visits", "Count", len(dots)), Tip: p.y.Label})
	}
	var d draft
	if walked {
		t := p.tour(play)
		if c.Err != nil {
			return Figure{}
		}
		xs, ys, alt = append(xs, t.inView(0)...), append(ys, t.inView(1)...), alt+" "+t.alt()
		layers, d = append(layers, t.layers()...), t.controls()
	} else {
		marks = append(marks, p.divergences(4.5)...)
	}
	ch := p.chart(append(xs, coordinates(0, drawn(marks...))...), append(ys, coordinates(1, drawn(marks...))...), alt, append(layers, marks...))
	ch.Height, ch.X.Whole, ch.Y.Whole = 190, false, false
	shares := seq.Map(contourShares, c.percent)
	slices.Reverse(shares)
	ch.Notes = []string{c.say(note, "Shares", p.x.Format.Join(shares))}
	return c.finish(d, []*chart.Chart{ch})
}

// surface returns the chain's own height if the pair is all that it walks over, and else that of the pair's pile.
func (p pair) surface() (s surface, exact bool) {
	chain, i := p.unknownOf(p.x.Value)
	other, j := p.unknownOf(p.y.Value)
	if i >= 0 && j >= 0 && i != j && chain == other && len(chain.Names()) == 2 {
		if guide := p.guide(chain); guide != nil {
			s = newSurface(guide.Pile(i).Values, guide.Pile(j).Values)
			at := make([]float64, 2)
			s.height = func(u, v float64) float64 {
				at[i], at[j] = u, v+s.slope*u
				return chain.LogHeight(at)
			}
			return s, true
		}
	}
	s = newSurface(p.x.Numbers, p.y.Numbers)
	for _, q := range []results.Quantity{p.x, p.y} {
		if low, high := span(q.Numbers); low == high || q.Whole() && high-low < mostIslands {
			p.Fail(p.Errorf("%s has too few values for contours", q.Label).Try("draw it with scatter or histogram"))
			return s, false
		}
	}
	independent := float64(len(s.us))
	if p.x.Of.Draws && len(p.x.Numbers) <= 1_000_000 {
		if ess := min(p.x.Pile().ESS(), p.y.Pile().ESS()); ess > 0 {
			independent = max(ess, 100)
		}
	}
	s.smooth(independent)
	return s, false
}

// guide returns a chain that has seen the whole of another's hill, or nil if that is no smooth hill. It has
// settings of its own, so every walker on one hill is drawn on the same contours, however little of it they saw.
func (p pair) guide(chain *sampler.Chain) *sampler.Chain {
	fixed := map[string]float64{}
	for i, unknown := range chain.Model().Unknowns() {
		if j, value := chain.Column(i); j < 0 {
			fixed[unknown.Name] = value
		} else if unknown.Whole {
			return nil
		}
	}
	guide, err := sampler.Run(p.Ctx, chain.Model(), sampler.Settings{Method: "metropolis", Steps: 8000, Burn: -1, Fix: fixed, Rough: true}, nil)
	if err != nil {
		p.Fail(p.Ctx.Err()) // any other fault leaves the pile to draw: a rough chain may walk where there is no posterior
		return nil
	}
	return guide
}

// regions returns a tint for each contour of s, and the coordinates of the outermost.
func (p pair) regions(s surface) (layers []chart.Layer, xs, ys []float64) {
	const fineness = 1200 // a fifth of a pixel
	for i, outlines := range s.contours(contourShares) {
		if i == 0 {
			all := slices.Concat(outlines...)
			xs, ys = coordinates(0, all), coordinates(1, all)
		}
		left, right := span(xs)
		bottom, top := span(ys)
		if !(left < right && bottom < top) {
			return nil, nil, nil
		}
		l := chart.Layer{Mark: chart.Shape, Colour: "pile", Size: 1, Clear: 0.76, Tip: p.say("contour_on", "Label", p.y.Label, "Share", p.percent(contourShares[i]))}
		for _, outline := range outlines {
			if outline = simplified(outline, (right-left)/fineness, (top-bottom)/fineness); len(outline) > 3 {
				l.Points = append(append(l.Points, outline...), nil)
			}
		}
		layers = append(layers, l)
	}
	return layers, xs, ys
}
