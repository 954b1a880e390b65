package figure

import (
	"cmp"
	"math"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/sampler/query"
)

// density returns a Gaussian kernel estimate of v, as far as it lies between two ends. Its bandwidth is
// Silverman's, as R has it, times smoother. It runs only from the least of the possible values to the
// greatest, and mirrors what would spill over them, so that no positive quantity seems to be negative.
func density(v query.Value, possible []float64, from, to, smoother float64) []chart.Point {
	const places = 57
	least, greatest := span(possible)
	if least == greatest {
		least, greatest = least-(to-from)/places, greatest+(to-from)/places
	}
	if from, to = max(from, least), min(to, greatest); from >= to {
		return nil
	}
	xs, ys := evenly(places, from, to), make([]float64, places)
	n, gap, sd := float64(len(v.Numbers)), xs[1]-xs[0], v.SD()
	low, high := v.Central(0.5)
	// No narrower than this, or a value could fall between two places.
	width := max(smoother*0.9*cmp.Or(min(sd, (high-low)/1.34), sd)*math.Pow(n, -0.2), gap*0.6)
	for _, value := range v.Numbers {
		for _, x := range [...]float64{value, 2*least - value, 2*greatest - value} {
			for i := int(min(max(0, (x-5*width-from)/gap), places)); i < places && xs[i] < x+5*width; i++ {
				z := (xs[i] - x) / width
				ys[i] += math.Exp(-z*z/2) / (n * width * math.Sqrt(2*math.Pi))
			}
		}
	}
	return joined(xs, ys)
}
