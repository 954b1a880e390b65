package figure

import (
	"fmt"
	"slices"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler"
)

// A Path is what a trace shows.
type Path struct {
	Chain *sampler.Chain
	// Of has every step, walker after walker.
	Of Quantity
	// Steps is how many of them to draw.
	Steps int
	Truth []float64
}

// walkerColours repeat when there are more walkers.
var walkerColours = []string{"path", "exact", "versus", "truth"}

// Trace draws where each walker stood, step by step.
func Trace(p Path) (Figure, error) { return still(p.chart(0, nil, p.axis(0))) }

// PlayTrace draws a trace that grows step by step.
func PlayTrace(p Path) (Figure, error) {
	return playable(p.Chain, p.Chain.Walkers, p.Steps, false, func(from int, stops []int) *chart {
		return p.chart(from, stops, p.axis(from))
	})
}

func (p Path) axis(from int) axis {
	shown := [][]float64{p.Truth}
	for _, path := range walkersOf(p.Chain, p.Of.Numbers) {
		shown = append(shown, path[from:p.Steps])
	}
	return p.Of.axis(shown...)
}

// chart draws the steps from from on. With stops, it can be played.
func (p Path) chart(from int, stops []int, y axis) *chart {
	const columns = 120 // of two pixels each, shared among the walkers
	c := newChart(axis{"Step", numfmt.Count, false, float64(from), float64(p.Steps)}, y)
	c.x.Whole = p.Steps-from <= 12
	walkers := walkersOf(p.Chain, p.Of.Numbers)
	c.alt = fmt.Sprintf("Trace of %s over %s steps.", p.Of.Label, count(p.Steps))
	if burn := p.Chain.Burn; burn > from {
		c.shade("burn", "wash", 0, float64(burn))
		c.key("shade", "wash", "First "+count(burn)+" steps, dropped")
	}
	for w, path := range walkers {
		name, colour := fmt.Sprintf("Walker %d", w+1), walkerColours[w%len(walkerColours)]
		steps := extremes(path, from, p.Steps, max(columns/len(walkers), 30))
		where := func(step int) point { return at(float64(step+1), path[step]) }
		c.line(name, colour, 1, collect(len(steps), func(i int) point { return where(steps[i]) }))
		if stops != nil {
			c.follow(name, colour, steps, stops, where)
		}
		if len(walkers) == 1 {
			c.tip(name, p.Of.Label)
		} else if c.tip(name, name); len(walkers) <= len(walkerColours) {
			c.key("line", colour, name)
		}
		if w < len(walkerColours) {
			f := p.Of.Format
			c.alt += fmt.Sprintf(" %s goes from %s to %s, within %s.", name, f.Text(path[from]), f.Text(path[p.Steps-1]), f.Range(span(path[from:p.Steps])))
		}
	}
	c.tips.Cloud, c.zooms = true, stops != nil && from == 0
	c.truth(p.Truth, p.Of.Format, func(y float64) []point { return []point{at(c.x.low, y), at(c.x.high, y)} })
	return c
}

// extremes thins the steps from..to of a path to the first, the last, and each
// column's lowest and highest, which is all that the column's pixels can show.
func extremes(path []float64, from, to, columns int) []int {
	steps := []int{from, to - 1}
	size := (to - from + columns - 1) / columns
	for start := from; start < to; start += size {
		low, high := start, start
		for step := start; step < min(start+size, to); step++ {
			if path[step] < path[low] {
				low = step
			} else if path[step] >= path[high] {
				high = step
			}
		}
		steps = append(steps, low, high)
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}
