package pockets

import (
	"math"
	"slices"
)

// A model that is log-concave but for its scales has a second pocket where a prior
// and the data conflict: in one the scale is small and the data has its way, and
// in the other a large scale passes the data off as noise.

// scales lists the coordinates of the core that are scales.
func (s *search) scales() (scales []int) {
	for i, j := range s.core {
		if slices.Contains(s.shape.Scales, j) {
			scales = append(scales, i)
		}
	}
	return scales
}

// atScale returns a point with its scales so many powers of e from those of their priors.
func (s *search) atScale(at []float64, power float64) []float64 {
	at = slices.Clone(at)
	for _, i := range s.scales() {
		if at[i] = power; !s.bounded(i) {
			at[i] = power / 4 // the log of a scale, in sds of its prior
		}
	}
	return at
}

// conflicted reports whether the other unknowns are far apart at tiny scales and at
// huge ones, or fit the data so exactly that the height rises as the noise shrinks.
// It costs two climbs in which members stand still.
func (s *search) conflicted() bool {
	const extreme, far = 10, 3
	origin := make([]float64, len(s.core))
	tiny := s.climb(s.unsettled, s.atScale(origin, -extreme), nil, s.scales()...)
	huge := s.climb(s.unsettled, s.atScale(origin, extreme), nil, s.scales()...)
	if math.IsInf(tiny.logHeight, -1) || math.IsInf(huge.logHeight, -1) {
		return true
	}
	for i := range origin {
		if sd := max(tiny.sd(i), huge.sd(i)); sd > 0 && math.Abs(tiny.at[i]-huge.at[i]) > far*sd {
			return true
		}
	}
	noisier := slices.Clone(tiny.at)
	for i, j := range s.core {
		if slices.Contains(s.shape.Noises, j) {
			noisier[i] /= 2
		}
	}
	return tiny.logHeight > s.unsettled(noisier)+1
}

// climbAtScales climbs from where the other unknowns go under small scales, and under large ones.
func (s *search) climbAtScales(from []float64) {
	for _, power := range []float64{-6, 6} {
		if scales := s.scales(); scales != nil {
			s.climbFrom(s.atScale(s.climb(s.log, s.atScale(from, power), nil, scales...).at, power/2), nil)
		}
	}
}
