// Package rng has the seeded random streams that walkers draw from. Each is
// one that a reader can reproduce in another language.
package rng

import "github.com/wander/wander/sampler/internal/portable"

// A Stream is one sequence of random numbers, for use by one goroutine.
type Stream interface {
	// Uniform draws from [0, 1).
	Uniform() float64
	// Normal draws from the standard normal distribution.
	Normal() float64
}

// Names lists the kinds of stream that [New] knows. The first is the default.
func Names() []string { return []string{"numpy", "mulberry32"} }

// New returns one branch of a seed's stream: branch 0 is the seed's own, and the
// others are independent of it. Any name but mulberry32 gives NumPy's.
func New(name string, seed uint64, branch int) Stream {
	if name == "mulberry32" {
		return newMulberry(seed, branch)
	}
	return newNumPy(seed, branch)
}

// Pick draws a position in proportion to some weights, or returns -1 if none is above 0.
func Pick(r Stream, weights []float64) int {
	picked, left := -1, portable.Sum(weights)
	if len(weights) > 1 {
		left = float64(left * r.Uniform())
	}
	for i := 0; i < len(weights) && left >= 0; i++ {
		if weights[i] > 0 {
			picked, left = i, left-weights[i]
		}
	}
	return picked
}

// padding keeps two walkers' streams off the same cache line.
type padding [96]byte
