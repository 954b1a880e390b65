package figure

import (
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/internal/seq"
)

// evenly returns n values evenly from low to high.
func evenly(n int, low, high float64) []float64 {
	return seq.Of(n, func(i int) float64 { return low + (high-low)*float64(i)/float64(n-1) })
}

// span returns the least and the greatest of some lists.
func span(values ...[]float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, xs := range values {
		if len(xs) > 0 {
			low, high = min(low, slices.Min(xs)), max(high, slices.Max(xs))
		}
	}
	return low, high
}

// sample returns at most so many of the indices below n, evenly, with the first and the last.
func sample(n, most int) []int {
	shown := min(n, most)
	return seq.Of(shown, func(i int) int { return i * (n - 1) / max(shown-1, 1) })
}

// joined returns a point for each x and its y.
func joined(xs, ys []float64) []chart.Point {
	return seq.Of(len(xs), func(i int) chart.Point { return chart.At(xs[i], ys[i]) })
}

// coordinates returns the x, at 0, or the y, at 1, of each of some points.
func coordinates(which int, points []chart.Point) (all []float64) {
	for _, p := range points {
		if p != nil {
			all = append(all, p[which])
		}
	}
	return all
}

// drawn returns every point that some layers ever show.
func drawn(layers ...chart.Layer) (points []chart.Point) {
	for _, l := range layers {
		points = append(append(points, l.Points...), slices.Concat(l.Track.Points...)...)
	}
	return points
}
