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
	places := append(Everywhere(), hints...)
	const mostSpots, mostPeaks = 1 << 16, 100
	spots := Resolve(log, Look(log, places), mostSpots)
	tops := Peaks(spots)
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

// Everywhere returns ascending places: close together near 0, and ever further apart beyond.
func Everywhere() (places []float64) {
	for i := -300; i <= 300; i++ {
		places = append(places, float64(i)/50)
	}
	for x := 6.0; x < 1e18; x *= 1.2 {
		places = append(places, x, -x)
	}
	slices.Sort(places)
	return places
}

// Crossings returns some places at which one of several curves crosses 0, between ascending places.
func Crossings(curves func(float64) []float64, places []float64) (crossings []float64) {
	const most = 200
	var before []float64
	for i, x := range places {
		here := slices.Clone(curves(x))
		for k, was := range before {
			if (was < 0 && here[k] >= 0 || was >= 0 && here[k] < 0) && len(crossings) < most {
				crossings = append(crossings, Bisect(places[i-1], x, func(x float64) bool { return curves(x)[k] < 0 == (here[k] < 0) }))
			}
		}
		before = here
	}
	return crossings
}

// Look returns the spots of a curve at some places, in order.
func Look(log func(float64) float64, places []float64) (spots []Spot) {
	for _, x := range places {
		if math.Abs(x) < 1e100 {
			spots = append(spots, Spot{x, log(x)})
		}
	}
	return inOrder(spots)
}

// Peaks returns the positions of the spots that are above their neighbours, the highest first.
func Peaks(spots []Spot) (tops []int) {
	for i := 1; i < len(spots)-1; i++ {
		if spots[i].Log > spots[i-1].Log && spots[i].Log >= spots[i+1].Log {
			tops = append(tops, i)
		}
	}
	slices.SortStableFunc(tops, func(i, j int) int { return cmp.Compare(spots[j].Log, spots[i].Log) })
	return tops
}

// Resolve adds spots, up to a number in all, wherever a curve turns so often that
// it may also turn between them, as a fit does along the period of a wave. Beyond
// 8 from 0, where an open scale leaves little of a prior, it does so only near the top.
func Resolve(log func(float64) float64, spots []Spot, most int) []Spot {
	const near, slight, bulk, low = 4, 0.1, 8, 30
	for len(spots) > 2 {
		ragged, last, top := make([]bool, len(spots)), -2*near, math.Inf(-1)
		for _, s := range spots {
			top = max(top, s.Log)
		}
		for i := 1; i < len(spots)-1; i++ {
			before, after := spots[i].Log-spots[i-1].Log, spots[i+1].Log-spots[i].Log
			turns := before*after < 0 && math.Abs(before-after) > slight+float64(1e-9*math.Abs(spots[i].Log))
			if !turns || math.Abs(spots[i].At) > bulk && spots[i].Log < top-low {
				continue
			}
			for k := max(0, last-near); i-last < near && k < min(len(spots)-1, i+near); k++ {
				ragged[k] = spots[k+1].At-spots[k].At > 1e-7*max(1, math.Abs(spots[k].At))
			}
			last = i
		}
		finer := make([]Spot, 0, 2*len(spots))
		for i, s := range spots {
			if finer = append(finer, s); ragged[i] && len(finer)+len(spots)-i < most {
				middle := s.At + float64((spots[i+1].At-s.At)*0.47) // off centre, so as not to keep step with a wave
				finer = append(finer, Spot{middle, log(middle)})
			}
		}
		if len(finer) == len(spots) {
			break
		}
		spots = finer
	}
	return spots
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
