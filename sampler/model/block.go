package model

import (
	"cmp"
	"slices"

	"github.com/wander/wander/sampler/formula"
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
			b := &Block{Whole: s.whole, height: h, conditional: c}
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
