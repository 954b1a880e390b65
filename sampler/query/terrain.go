package query

import (
	"math"
	"slices"
	"sync"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
)

// A terrain is a chain's height on an open scale, where it can be followed beyond the draws.
type terrain struct {
	chain    *sampler.Chain
	height   *model.Height
	samples  [][]float64 // a few draws of every free unknown
	unknowns map[int]*recipe
	ridges   map[int][]ridge
}

func (s *Scope) terrain(c *sampler.Chain) *terrain {
	if t := s.terrains[c]; t != nil {
		return t
	}
	const samples = 16
	t := &terrain{chain: c, unknowns: map[int]*recipe{}, ridges: map[int][]ridge{}}
	t.samples = seq.Of(samples, func(i int) []float64 { return t.draw(i * len(c.Pile(0).Values) / samples) })
	held := map[int]float64{}
	for i := range c.Model().Unknowns() {
		if j, fixed := c.Column(i); j < 0 {
			held[i] = fixed
		}
	}
	t.height, _ = c.Model().Height(held, model.Open) // the chain has run on it
	if t.height.Hierarchical() {
		t.height, _ = c.Model().Height(held, t.height.Anchored(seq.Map(t.samples, t.locate)))
	}
	if s.terrains == nil {
		s.terrains = map[*sampler.Chain]*terrain{}
	}
	s.terrains[c] = t
	return t
}

// draw returns the ith draw of every free unknown.
func (t *terrain) draw(i int) []float64 {
	return seq.Of(len(t.chain.Names()), func(j int) float64 { return t.chain.Pile(j).Values[i] })
}

// locate moves the height to some unknowns, and returns their coordinates.
func (t *terrain) locate(unknowns []float64) []float64 {
	t.height.Locate(unknowns)
	t.height.Log()
	return slices.Clone(t.height.Point)
}

// unknown returns the recipe of the jth free unknown.
func (t *terrain) unknown(j int) *recipe {
	if t.unknowns[j] == nil {
		t.unknowns[j] = &recipe{
			number: t.samples[0][j], terrain: t, compute: func(unknowns []float64) float64 { return unknowns[j] },
			span: sync.OnceValue(func() span { return t.span(j) }),
		}
	}
	return t.unknowns[j]
}

// span returns the bounds of the jth free unknown, but for any that move with other unknowns.
func (t *terrain) span(j int) span {
	draws := Value{Numbers: t.chain.Pile(j).Values}
	t.locate(t.samples[0])
	s := span{atoms: draws.Whole()}
	s.low, s.high = t.height.Range(j)
	for _, sample := range t.samples {
		t.locate(sample)
		low, high := t.height.Range(j)
		if low != s.low {
			s.low = everything.low
		}
		if high != s.high {
			s.high = everything.high
		}
	}
	if least := slices.Min(draws.Numbers); s.atoms && t.endsAt(j, least, -1) {
		s.low = least
	}
	if most := slices.Max(draws.Numbers); s.atoms && t.endsAt(j, most, 1) {
		s.high = most
	}
	return s
}

// endsAt reports whether the data allow a whole number to be x, but not a step more, whatever the other unknowns are.
func (t *terrain) endsAt(j int, x, step float64) bool {
	return !slices.ContainsFunc(t.samples, func(sample []float64) bool {
		allows := func(x float64) bool {
			return t.chain.LogHeight(slices.Replace(slices.Clone(sample), j, j+1, x)) > math.Inf(-1)
		}
		return !allows(x) || allows(x+step)
	})
}
