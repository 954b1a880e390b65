package figure

import (
	"fmt"

	"github.com/wander/wander/sampler"
)

// mostDots is as many as a phone-sized chart can tell apart.
const mostDots = 500

// A Pair is what a scatter shows: two lists of one length.
type Pair struct {
	X, Y Quantity
	// Truth is empty, or an x and a y.
	Truth []float64
}

// Scatter draws a dot for each pair of values, or for an even sample of them.
func Scatter(p Pair) (Figure, error) {
	n := len(p.X.Numbers)
	c := p.chart(0, n)
	shown := sample(collect(n, func(i int) int { return i }))
	if n <= 100 {
		c.cloud("dots", "path", 6, p.points(shown))
	} else {
		c.cloud("dots", "pile", 4, p.points(shown))
	}
	if len(shown) < n {
		c.key("note", "", count(len(shown))+" of "+count(n)+" points shown")
	}
	p.drawTruth(c)
	return still(c)
}

// Route joins the first n pairs in order.
func Route(p Pair, n int) (Figure, error) { return still(p.route(0, n, nil)) }

// PlayRoute draws the route of a chain's first walker, growing step by step.
func PlayRoute(p Pair, c *sampler.Chain) (Figure, error) {
	return playable(c, 1, c.Steps, false, func(from int, stops []int) *chart { return p.route(from, c.Steps, stops) })
}

func (p Pair) route(from, to int, stops []int) *chart {
	c := p.chart(from, to)
	moves := []int{from}
	for i := from + 1; i < to; i++ {
		if p.X.Numbers[i] != p.X.Numbers[i-1] || p.Y.Numbers[i] != p.Y.Numbers[i-1] {
			moves = append(moves, i)
		}
	}
	shown := sample(moves)
	c.line("dots", "path", 0.75, p.points(shown))
	c.dots("start", "exact", 8, []point{p.point(from)})
	c.key("dot", "exact", "First step")
	p.drawTruth(c)
	if stops != nil {
		c.follow("dots", "ink", shown, stops, p.point)
	}
	return c
}

// sample returns at most mostDots of the indices, evenly, with the first and the last.
func sample(indices []int) []int {
	if len(indices) <= mostDots {
		return indices
	}
	return collect(mostDots, func(i int) int { return indices[i*(len(indices)-1)/(mostDots-1)] })
}

func (p Pair) point(i int) point { return at(p.X.Numbers[i], p.Y.Numbers[i]) }

func (p Pair) points(indices []int) []point {
	return collect(len(indices), func(i int) point { return p.point(indices[i]) })
}

func (p Pair) chart(from, to int) *chart {
	xs, ys := p.X.Numbers[from:to], p.Y.Numbers[from:to]
	half := len(p.Truth) / 2
	c := newChart(p.X.axis(xs, p.Truth[:half]), p.Y.axis(ys, p.Truth[half:]))
	c.plot += 24
	c.tip("dots", p.Y.Label)
	c.tips.Cloud = true
	c.alt = fmt.Sprintf("%s, from %s, against %s, from %s: %s points.",
		p.Y.Label, p.Y.Format.Range(span(ys)), p.X.Label, p.X.Format.Range(span(xs)), count(to-from))
	return c
}

func (p Pair) drawTruth(c *chart) {
	if len(p.Truth) == 2 {
		c.dots("truth", "truth", 13, []point{at(p.Truth[0], p.Truth[1])}).Symbol = "diamond"
		c.key("diamond", "truth", "True values")
		c.alt += fmt.Sprintf(" The true values are %s and %s.", p.X.Format.Text(p.Truth[0]), p.Y.Format.Text(p.Truth[1]))
	}
}
