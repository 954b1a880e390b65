package pockets

import (
	"math"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/internal/mixture"
)

// checkTwins refuses a posterior with more pockets of like mass than could be found.
func (s *search) checkTwins(thorough bool) error {
	const few = 4
	var twins mixture.Mixture
	for _, pocket := range s.pockets[:s.heavy()] {
		if s.sameChoices(pocket.Centre, s.pockets[0].Centre) {
			twins = append(twins, pocket)
		}
	}
	if thorough || len(twins) < few {
		return nil
	}
	apart := 0
	for _, pocket := range twins {
		if s.isolated(pocket, twins) {
			apart++
		}
	}
	if apart < max(few, len(twins)/2) { // they are points along a ridge
		return nil
	}
	return fault.In(nil, "the posterior has %d or more pockets of like mass, too many to find them all and weigh them", apart).
		Try("where unknowns can swap roles, put them in order, as in gap ~ half_normal(10) and b = a + gap; " +
			"where one repeats, as a phase does, narrow its prior")
}

// isolated reports whether a valley lies between a pocket and the nearest other.
func (s *search) isolated(pocket mixture.Component, others mixture.Mixture) bool {
	middle, least := make([]float64, len(s.core)), math.Inf(1)
	var nearest []float64
	for _, other := range others {
		if distance := pocket.Distance(other.Centre, middle); distance > 0 && distance < least {
			nearest, least = other.Centre, distance
		}
	}
	for i, x := range nearest {
		middle[i] = (x + pocket.Centre[i]) / 2
	}
	return s.log(middle) < s.log(pocket.Centre)-5
}
