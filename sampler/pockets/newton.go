package pockets

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/internal/portable"
)

// A climber finds a peak of the height and its shape, by Newton's method.
//
// It takes differences along axes that it keeps about one sd long and
// uncorrelated. So it needs no derivatives, and unknowns of any size or
// correlation look alike to it.
type climber struct {
	log       func([]float64) float64
	probed    []float64
	at        []float64
	logHeight float64
	axes      [][]float64
	// reach is the part of an axis over which curvature is measured.
	reach float64
	// curved says that it measures curvature, and not only each axis in turn.
	curved bool
	// heaviest is the bell that held the most mass of any on the way.
	heaviest mixture.Component
}

const (
	mostRounds = 40
	// The cost of curvature grows with the square of the unknowns, so only a search takes it past these.
	mostCurved = 40
)

func newClimber(log func([]float64) float64, from []float64, reach float64) *climber {
	c := &climber{log: log, probed: make([]float64, len(from)), at: from, logHeight: log(from), reach: reach, curved: len(from) <= mostCurved}
	c.heaviest.LogWeight = math.Inf(-1)
	c.axes = matrix.Identity(len(from))
	return c
}

// climb goes up until a round gains next to nothing.
func (c *climber) climb(ctx context.Context) {
	for round, before := 0, c.logHeight; ; round++ {
		for _, axis := range c.axes {
			if ctx.Err() != nil {
				return
			}
			c.search(axis)
		}
		if b, ok := c.component(); ok && b.LogWeight > c.heaviest.LogWeight {
			c.heaviest = b
		}
		if round == mostRounds || round > 1 && c.logHeight-before < 0.02 || c.pinched() {
			return
		}
		if before = c.logHeight; c.curved {
			c.bend()
		}
	}
}

// pinched reports whether the peak has become too narrow for numbers to resolve,
// as happens in the neck of a hierarchy, where the height has no top.
func (c *climber) pinched() bool {
	return slices.ContainsFunc(c.axes, func(axis []float64) bool {
		for i, x := range axis {
			if math.Abs(x) > 1e-12*math.Abs(c.at[i]) {
				return false
			}
		}
		return true
	})
}

func (c *climber) probe(step float64, direction []float64) float64 {
	portable.AddScaled(c.probed, c.at, step, direction)
	return c.log(c.probed)
}

func (c *climber) move(step float64, direction []float64, logHeight float64) {
	portable.AddScaled(c.at, c.at, step, direction)
	c.logHeight = logHeight
}

// search moves to the top along an axis, and sets the axis to the length over
// which the log height then falls by a half.
func (c *climber) search(axis []float64) {
	step, tooShort, tooLong := 1.0, 0.0, math.Inf(1)
	for range 150 {
		ahead, behind := c.probe(step, axis), c.probe(-step, axis)
		if behind > ahead {
			step, ahead, behind = -step, behind, ahead
		}
		if ahead > c.logHeight+0.01 {
			c.move(step, axis, ahead)
			step, tooShort, tooLong = 2*step, 0, math.Inf(1)
			continue
		}
		fall := c.logHeight - (ahead+behind)/2
		if math.IsInf(behind, -1) { // at an edge, the open side sets the length
			fall = c.logHeight - ahead
		}
		if fall > 0.1 && fall < 2 {
			if top := step * (ahead - behind) / (4 * fall); !math.IsInf(top, 0) {
				if logHeight := c.probe(top, axis); logHeight > c.logHeight {
					c.move(top, axis, logHeight)
				}
			}
			step /= math.Sqrt(2 * fall)
			break
		}
		if step = math.Abs(step); fall >= 2 {
			tooLong, step = step, step/4
		} else {
			tooShort, step = step, step*4
		}
		if step <= tooShort || step >= tooLong {
			if step = math.Sqrt(tooShort * tooLong); tooLong < 1.5*tooShort { // a cliff
				break
			}
		}
	}
	for i := range axis {
		axis[i] *= step
	}
}

// bend measures the curvature, turns the axes to undo it, and takes Newton's step.
func (c *climber) bend() {
	d, h := len(c.at), c.reach
	curvature, slope, both := matrix.NewTriangle(d), make([]float64, d), make([]float64, d)
	measure := func(direction []float64) (slope, curvature float64) {
		ahead, behind := c.probe(h, direction), c.probe(-h, direction)
		return (ahead - behind) / (2 * h), (c.logHeight - ahead + (c.logHeight - behind)) / (h * h)
	}
	usable := make([]bool, d)
	for i, axis := range c.axes {
		slope[i], curvature[i][i] = measure(axis)
		if usable[i] = curvature[i][i] > 0.01 && curvature[i][i] < 100; !usable[i] {
			slope[i], curvature[i][i] = 0, 1
			continue
		}
		for j := range i {
			portable.AddScaled(both, axis, 1, c.axes[j])
			if _, together := measure(both); usable[j] && !math.IsInf(together, 0) {
				curvature[i][j] = (together - curvature[i][i] - curvature[j][j]) / 2
			}
		}
	}
	root := curvature.Cholesky(1e-4)
	if root == nil {
		return
	}
	root.Solve(slope)
	newton := make([]float64, d)
	for i, axis := range c.axes {
		for j := range i {
			portable.AddScaled(axis, axis, -root[i][j], c.axes[j])
		}
		for k := range axis {
			axis[k] /= root[i][i]
		}
		portable.AddScaled(newton, newton, slope[i], axis)
	}
	if portable.Dot(slope, slope) > 1e-4 {
		c.search(newton)
	}
}

// component returns the bell that fits the peak, weighted by the log of its mass.
func (c *climber) component() (mixture.Component, bool) {
	b, ok := mixture.NewComponent(slices.Clone(c.at), matrix.SumOuter(len(c.at), c.axes))
	b.LogWeight = c.logHeight + b.LogVolume
	return b, ok
}
