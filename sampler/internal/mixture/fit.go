package mixture

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

// Fit returns the component with the mean and covariance of some points.
func Fit(points [][]float64) (Component, bool) {
	if len(points) < 2 {
		return Component{}, false
	}
	d, share := len(points[0]), 1/float64(len(points))
	centre, offset, spread := make([]float64, d), make([]float64, d), matrix.NewTriangle(d)
	for _, x := range points {
		portable.AddScaled(centre, centre, share, x)
	}
	for _, x := range points {
		portable.AddScaled(offset, x, -1, centre)
		spread.AddOuter(share, offset)
	}
	return NewComponent(centre, spread)
}

// Refit moves the mixture towards points that are worth some number of independent
// draws, by one step of expectation-maximisation. The anchor counts for a few
// draws too, which keeps a component with few points from collapsing.
func (g Mixture) Refit(points [][]float64, worth float64, anchor Mixture) Mixture {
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
			distances[k] = g[k].Distance(x, offset)
			shares[k] = g[k].logDensity(distances[k])
		}
		stats.Softmax(shares)
		for k, share := range shares {
			if !(share > 1e-3) {
				continue
			}
			t, pull := &tallies[k], each*share*float64(freedom+d)/(freedom+distances[k])
			t.count, t.pull = t.count+float64(each*share), t.pull+pull
			portable.AddScaled(offset, x, -1, g[k].Centre)
			portable.AddScaled(t.shift, t.shift, pull, offset)
			t.spread.AddOuter(pull, offset)
		}
	}
	fitted := slices.Clone(g)
	for k, t := range tallies {
		centre := make([]float64, d)
		portable.AddScaled(centre, g[k].Centre, 1/(t.pull+stay), t.shift)
		t.spread.AddOuter(-1/(t.pull+stay), t.shift)
		for i, row := range t.spread {
			for j := range row {
				row[j] = (row[j] + float64(doubt*anchor[k].Spread[i][j])) / (t.pull + doubt)
			}
		}
		if b, ok := NewComponent(centre, t.spread); ok {
			fitted[k] = b
		}
		fitted[k].LogWeight = portable.Log(t.count + 0.1)
	}
	fitted.Normalise()
	return fitted
}

// Split halves the heaviest component along the coordinate that says most about how
// far out its points lie: the axis of a funnel, or of a skew.
func (g Mixture) Split(points [][]float64) Mixture {
	weights := g.Weights()
	k := slices.Index(weights, slices.Max(weights))
	b, d := g[k], len(g[k].Centre)
	lean, shares, scratch := make([]float64, d), make([]float64, len(g)), make([]float64, d)
	for _, x := range points {
		g.Weigh(x, shares, scratch)
		excess := shares[k] * portable.Log((1+b.Distance(x, scratch))/float64(1+d))
		portable.AddScaled(scratch, x, -1, b.Centre)
		portable.AddScaled(lean, lean, excess, scratch)
	}
	for j := range lean {
		lean[j] = math.Abs(lean[j]) / math.Sqrt(b.Spread[j][j])
	}
	axis := max(0, slices.Index(lean, slices.Max(lean)))
	for j := range scratch {
		scratch[j] = b.Spread[max(j, axis)][min(j, axis)] / math.Sqrt(b.Spread[axis][axis])
	}
	g = append(slices.Clone(g), b)
	for side, half := range []*Component{&g[k], &g[len(g)-1]} {
		half.Centre, half.LogWeight = make([]float64, d), b.LogWeight-math.Ln2
		portable.AddScaled(half.Centre, b.Centre, float64(2*side-1)*0.8, scratch)
	}
	return g
}
