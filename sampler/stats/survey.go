package stats

import (
	"cmp"
	"math"
	"slices"
)

// A Spot is a place on a curve, and the log of the height there.
type Spot struct{ At, Log float64 }

// Survey returns spots, in order, between which a curve holds no surprise: a scan
// over every scale, the hints, each peak that those reveal, and steps down its sides.
func Survey(log func(float64) float64, hints []float64) []Spot {
	places := slices.Clone(hints)
	for i := -300; i <= 300; i++ {
		places = append(places, float64(i)/50)
	}
	for x := 6.0; x < 1e18; x *= 1.2 {
		places = append(places, x, -x)
	}
	var spots []Spot
	for _, x := range places {
		if math.Abs(x) < 1e100 {
			spots = append(spots, Spot{x, log(x)})
		}
	}
	spots = inOrder(spots)

	var tops []int
	for i := 1; i < len(spots)-1; i++ {
		if spots[i].Log > spots[i-1].Log && spots[i].Log >= spots[i+1].Log {
			tops = append(tops, i)
		}
	}
	const mostPeaks = 100
	slices.SortStableFunc(tops, func(i, j int) int { return cmp.Compare(spots[j].Log, spots[i].Log) })
	for _, i := range tops[:min(len(tops), mostPeaks)] {
		peak := Summit(log, spots[i-1].At, spots[i], spots[i+1].At)
		spots = append(spots, peak)
		for _, side := range []Spot{spots[i-1], spots[i+1]} {
			for n := 0; n < 200 && side.Log < peak.Log-0.5 && side.At != peak.At; n++ {
				side.At = peak.At + (side.At-peak.At)/2
				side.Log = log(side.At)
				spots = append(spots, side)
			}
		}
	}
	return inOrder(spots)
}

func inOrder(spots []Spot) []Spot {
	slices.SortFunc(spots, func(a, b Spot) int { return cmp.Compare(a.At, b.At) })
	return slices.CompactFunc(spots, func(a, b Spot) bool { return a.At == b.At })
}

// Summit narrows down a peak between low and high by golden sections, from a spot
// that is no lower than either.
func Summit(log func(float64) float64, low float64, best Spot, high float64) Spot {
	for range 120 {
		near, far := &low, &high
		if best.At-low > high-best.At {
			near, far = far, near
		}
		x := best.At + float64((*far-best.At)*(2-math.Phi))
		if x == best.At {
			break
		}
		if height := log(x); height > best.Log {
			*near, best = best.At, Spot{x, height}
		} else {
			*far = x
		}
	}
	return best
}

// Bisect returns the first place at which past holds, given that it does at high and not at low.
func Bisect(low, high float64, past func(float64) bool) float64 {
	for range 64 {
		middle := low + (high-low)/2
		if middle == low || middle == high {
			break
		}
		if past(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
