package pockets

import (
	"math"
	"slices"
)

// A summit is where a climb ended, with its axes among all the core's coordinates.
type summit struct {
	at        []float64
	axes      [][]float64
	logHeight float64
	logMass   float64
	pinched   bool
}

// climb goes up from a point with some coordinates held, as every choice is.
// Widths, if not nil, are the lengths of its first steps.
func (s *search) climb(log func([]float64) float64, from, widths []float64, held ...int) summit {
	var moving []int
	var start []float64
	reach := 0.25
	for i, k := range s.kinds {
		if k != choice && !slices.Contains(held, i) {
			moving, start = append(moving, i), append(start, from[i])
		}
		if k == count {
			reach = 1
		}
	}
	widen := func(all, part []float64) []float64 {
		for k, i := range moving {
			all[i] = part[k]
		}
		return all
	}
	at := slices.Clone(from)
	c := newClimber(func(part []float64) float64 { return log(widen(at, part)) }, start, reach)
	if math.IsInf(c.logHeight, -1) {
		return summit{at: at, logHeight: c.logHeight, logMass: c.logHeight}
	}
	for k := 0; widths != nil && k < len(moving); k++ {
		c.axes[k][k] = widths[moving[k]]
	}
	c.curved = true
	c.climb(s.ctx)
	bell, ok := c.component()
	for turn := 0; turn < 4 && ok && bell.Flattened(); turn++ { // each finds the line of a ridge more exactly
		c.bend()
		for _, axis := range c.axes {
			c.search(axis)
		}
		bell, ok = c.component()
	}
	top := summit{at: widen(at, c.at), logHeight: c.logHeight, logMass: bell.LogWeight, pinched: !ok || c.pinched() || bell.Flattened()}
	for _, axis := range c.axes {
		top.axes = append(top.axes, widen(make([]float64, len(at)), axis))
	}
	if s.exhausted() || s.ctx.Err() != nil || math.IsNaN(top.logMass) {
		top.logMass = math.Inf(-1)
	}
	return top
}

// sd returns the spread of a summit along a coordinate.
func (top summit) sd(i int) (sd float64) {
	for _, axis := range top.axes {
		sd += float64(axis[i] * axis[i])
	}
	return math.Sqrt(sd)
}
