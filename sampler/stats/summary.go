// Package stats summarises piles of draws as NumPy and ArviZ do, and integrates
// curves of one variable.
package stats

import "math"

// Sum adds by halves, so that rounding does not build up over a long list.
func Sum(values []float64) float64 {
	if half := len(values) / 2; half > 32 {
		return Sum(values[:half]) + Sum(values[half:])
	}
	sum := 0.0
	for _, x := range values {
		sum += x
	}
	return sum
}

// Mean returns the average.
func Mean(values []float64) float64 { return Sum(values) / float64(len(values)) }

// SD returns the standard deviation, dividing by n-1.
func SD(values []float64) float64 { return math.Sqrt(covariance(values, values)) }

// Correlation returns Pearson's correlation of two lists of one length.
func Correlation(a, b []float64) float64 {
	return max(-1, min(1, covariance(a, b)/SD(a)/SD(b)))
}

func covariance(a, b []float64) float64 {
	meanA, meanB, sum := Mean(a), Mean(b), 0.0
	for i, x := range a {
		sum += float64((x - meanA) * (b[i] - meanB))
	}
	return sum / float64(len(a)-1)
}

// WeightedQuantile returns the lowest of the ascending values that has a share q
// of the mass at or below it. The masses add up to 1.
func WeightedQuantile(values, masses []float64, q float64) float64 {
	const rounding = 1e-12
	below := 0.0
	for i, mass := range masses {
		if below += mass; below >= q-rounding && q < 1 {
			return values[i]
		}
	}
	return values[len(values)-1]
}
