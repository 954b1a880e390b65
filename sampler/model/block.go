package model

import (
	"cmp"
	"slices"

	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/rng"
)

// A Block is some coordinates of one statement that are independent given all the
// others, such as the labels of a mixture. Their conditionals are computed together,
// from their own factors alone.
//
// A block works in its height's memory, so it takes a new [Height.Log] to make
// [Height.Value] true again.
type Block struct {
	Coords []int
	// Whole says that the unknowns are whole numbers.
	Whole bool

	height      *Height
	stretch     *stretch
	conditional *formula.Conditional
}

// Blocks returns blocks that hold every coordinate once, statement by statement in
// the order declared. The first call compiles them.
func (h *Height) Blocks() []*Block {
	if h.blocks != nil {
		return h.blocks
	}
	for _, s := range slices.SortedFunc(slices.Values(h.stretches), func(s, t *stretch) int { return cmp.Compare(s.first, t.first) }) {
		for _, c := range h.total.Conditionals(s.input, s.low, s.high) {
			b := &Block{Whole: s.whole, height: h, stretch: s, conditional: c}
			for _, k := range c.Elements {
				b.Coords = append(b.Coords, s.first+k)
			}
			h.blocks = append(h.blocks, b)
		}
	}
	return h.blocks
}

// Prepare must be called whenever a coordinate outside the block has changed.
func (b *Block) Prepare() { b.conditional.Prepare() }

// Log writes the log conditional of each of Coords at the height's Point, up to a
// constant of its own, and -Inf where it is impossible.
func (b *Block) Log(dst []float64) { b.conditional.Eval(dst) }

// Range returns the bounds of the unknown at Coords[k], as of the last Prepare.
func (b *Block) Range(k int) (low, high float64) { return b.height.Range(b.Coords[k]) }

// MixedPrior is nil unless the members have a mixture for their prior, and stand as themselves.
// It returns code that moves them to a draw from that prior, and writes how much likelier
// it makes the old values than the new, as logs.
func (b *Block) MixedPrior() func(r rng.Stream, hastings []float64) {
	h, s, f := b.height, b.stretch, b.stretch.factor
	if h.scale.open || !f.hasMixedPrior() {
		return nil
	}
	prior, logs := newSimulation(f, f.size()), h.read(f.formula(f.family.LogHeight))
	prior.prepare(&h.total.Program)
	return func(r rng.Stream, hastings []float64) {
		h.Log()
		for k, j := range b.Coords {
			member := s.members[j-s.first]
			hastings[k], h.Point[j] = logs.at(member), prior.one(r, member)
		}
		h.Log()
		for k, j := range b.Coords {
			hastings[k] -= logs.at(s.members[j-s.first])
		}
	}
}
