package rng

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
)

// mulberry is Mulberry32, the usual seeded generator of JavaScript programs.
type mulberry struct {
	state uint32
	_     padding
}

// newMulberry keeps the low 32 bits of the seed, as JavaScript does.
func newMulberry(seed uint64, branch int) *mulberry {
	if branch > 0 {
		seed = spread(seed, branch)[0]
	}
	return &mulberry{state: uint32(seed)}
}

func (m *mulberry) Uniform() float64 {
	m.state += 0x6d2b79f5
	t := (m.state ^ m.state>>15) * (m.state | 1)
	t ^= t + (t^t>>7)*(t|61)
	return float64(t^t>>14) / (1 << 32)
}

// Normal is the Box-Muller transform of two fresh uniforms.
func (m *mulberry) Normal() float64 {
	radius := math.Sqrt(-2 * portable.Log(m.Uniform()))
	return radius * portable.CosTurn(m.Uniform())
}
