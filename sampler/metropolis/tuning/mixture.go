package tuning

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/stats"
)

// A mixture is the shape that the pile is expected to have.
// A wrong one slows the walkers down, but does not change where they pile up.
type mixture []component

// A component is a multivariate Student t, whose tails cover a pile better than a normal's.
type component struct {
	logWeight    float64
	centre       []float64
	spread, root matrix.Triangle
	logVolume    float64
}

// freedom is the components' degrees of freedom. It is even, so that a chi-squared
// draw is the log of a product of uniforms.
const freedom = 8

func newComponent(centre []float64, spread matrix.Triangle) (component, bool) {
	root := spread.Cholesky(1e-14)
	return component{centre: centre, spread: spread, root: root, logVolume: root.LogDeterminant()}, root != nil
}

// flattened reports whether the component is thinner in some direction than its
// spread can express, so that its volume is only rounding.
func (b *component) flattened() bool {
	for i, row := range b.root {
		if row[i]*row[i] < 1e-13*b.spread[i][i] {
			return true
		}
	}
	return false
}

// distance returns the squared distance of x from the centre, in sds.
func (b *component) distance(x, scratch []float64) float64 {
	portable.AddScaled(scratch, x, -1, b.centre)
	b.root.Solve(scratch)
	return portable.Dot(scratch, scratch)
}

// logDensity is that of the weighted component at a squared distance, up to a constant.
func (b *component) logDensity(distance float64) float64 {
	return b.logWeight - b.logVolume - float64(float64(freedom+len(b.centre))/2*portable.Log(freedom+distance))
}

// around sets to at a normal draw around from, with the component's shape times size.
func (b *component) around(random rng.Stream, from []float64, size float64, to, scratch []float64) {
	for i, row := range b.root {
		scratch[i] = random.Normal()
		to[i] = from[i] + float64(size*portable.Dot(row, scratch))
	}
}

// draw sets to at a draw from the component.
func (b *component) draw(random rng.Stream, to, scratch []float64) {
	product := 1.0
	for range freedom / 2 {
		product *= 1 - random.Uniform()
	}
	b.around(random, b.centre, math.Sqrt(freedom/(-2*portable.Log(product))), to, scratch)
}

// weigh returns the log density of the mixture at x, and sets each component's share of it.
func (g mixture) weigh(x, shares, scratch []float64) float64 {
	for k := range g {
		shares[k] = g[k].logDensity(g[k].distance(x, scratch))
	}
	return stats.Softmax(shares[:len(g)])
}

func (g mixture) weights() []float64 {
	weights := make([]float64, len(g))
	for k := range g {
		weights[k] = g[k].logWeight
	}
	stats.Softmax(weights)
	return weights
}

// normalise makes the weights add up to 1, leaving none so small that its component is never tried.
func (g mixture) normalise() {
	const least = 0.02
	for k, weight := range g.weights() {
		g[k].logWeight = portable.Log((weight + least) / (1 + float64(least*float64(len(g)))))
	}
}

// defensive adds a light component that is wider than all the others together. It keeps
// proposals going to the tails and small pockets that burn-in happened to miss.
func (g mixture) defensive() mixture {
	const share = 0.1
	d, weights := len(g[0].centre), g.weights()
	centre, offset, spread := make([]float64, d), make([]float64, d), matrix.NewTriangle(d)
	for k, b := range g {
		portable.AddScaled(centre, centre, weights[k], b.centre)
	}
	wider := 1 + 20/float64(d) // in many dimensions a little wider is much bigger
	for k, b := range g {
		portable.AddScaled(offset, b.centre, -1, centre)
		spread.AddOuter(wider*weights[k], offset)
		for i, row := range spread {
			portable.AddScaled(row, row, wider*weights[k], b.spread[i])
		}
	}
	wide, ok := newComponent(centre, spread)
	if !ok {
		return g
	}
	wide.logWeight = portable.Logit(share)
	return append(slices.Clip(g), wide)
}

// refit moves the mixture towards points that are worth some number of independent
// draws, by one step of expectation-maximisation. The anchor counts for a few
// draws too, which keeps a component with few points from collapsing.
func (g mixture) refit(points [][]float64, worth float64, anchor mixture) mixture {
	d, each := len(points[0]), worth/float64(len(points))
	// A spread has d² numbers to learn, and a centre d.
	doubt, stay := float64(4+d+d*d*d/100), float64(1+d*d/100)
	type tally struct {
		count, pull float64
		shift       []float64
		spread      matrix.Triangle
	}
	tallies := make([]tally, len(g))
	for k := range g {
		tallies[k] = tally{shift: make([]float64, d), spread: matrix.NewTriangle(d)}
	}
	shares, distances, offset := make([]float64, len(g)), make([]float64, len(g)), make([]float64, d)
	for _, x := range points {
		for k := range g {
			distances[k] = g[k].distance(x, offset)
			shares[k] = g[k].logDensity(distances[k])
		}
		stats.Softmax(shares)
		for k, share := range shares {
			if !(share > 1e-3) {
				continue
			}
			t, pull := &tallies[k], each*share*float64(freedom+d)/(freedom+distances[k])
			t.count, t.pull = t.count+float64(each*share), t.pull+pull
			portable.AddScaled(offset, x, -1, g[k].centre)
			portable.AddScaled(t.shift, t.shift, pull, offset)
			t.spread.AddOuter(pull, offset)
		}
	}
	fitted := slices.Clone(g)
	for k, t := range tallies {
		centre := make([]float64, d)
		portable.AddScaled(centre, g[k].centre, 1/(t.pull+stay), t.shift)
		t.spread.AddOuter(-1/(t.pull+stay), t.shift)
		for i, row := range t.spread {
			for j := range row {
				row[j] = (row[j] + float64(doubt*anchor[k].spread[i][j])) / (t.pull + doubt)
			}
		}
		if b, ok := newComponent(centre, t.spread); ok {
			fitted[k] = b
		}
		fitted[k].logWeight = portable.Log(t.count + 0.1)
	}
	fitted.normalise()
	return fitted
}

// split halves the heaviest component along the coordinate that says most about how
// far out its points lie: the axis of a funnel, or of a skew.
func (g mixture) split(points [][]float64) mixture {
	weights := g.weights()
	k := slices.Index(weights, slices.Max(weights))
	b, d := g[k], len(g[k].centre)
	lean, shares, scratch := make([]float64, d), make([]float64, len(g)), make([]float64, d)
	for _, x := range points {
		g.weigh(x, shares, scratch)
		excess := shares[k] * portable.Log((1+b.distance(x, scratch))/float64(1+d))
		portable.AddScaled(scratch, x, -1, b.centre)
		portable.AddScaled(lean, lean, excess, scratch)
	}
	for j := range lean {
		lean[j] = math.Abs(lean[j]) / math.Sqrt(b.spread[j][j])
	}
	axis := max(0, slices.Index(lean, slices.Max(lean)))
	for j := range scratch {
		scratch[j] = b.spread[max(j, axis)][min(j, axis)] / math.Sqrt(b.spread[axis][axis])
	}
	g = append(slices.Clone(g), b)
	for side, half := range []*component{&g[k], &g[len(g)-1]} {
		half.centre, half.logWeight = make([]float64, d), b.logWeight-math.Ln2
		portable.AddScaled(half.centre, b.centre, float64(2*side-1)*0.8, scratch)
	}
	return g
}
