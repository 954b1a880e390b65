package pockets

import (
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

func (s *search) name(i int) string { return s.height.Names[s.core[i]] }

func (s *search) improper(i int) error { return walk.Improper(s.name(i)) }

// ranAway reports whether a climb ended at the last numbers of a coordinate, or on
// a ridge along it that is as level as numbers can tell.
func (s *search) ranAway(top summit, i int) bool {
	if s.log(top.at); math.Abs(s.height.Value(s.core[i])) > 1e100 || top.sd(i) > 1e60 {
		return true
	}
	if !top.pinched {
		return false
	}
	var others []int
	for k := range s.core {
		if k != i {
			others = append(others, k)
		}
	}
	across := s.climb(s.log, top.at, nil, others...)
	if across.pinched || across.sd(i) == 0 || top.sd(i) < 1e4*across.sd(i) {
		return false
	}
	along := slices.Clone(top.at)
	for _, axis := range top.axes {
		portable.AddScaled(along, along, ridgeReach*axis[i]/top.sd(i), axis)
	}
	return top.sd(i) > 1e11*across.sd(i) || s.level(along, i, top.logHeight)
}

// ridgeReach is so many sds that any proper ridge has fallen there.
const ridgeReach = 30

// level reports whether a ridge still has some height, at the place along one coordinate
// where a point is. A thin one would seem to fall without a climb, as its line is a little off.
func (s *search) level(at []float64, i int, logHeight float64) bool {
	return math.Abs(s.climb(s.log, at, nil, i).logHeight-logHeight) < 0.5
}

// checkProper follows each unknown that its prior does not hold in, to see whether
// its mass falls away. That it has fallen far is no proof: the classic improper
// hierarchy has a peak, a deep drop, and then a plain without end.
func (s *search) checkProper(doubtful bool) error {
	if doubtful && s.shape.Kind == model.Scaled {
		if err := s.checkExactFit(); err != nil {
			return err
		}
	}
	if s.runaway != nil || s.pockets == nil {
		return s.runaway
	}
	// Scales go first: a loose one gives the others heavy tails too, and is the one to mend.
	for _, scale := range []bool{true, false} {
		for i, j := range s.core {
			if slices.Contains(s.shape.Loose, j) && s.kinds[i] == continuous && slices.Contains(s.shape.Scales, j) == scale &&
				(s.endless(i, 1) || s.endless(i, -1)) {
				return s.improper(i)
			}
		}
	}
	return nil
}

// checkExactFit refuses a scale whose mass piles up at 0, as when all the data are equal.
func (s *search) checkExactFit() error {
	for _, i := range s.scales() {
		from := make([]float64, len(s.core))
		if s.pockets != nil {
			from = slices.Clone(s.pockets[0].Centre)
		}
		mass := func() float64 {
			from[i] -= 7
			top := s.climb(s.log, from, nil, i)
			from = top.at
			return top.logMass
		}
		if !s.bounded(i) {
			continue
		}
		if far, further := mass(), mass(); further > far-0.1 && !math.IsInf(far, -1) {
			return fault.In(nil, "the height does not fall away as %s shrinks to its bound, so the posterior is improper, or too nearly so to walk", s.name(i)).
				Try("if the model can fit the data exactly, add data; or give %s a prior that keeps it from there, such as a lognormal", s.name(i))
		}
	}
	return nil
}

// endless reports whether the mass along a coordinate fails to fall away on one side.
// At distances that double, it climbs all else and takes the mass of that doubling.
func (s *search) endless(i int, side float64) bool {
	pocket := s.pockets[0]
	centre, sd := pocket.Centre, math.Sqrt(pocket.Spread[i][i])
	top := s.log(centre)
	// ridge returns where the others are expected, at a distance along the coordinate.
	ridge := func(distance float64) []float64 {
		at := slices.Clone(centre)
		for k := range at {
			at[k] += float64(side * distance * (pocket.Spread[max(i, k)][min(i, k)] / pocket.Spread[i][i]))
		}
		return at
	}
	aside := slices.Clone(centre)
	aside[i] += sd / 20
	scale, bounded := slices.Contains(s.shape.Scales, s.core[i]), s.bounded(i)
	switch tame := s.shape.Kind != model.Rugged; {
	case bounded && side < 0 && tame:
		return false // a flat prior has little mass near its bound
	case tame && !scale && !bounded && side > 0 && s.log(aside) < top-0.5 && s.level(ridge(ridgeReach*sd), i, top):
		return true
	case tame && !scale && s.log(ridge(3*sd)) < top-1.5 && s.log(ridge(-3*sd)) < top-1.5:
		return false // what is concave and has begun to fall goes on falling
	}
	distance, least, from := max(4, 2*sd), max(24, 8*sd), ridge(min(4, sd))
	if bounded { // a power of the unknown is a straight line here, and numbers soon run out
		distance, least = 5, 20
	}
	before, rises, falls := pocket.LogWeight-portable.Log(sd)+portable.Log(distance/2), 0, 0
	for ; rises < 12; distance *= 2 {
		from[i] = centre[i] + float64(side*distance)
		rung := s.climb(s.log, from, nil, i)
		mass := rung.logMass + portable.Log(distance)
		if math.IsInf(mass, -1) || math.Abs(from[i]) > 1e100 {
			return rises >= 3 && !s.exhausted()
		}
		if mass > before-0.05 {
			rises, falls = rises+1, 0
		} else {
			rises, falls = 0, falls+1
		}
		switch {
		case bounded && s.shape.Kind != model.Rugged && mass < before-20 && !s.levelsOff(rung.at, i):
			return false
		case bounded && s.groups != nil && rises > 0 && distance == least/2 && mass > before+0.8*distance/2:
			return true // a level plain; farther out the members are too tightly held to integrate
		case bounded && distance >= least:
			return rises > 0
		case distance >= least && falls >= 2:
			return false
		}
		before, from = mass, rung.at
	}
	return true
}

// levelsOff reports whether the mass rises again far beyond a point, along one
// coordinate or along all the scales together. An sd's never does. But as a shape
// such as df grows, its distribution tends to another, under which the data keep some height.
func (s *search) levelsOff(at []float64, i int) bool {
	beyond := func(moving []int, distance float64) float64 {
		x := slices.Clone(at)
		for _, k := range moving {
			x[k] += distance
		}
		return s.log(x)
	}
	return slices.ContainsFunc([][]int{{i}, s.scales()}, func(moving []int) bool { return beyond(moving, 8) > beyond(moving, 6) })
}
