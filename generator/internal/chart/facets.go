package chart

import (
	"cmp"
	"math"
	"strings"
)

// triangle lays out Facets. Charts in one column share the ticks under the last row, and
// those in one row the ticks left of the first column. A diagonal chart has its title above.
func (c *Chart) triangle(p *Panel, o *option) error {
	const gap, margin, bottom, mostTitleLines = 8, 4, 24, 3
	n, left := len(c.Facets), 12.0
	for _, row := range c.Facets {
		for _, facet := range row {
			if err := cmp.Or(facet.X.check(), facet.Y.check()); err != nil {
				return err
			}
		}
	}
	ticks := make([][]tick, n)
	for i, row := range c.Facets[1:] {
		ticks[i+1] = fewTicks(row[0].Y, float64(Width-leastLeft)/float64(n)-gap, func(string) float64 { return LineHeight })
		for _, t := range ticks[i+1] {
			left = max(left, min(math.Ceil(TextWidth(t.label))+8, Width/4))
		}
	}
	pitch := int(Width-margin+gap-left) / n
	side := pitch - gap
	top := 14 + LineHeight*len(clipped(c.Facets[0][0].X.Title, Width-left, mostTitleLines))
	p.Height = top + n*pitch - gap + bottom
	for i, row := range c.Facets {
		for j, facet := range row {
			x, y := int(left)+j*pitch, top+i*pitch
			across, up := facet.X.option(nil, nil), facet.Y.option(nil, nil)
			if i == n-1 {
				across.Ticks = fewTicks(facet.X, float64(side), proseWidth)
			}
			switch j {
			case i:
				up.Name, up.Indented = strings.Join(clipped(facet.X.Title, float64(Width-x), mostTitleLines), "\n"), true
			case 0:
				up.Ticks = ticks[i]
			}
			o.add(x, Width-x-side, y, p.Height-y-side, across, up)
			p.add(o, facet, side)
		}
	}
	return nil
}

// fewTicks labels a short axis, with labels that keep within its pixels and clear of each other.
func fewTicks(a Axis, pixels float64, room func(label string) float64) (best []tick) {
	const overhang, gap = 3, 4
	step := NiceStep((a.High - a.Low) / 8)
	if a.Whole {
		step = max(step, 1)
	}
	for ; step < a.High-a.Low || best == nil && step < 10*(a.High-a.Low); step = NiceStep(step * 1.5) {
		var fit []tick
		free := float64(-overhang)
		for _, t := range ticksEvery(step, a.Low, a.High, a.Format) {
			at, half := (t.value-a.Low)/(a.High-a.Low)*pixels, room(t.label)/2
			if at-half >= free && at+half <= pixels+overhang {
				fit, free = append(fit, t), at+half+gap
			}
		}
		if min(len(fit), 2) >= min(len(best), 2) && fit != nil { // the roundest that still give a scale
			best = fit
		}
	}
	return best
}
