package figure

import (
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/results"
)

var _ = define("scatter", "x y", "xlabel ylabel xformat yformat path play truth", scatter)

// mostDots is as many as a phone-sized chart can tell apart.
const mostDots = 500

// A pair is what a scatter shows: two lists of one length.
type pair struct {
	call
	x, y results.Quantity
	// truth is empty, or an x and a y.
	truth []float64
}

// scatter draws a dot for each pair of values, or joins the first walker's in order.
func scatter(c call) Figure {
	p, joined, play := pair{call: c, truth: c.Few("truth")}, c.Flag("path"), c.Flag("play")
	switch {
	case play:
		p.x, _ = c.steps("x", "x")
		p.y, _ = c.steps("y", "y")
	case joined:
		p.x, p.y = c.List("x", "x", c.Results.Path), c.List("y", "y", c.Results.Path)
	default:
		p.x, p.y = c.List("x", "x", c.Results.Eval), c.List("y", "y", c.Results.Eval)
	}
	switch n, chain := len(p.x.Numbers), c.chainOf(p.x.Value); {
	case c.Err != nil:
		return Figure{}
	case n != len(p.y.Numbers):
		return c.refuse(c.Errorf("x has %d values but y has %d", n, len(p.y.Numbers)).Try("take both from one chain or one table"))
	case len(p.truth) != 0 && len(p.truth) != 2:
		return c.refuse(c.Arg("truth").Errorf("a scatter's truth is two numbers").Try(`write truth="[x, y]"`))
	case play:
		return c.playable(chain, 1, chain.Steps, false, func(from int, stops []int) *chart.Chart { return p.route(from, chain.Steps, stops) })
	case !joined:
		return c.still(p.dots())
	case chain != nil:
		return c.still(p.route(0, min(n, chain.Steps), nil))
	default:
		return c.still(p.route(0, n, nil))
	}
}

// dots draws every pair, or an even sample of them.
func (p pair) dots() *chart.Chart {
	n := len(p.x.Numbers)
	dots := chart.Layer{Mark: chart.Cloud, Colour: "pile", Size: 4, Tip: p.y.Label}
	if n <= 100 {
		dots.Colour, dots.Size = "path", 6
	}
	ch := p.chart(0, n, through(dots, "", sample(n), nil, p.point)...)
	if n > mostDots {
		ch.Notes = []string{p.say("scatter_shown", "Shown", mostDots, "Count", n)}
	}
	return ch
}

func (p pair) route(from, to int, stops []int) *chart.Chart {
	moves := []int{from}
	for i := from + 1; i < to; i++ {
		if p.x.Numbers[i] != p.x.Numbers[i-1] || p.y.Numbers[i] != p.y.Numbers[i-1] {
			moves = append(moves, i)
		}
	}
	shown := sample(len(moves))
	for i := range shown {
		shown[i] = moves[shown[i]]
	}
	line := through(chart.Layer{Colour: "path", Size: 0.75, Tip: p.y.Label}, "ink", shown, stops, p.point)
	return p.chart(from, to, append(line, chart.Layer{Mark: chart.Dots, Colour: "exact", Size: 8, Points: []chart.Point{p.point(from)}, Key: p.say("scatter_first")})...)
}

// sample returns at most mostDots of the indices below n, evenly, with the first and the last.
func sample(n int) []int {
	shown := min(n, mostDots)
	return collect(shown, func(i int) int { return i * (n - 1) / max(shown-1, 1) })
}

func (p pair) point(i int) chart.Point { return chart.At(p.x.Numbers[i], p.y.Numbers[i]) }

func (p pair) chart(from, to int, layers ...chart.Layer) *chart.Chart {
	xs, ys, half := p.x.Numbers[from:to], p.y.Numbers[from:to], len(p.truth)/2
	ch := &chart.Chart{
		X: axisOver(p.x, xs, p.truth[:half]), Y: axisOver(p.y, ys, p.truth[half:]), Layers: layers, Height: chart.Tall + 24, Cloud: true,
		Alt: p.say("scatter_alt", "Y", p.y.Label, "YRange", p.y.Format.Range(span(ys)), "X", p.x.Label, "XRange", p.x.Format.Range(span(xs)), "Count", to-from),
	}
	if half > 0 {
		ch.Add(chart.Layer{Mark: chart.Diamonds, Colour: "truth", Size: 13, Points: []chart.Point{chart.At(p.truth[0], p.truth[1])}, Key: p.say("scatter_truth")})
		ch.Alt += " " + p.say("scatter_truth_alt", "X", p.x.Format.Text(p.truth[0]), "Y", p.y.Format.Text(p.truth[1]))
	}
	return ch
}
