// Package mixture has mixtures of multivariate Student t's: the rough shape of a
// posterior, to propose from.
package mixture

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/stats"
)

// A Mixture is the shape that the pile is expected to have.
// A wrong one slows the walkers down, but does not change where they pile up.
type Mixture []Component

// A Component is a multivariate Student t, whose tails cover a pile better than a normal's.
type Component struct {
	LogWeight    float64
	Centre       []float64
	Spread, root matrix.Triangle
	LogVolume    float64
}

// freedom is the components' degrees of freedom. It is even, so that a chi-squared
// Draw is the log of a product of uniforms.
const freedom = 8

// NewComponent returns a component of weight 1, and whether the spread allows one.
func NewComponent(centre []float64, spread matrix.Triangle) (Component, bool) {
	root := spread.Cholesky(1e-14)
	return Component{Centre: centre, Spread: spread, root: root, LogVolume: root.LogDeterminant()}, root != nil
}

// Flattened reports whether the component is thinner in some direction than its
// spread can express, so that its volume is only rounding.
func (b *Component) Flattened() bool {
	for i, row := range b.root {
		if row[i]*row[i] < 1e-13*b.Spread[i][i] {
			return true
		}
	}
	return false
}

// Distance returns the squared distance of x from the centre, in sds.
func (b *Component) Distance(x, scratch []float64) float64 {
	portable.AddScaled(scratch, x, -1, b.Centre)
	b.root.Solve(scratch)
	return portable.Dot(scratch, scratch)
}

// Width returns the sd along a coordinate, with the others held.
func (b *Component) Width(i int) float64 {
	unit := make([]float64, len(b.Centre))
	unit[i] = 1
	b.root.Solve(unit)
	return 1 / math.Sqrt(portable.Dot(unit, unit))
}

// logDensity is that of the weighted component at a squared distance, up to a constant.
func (b *Component) logDensity(distance float64) float64 {
	return b.LogWeight - b.LogVolume - float64(float64(freedom+len(b.Centre))/2*portable.Log(freedom+distance))
}

// Around sets to at a normal draw around from, with the component's shape times size.
func (b *Component) Around(random rng.Stream, from []float64, size float64, to, scratch []float64) {
	for i, row := range b.root {
		scratch[i] = random.Normal()
		to[i] = from[i] + float64(size*portable.Dot(row, scratch))
	}
}

// Draw sets to at a draw from the component.
func (b *Component) Draw(random rng.Stream, to, scratch []float64) {
	product := 1.0
	for range freedom / 2 {
		product *= 1 - random.Uniform()
	}
	b.Around(random, b.Centre, math.Sqrt(freedom/(-2*portable.Log(product))), to, scratch)
}

// Weigh returns the log density of the mixture at x, and sets each component's share of it.
func (g Mixture) Weigh(x, shares, scratch []float64) float64 {
	for k := range g {
		shares[k] = g[k].logDensity(g[k].Distance(x, scratch))
	}
	return stats.Softmax(shares[:len(g)])
}

// Weights returns each component's share.
func (g Mixture) Weights() []float64 {
	weights := seq.Map(g, func(c Component) float64 { return c.LogWeight })
	stats.Softmax(weights)
	return weights
}

// Normalise makes the weights add up to 1, leaving none so small that its component is never tried.
func (g Mixture) Normalise() {
	least := min(0.02, 0.2/float64(len(g)))
	for k, weight := range g.Weights() {
		g[k].LogWeight = portable.Log((weight + least) / (1 + float64(least*float64(len(g)))))
	}
}

// Defensive adds a light component that is wider than all the others together. It keeps
// proposals going to the tails and small pockets that burn-in happened to miss.
func (g Mixture) Defensive() Mixture {
	const share = 0.1
	d, weights := len(g[0].Centre), g.Weights()
	centre, offset, spread := make([]float64, d), make([]float64, d), matrix.NewTriangle(d)
	for k, b := range g {
		portable.AddScaled(centre, centre, weights[k], b.Centre)
	}
	wider := 1 + 20/float64(d) // in many dimensions a little wider is much bigger
	for k, b := range g {
		portable.AddScaled(offset, b.Centre, -1, centre)
		spread.AddOuter(wider*weights[k], offset)
		for i, row := range spread {
			portable.AddScaled(row, row, wider*weights[k], b.Spread[i])
		}
	}
	wide, ok := NewComponent(centre, spread)
	if !ok {
		return g
	}
	wide.LogWeight = portable.Logit(share)
	return append(slices.Clip(g), wide)
}
