package pockets

import (
	"fmt"
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/stats"
)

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
		widths := seq.Of(len(s.core), pocket.Width)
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

// tryChoices climbs from a pocket with each other value of each choice.
func (s *search) tryChoices(pocket mixture.Component, tried map[string]bool) {
	for i, k := range s.kinds {
		if k != choice {
			continue
		}
		s.log(pocket.Centre)
		for value, high := s.height.Range(s.core[i]); value <= high; value++ {
			from := slices.Clone(pocket.Centre)
			from[i] = value
			var choices []float64
			for i, k := range s.kinds {
				if k == choice {
					choices = append(choices, from[i])
				}
			}
			if key := fmt.Sprint(choices); !tried[key] && value != pocket.Centre[i] {
				tried[key] = true
				s.climbFrom(from, nil)
			}
		}
	}
}

// tryHarmonics looks at small multiples and fractions of what may be a period, in
// any phase: a sharp signal fits those nearly as well, and no line leads back from them.
func (s *search) tryHarmonics(from, widths []float64, i int) {
	for _, ratio := range []float64{2, 3, 1.0 / 2, 1.0 / 3} {
		s.unsettled(from)
		own := s.height.Values()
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

// scan surveys the line through a point along a coordinate, and climbs from its
// likeliest peaks. It returns what it saw, and how many peaks that had.
func (s *search) scan(through, widths []float64, i int) (spots []stats.Spot, peaks int) {
	const mostSpots = 1 << 17
	at, before := slices.Clone(through), s.spent
	log := func(u float64) float64 { at[i] = u; return s.log(at) }
	s.log(through)
	each := 1 + s.spent - before
	places := s.places(through, widths[i], i)
	if stride := len(places) * each / climbWork; stride > 1 { // the height is dear, as where groups are integrated out
		slices.Sort(places)
		for k := range len(places) / stride {
			places[k] = places[k*stride]
		}
		places = append(places[:len(places)/stride], through[i])
	}
	budget := mostWork / 4
	if s.groups != nil && !s.shape.Wavy { // what is ragged is then only Laplace's method
		budget = climbWork / 4
	}
	if spots = stats.Look(log, places); s.kinds[i] == continuous {
		spots = stats.Resolve(log, spots, min(mostSpots, budget/each))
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
	const dense = 1000 // one by one
	s.log(through)
	own := s.height.Values()
	if s.kinds[i] == count {
		for step := 0.0; step < 1e9; step = max(step+1, math.Round(step*step/dense), math.Round(min(step, dense))) {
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
		return s.differences(s.height.Values())
	}, places)...)
	for _, own[s.core[i]] = range s.scout.Model.Landmarks() {
		places = append(places, s.locate(own)[i])
	}
	return append(places, through[i])
}
