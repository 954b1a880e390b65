package figure

import "github.com/wander/wander/generator/internal/chart"

var _ = define("scatter", "x y", "xlabel ylabel xformat yformat from to yfrom yto path play truth truth_name", scatter)

// mostDots is as many as a phone-sized chart can tell apart.
const mostDots = 500

// scatter draws a dot for each pair of values, or joins the first walker's in order.
func scatter(c call) Figure {
	play, eval := c.Flag("play"), c.Results.Eval
	if c.Flag("path") {
		eval = c.Results.Path
	}
	if kept, _ := c.Results.Eval(c.Arg("x")); play || c.Flag("path") && kept.Of.Draws {
		p, x, y := c.walkedPair()
		switch {
		case c.Err != nil:
			return Figure{}
		case !play:
			return c.still(p.route(x.each[0], y.each[0], 0, x.chain.Steps, nil))
		}
		return c.playable(x.chain, 1, x.chain.Steps, false, func(from int, stops []int) *chart.Chart {
			return p.route(x.each[0], y.each[0], from, x.chain.Steps, stops)
		})
	}
	p := c.pair(c.List("x", "x", eval), c.List("y", "y", eval))
	n := len(p.x.Numbers)
	switch chain := c.chainOf(p.x.Value); {
	case c.Err != nil:
		return Figure{}
	case !c.Flag("path"):
		return c.still(p.dots())
	case chain != nil:
		n = min(n, chain.Steps) // the first walker's
	}
	return c.still(p.route(walker{kept: p.x.Numbers}, walker{kept: p.y.Numbers}, 0, n, nil))
}

// dots draws every pair, or an even sample of them.
func (p pair) dots() *chart.Chart {
	n := len(p.x.Numbers)
	shown := sample(n, mostDots)
	dots := chart.Layer{Mark: chart.Cloud, Colour: "pile", Size: 4, Points: p.points(shown), Tip: p.y.Label}
	if n <= 100 {
		dots.Colour, dots.Size = "path", 6
	}
	ch := p.scatter(len(shown), append([]chart.Layer{dots}, p.divergences(5)...)...)
	if n > mostDots {
		ch.Notes = []string{p.say("scatter_shown", "Shown", mostDots, "Count", n)}
	}
	return ch
}

// route joins the places of the steps from..to, or of an even sample of those that moved.
func (p pair) route(x, y walker, from, to int, stops []int) *chart.Chart {
	moved := func(step int) bool { return step == from || x.at(step) != x.at(step-1) || y.at(step) != y.at(step-1) }
	moves := 0
	for step := from; step < to; step++ {
		if moved(step) {
			moves++
		}
	}
	shown := sample(moves, mostDots)
	for step, move, i := from, 0, 0; i < len(shown); step++ {
		if !moved(step) {
			continue
		}
		if move++; move > shown[i] {
			shown[i], i = step, i+1
		}
	}
	place := func(step int) chart.Point { return chart.At(x.at(step), y.at(step)) }
	line := through(chart.Layer{Colour: "path", Size: 0.75, Tip: p.y.Label}, "ink", shown, stops, place)
	ch := p.scatter(len(shown), append(line, chart.Layer{Mark: chart.Dots, Colour: "exact", Size: 8, Points: []chart.Point{place(from)}, Key: p.say("scatter_first")})...)
	if moves > mostDots {
		ch.Notes = []string{p.say("scatter_joined", "Shown", mostDots, "Count", moves)}
	}
	return ch
}

// scatter puts layers of so many points on axes that fit them.
func (p pair) scatter(points int, layers ...chart.Layer) *chart.Chart {
	xs, ys := coordinates(0, drawn(layers...)), coordinates(1, drawn(layers...))
	alt := p.say("scatter_alt", "Y", p.y.Label, "YRange", p.y.Format.Range(span(ys)), "X", p.x.Label, "XRange", p.x.Format.Range(span(xs)), "Count", points)
	return p.chart(xs, ys, alt, layers)
}
