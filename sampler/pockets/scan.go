package pockets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

// A line is a scan along one coordinate, through a pocket.
type line struct {
	pocket mixture.Component
	along  int
	spots  []stats.Spot
}

// explore looks outwards from the heavy pockets, and from each that this turns up.
// It returns the lines that it scanned through them.
func (s *search) explore() (lines []line) {
	const mostScanned, randomLines, manyPeaks = 4, 3, 20
	eventful := make([]bool, len(s.core))
	seen, tried := map[string]bool{}, map[string]bool{}
	for scanned, random := 0, 0; s.ctx.Err() == nil && s.spent < mostWork/2; {
		next := slices.IndexFunc(s.pockets, func(c mixture.Component) bool { return !seen[fmt.Sprint(c.Centre)] })
		if next < 0 { // a pocket can hide from another's lines, if it differs from it in every way
			from := s.footing()
			if random++; random > randomLines || from == nil {
				break
			}
			for i := range s.core {
				if eventful[i] {
					s.scan(from, slices.Repeat([]float64{1}, len(from)), i)
				}
			}
			continue
		}
		pocket := s.pockets[next]
		seen[fmt.Sprint(pocket.Centre)] = true
		s.tryChoices(pocket, tried)
		if scanned++; scanned > mostScanned && (next > 0 || scanned > mostPockets) {
			continue
		}
		widths := make([]float64, len(s.core))
		for i := range widths {
			widths[i] = width(pocket, i)
		}
		for i, k := range s.kinds {
			if k != choice && (next == 0 && slices.Contains(s.shape.Suspects, s.core[i]) || eventful[i]) && s.spent < mostWork/2 {
				spots, peaks := s.scan(pocket.Centre, widths, i)
				lines, eventful[i] = append(lines, line{pocket, i, spots}), eventful[i] || peaks > 1
				if next == 0 && peaks > manyPeaks && k == continuous {
					s.tryHarmonics(pocket.Centre, widths, i)
				}
			}
		}
	}
	return lines
}

// tryHarmonics looks at small multiples and fractions of what may be a period, in
// any phase: a sharp signal fits those nearly as well, and no line leads back from them.
func (s *search) tryHarmonics(from, widths []float64, i int) {
	for _, ratio := range []float64{2, 3, 1.0 / 2, 1.0 / 3} {
		s.unsettled(from)
		own := s.own()
		own[s.core[i]] *= ratio
		at := s.locate(own)
		if math.IsInf(s.log(at), -1) {
			continue
		}
		for other, k := range s.kinds {
			if other != i && k == continuous && slices.Contains(s.shape.Suspects, s.core[other]) {
				s.scan(at, widths, other)
			}
		}
	}
}

// width returns a pocket's sd along a coordinate, with the others held.
func width(pocket mixture.Component, i int) float64 {
	at, step := slices.Clone(pocket.Centre), math.Sqrt(pocket.Spread[i][i])
	at[i] += step
	return step / math.Sqrt(pocket.Distance(at, make([]float64, len(at))))
}

// scan surveys the line through a point along a coordinate, and climbs from its
// likeliest peaks. It returns what it saw, and how many peaks that had.
func (s *search) scan(through, widths []float64, i int) (spots []stats.Spot, peaks int) {
	const mostSpots = 1 << 17
	at, before := slices.Clone(through), s.spent
	log := func(u float64) float64 { at[i] = u; return s.log(at) }
	spots = stats.Look(log, s.places(through, widths[i], i))
	if s.kinds[i] == continuous {
		each := 1 + (s.spent-before)/len(spots)
		spots = stats.Resolve(log, spots, min(mostSpots, mostWork/4/each))
	}
	tops := stats.Peaks(spots)
	gap := func(k int) float64 { return min(spots[k].At-spots[k-1].At, spots[k+1].At-spots[k].At) }
	// With all else held, the true peak need not be the line's highest. So climbs get about as long as the scan took.
	for _, k := range tops[:min(len(tops), 8+len(spots)/500)] {
		if math.Abs(spots[k].At-through[i]) > widths[i]/2 && s.spent < mostWork/2 {
			from, steps := slices.Clone(through), slices.Clone(widths)
			if from[i] = spots[k].At; s.kinds[i] == continuous {
				from[i], steps[i] = stats.Summit(log, spots[k-1].At, spots[k], spots[k+1].At).At, gap(k)/4
			}
			s.climbFrom(from, steps)
		}
	}
	return spots, len(tops)
}

