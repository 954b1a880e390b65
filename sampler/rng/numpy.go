package rng

import (
	"math"
	"math/bits"
	"sync"

	"github.com/wander/wander/sampler/internal/portable"
)

// numPy is the stream of numpy.random.default_rng: PCG64 (XSL RR 128/64) seeded
// through a SeedSequence. The PCG of math/rand/v2 has another output function.
type numPy struct {
	high, low         uint64
	stepHigh, stepLow uint64
	layers            *[256]layer
	_                 padding
}

func newNumPy(seed uint64, branch int) *numPy {
	words := spread(seed, branch)
	g := &numPy{stepHigh: words[2]<<1 | words[3]>>63, stepLow: words[3]<<1 | 1, layers: ziggurat()}
	g.next()
	var carry uint64
	g.low, carry = bits.Add64(g.low, words[1], 0)
	g.high += words[0] + carry
	g.next()
	return g
}

// spread returns the state that SeedSequence(seed) generates, or for a later
// branch that of SeedSequence(seed, spawn_key=[branch]).
func spread(seed uint64, branch int) (words [4]uint64) {
	key, factor := uint32(0x43b0d7e5), uint32(0x931e8875)
	hash := func(v uint32) uint32 {
		v ^= key
		key *= factor
		v *= key
		return v ^ v>>16
	}
	pool := [4]uint32{hash(uint32(seed)), hash(uint32(seed >> 32)), hash(0), hash(0)}
	stir := func(i int, v uint32) {
		mixed := 0xca01f9dd*pool[i] - 0x4973f715*hash(v)
		pool[i] = mixed ^ mixed>>16
	}
	for from := range pool {
		for to := range pool {
			if from != to {
				stir(to, pool[from])
			}
		}
	}
	if branch > 0 {
		for to := range pool {
			stir(to, uint32(branch))
		}
	}
	key, factor = 0x8b51f9dd, 0x58f38ded
	for i := range 8 {
		words[i/2] |= uint64(hash(pool[i%4])) << (32 * (i % 2))
	}
	return words
}

func (g *numPy) next() uint64 {
	const factorHigh, factorLow = 0x2360ed051fc65da4, 0x4385df649fccf645
	high, low := bits.Mul64(g.low, factorLow)
	high += g.high*factorLow + g.low*factorHigh
	low, carry := bits.Add64(low, g.stepLow, 0)
	high, _ = bits.Add64(high, g.stepHigh, carry)
	g.high, g.low = high, low
	return bits.RotateLeft64(high^low, -int(high>>58))
}

func (g *numPy) Uniform() float64 { return float64(int64(g.next()>>11)) / (1 << 53) }

// A layer is one of the boxes of equal area that cover the bell curve.
type layer struct {
	inside uint64  // a draw below this lies under the curve for certain
	width  float64 // per unit of a 52-bit draw
	floor  float64
}

const tailStart = 3.6541528853610088

func bell(x float64) float64 { return portable.Exp(-0.5 * x * x) }

// ziggurat stacks the layers by Marsaglia and Tsang's recurrence.
var ziggurat = sync.OnceValue(func() *[256]layer {
	const area, unit = 0.004928673233974655, 1 << 52
	var layers [256]layer
	base := area / bell(tailStart)
	layers[0] = layer{uint64(tailStart / base * unit), base / unit, 1}
	for i, edge := 255, tailStart; i > 0; i-- {
		above := 0.0
		if i > 1 {
			above = math.Sqrt(-2 * portable.Log(area/edge+bell(edge)))
		}
		layers[i] = layer{uint64(above / edge * unit), edge / unit, bell(edge)}
		edge = above
	}
	return &layers
})

func (g *numPy) Normal() float64 {
	for {
		draw := g.next()
		i, sign, size := uint8(draw), draw>>8<<63, draw>>9&(1<<52-1)
		box := &g.layers[i]
		x := math.Float64frombits(math.Float64bits(float64(int64(size))*box.width) | sign)
		switch {
		case size < box.inside:
			return x
		case i == 0:
			return g.tail(size>>8&1 == 1)
		case float64((g.layers[i-1].floor-box.floor)*g.Uniform())+box.floor < bell(x):
			return x
		}
	}
}

func (g *numPy) tail(negative bool) float64 {
	for {
		x := -portable.Log1p(-g.Uniform()) / tailStart
		if y := -portable.Log1p(-g.Uniform()); y+y > x*x {
			if negative {
				return -tailStart - x
			}
			return tailStart + x
		}
	}
}