// places returns where a scan first looks: across the prior, at every distance from
// its middle and from the point, where a difference in the model is 0, and where the
// unknown equals one of its numbers.
func (s *search) places(through []float64, width float64, i int) (places []float64) {
	const mostCounted = 1000
	s.log(through)
	own := s.own()
	if s.kinds[i] == count {
		for step := 0.0; step < 1e9; step = max(step+1, math.Round(step*step/mostCounted), math.Round(min(step, mostCounted))) {
			places = append(places, math.Round(through[i])-step, math.Round(through[i])+step)
		}
		low, high := s.height.Range(s.core[i])
		return append(slices.DeleteFunc(places, func(x float64) bool { return x < low || x > high }), max(low-1, -1e18), min(high+1, 1e18))
	}
	for k := -128; k <= 128; k++ {
		places = append(places, float64(k)/16)
	}
	for u := 10.0; u < 30 || u < 1e12 && !s.bounded(i); u *= 1.5 {
		places = append(places, u, -u)
	}
	for step := width / 2; step > 0 && step < 8+8*width; step *= 1.5 {
		places = append(places, through[i]-step, through[i]+step)
	}
	slices.Sort(places)
	at := slices.Clone(through)
	places = append(places, stats.Crossings(func(u float64) []float64 {
		at[i] = u
		s.unsettled(at)
		return s.differences(s.own())
	}, places)...)
	for _, own[s.core[i]] = range s.scout.Model.Landmarks() {
		places = append(places, s.locate(own)[i])
	}
	return append(places, through[i])
}

// reach returns the length of the stretch about the pocket's centre that is within 1 of
// its top. For a normal curve that is nearly its area over its height.
func (l line) reach(top float64) float64 {
	low, _ := slices.BinarySearchFunc(l.spots, l.pocket.Centre[l.along], func(s stats.Spot, at float64) int { return cmp.Compare(s.At, at) })
	low = min(low, len(l.spots)-1)
	high := low
	for low > 0 && l.spots[low].Log > top-1 {
		low--
	}
	for high < len(l.spots)-1 && l.spots[high].Log > top-1 {
		high++
	}
	return max(0.75*(l.spots[high].At-l.spots[low].At), width(l.pocket, l.along))
}

// addShoulders gives a component of its own to mass that lies on a line but
// outside every pocket: the broad slab under a spike, which has no peak to find.
func (s *search) addShoulders(lines []line) {
	const unexplained, leastShare = 3, 0.01
	for _, l := range lines {
		centre, i := l.pocket.Centre, l.along
		at, shares, scratch := slices.Clone(centre), make([]float64, len(s.pockets)), make([]float64, len(centre))
		top := s.log(centre)
		level := top - s.pockets.Weigh(centre, shares, scratch)
		reach := l.reach(top)
		var mass, first, second float64
		for k := 1; k < len(l.spots)-1; k++ {
			spot := l.spots[k]
			if at[i] = spot.At; math.Abs(spot.At-centre[i]) > 3*reach && spot.Log > top-40 &&
				spot.Log > level+s.pockets.Weigh(at, shares, scratch)+unexplained {
				part, offset := portable.Exp(spot.Log-top)*(l.spots[k+1].At-l.spots[k-1].At)/2, spot.At-centre[i]
				mass, first, second = mass+part, first+float64(part*offset), second+float64(part*offset*offset)
			}
		}
		logMass := l.pocket.LogWeight + portable.Log(mass/reach)
		if !(logMass > s.pockets[0].LogWeight+portable.Log(leastShare)) {
			continue
		}
		spread := matrix.NewTriangle(len(at))
		for row := range spread {
			if copy(spread[row], l.pocket.Spread[row]); row >= i {
				spread[row][i] = 0
			}
		}
		clear(spread[i])
		at[i], spread[i][i] = centre[i]+first/mass, cmp.Or(max(0, second/mass-float64(first/mass*(first/mass))), l.pocket.Spread[i][i])
		if shoulder, ok := mixture.NewComponent(at, spread); ok {
			shoulder.LogWeight = logMass
			s.insert(shoulder)
		}
	}
}
