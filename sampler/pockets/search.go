package pockets

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/model"
)

const (
	mostPockets = 64
	// climbWork is the operations after which no more random climbs begin.
	climbWork = 200_000_000
)

// A search fills in a map.
type search struct {
	*terrain
	ctx         context.Context
	shape       model.Shape
	scout       *Scout
	differences func([]float64) []float64
	pockets     mixture.Mixture // the heaviest first, each weighted by its log mass
	// runaway is the fault of a climb that never came to a top.
	runaway error
}

// newSearch returns nil if the model has no core, or one too large to climb.
func newSearch(ctx context.Context, m *Map) (*search, error) {
	t := m.terrain()
	d := len(t.core)
	if d == 0 || d > mostCurved && (d*d*t.cost() > climbWork/2 || slices.Contains(t.kinds, choice) || slices.Contains(t.kinds, count)) {
		return nil, nil
	}
	scout, err := NewScout(m.plan, m.plan.Held, model.Open)
	if err != nil {
		return nil, err
	}
	scout.random = stream(m.plan, searchStream)
	return &search{terrain: t, ctx: ctx, shape: m.shape, scout: scout}, nil
}

func (s *search) run() error {
	doubtful := s.shape.Kind == model.Rugged || s.shape.Kind == model.Scaled && s.conflicted()
	if !doubtful && len(s.shape.Loose) == 0 {
		return nil
	}
	first := s.footing()
	if first == nil {
		return nil // the walkers will say so, in finding no start
	}
	s.climbFrom(first, nil)
	// A climb can drift so far along a level ridge that numbers fail it, and then shows nothing.
	for try := 0; try < 2 && !doubtful && s.pockets == nil && s.runaway == nil; try++ {
		if from := s.footing(); from != nil {
			s.climbFrom(from, nil)
		}
	}
	if doubtful {
		s.climbFromStarts(first)
		s.climbAtScales(first)
		s.scatter(4, climbWork/2)
	}
	if s.shape.Kind == model.Rugged && s.pockets != nil {
		s.enumerate()
		s.differences = s.scout.Model.Differences(s.scout.Held)
		lines := s.explore()
		// Unknowns that can swap roles make many pockets, all of which must be found.
		thorough := s.scatter(16, s.spent+climbWork) || s.heavy() > 2 && s.scatter(16, s.spent+8*climbWork)
		if err := s.checkTwins(thorough); err != nil {
			return err
		}
		s.addShoulders(lines)
	}
	err := s.checkProper(doubtful)
	if !doubtful {
		s.pockets = nil // one mode, which any walker finds
	}
	return err
}

// footing returns a random point of the core with some height, or nil.
func (s *search) footing() []float64 {
	if s.scout.footing(s.ctx) == nil {
		return nil
	}
	return s.locate(s.scout.Height.Values())
}

// climbFromStarts climbs from where the author has walkers start, taking the rest from a point.
func (s *search) climbFromStarts(rest []float64) {
	s.unsettled(rest)
	own := s.height.Values()
	for _, start := range slices.CompactFunc(slices.Clone(s.scout.Starts), maps.Equal) {
		for j, position := range s.scout.Free {
			if x, given := start[position]; given {
				own[j] = x
			}
		}
		if len(start) > 0 {
			s.climbFrom(s.locate(own), nil)
		}
	}
}

// scatter climbs from random points, and reports whether it went on until they found
// nothing new for long: some climbs in a row, and more the more pockets there are.
func (s *search) scatter(patience, budget int) bool {
	for idle := 0; idle < patience*(1+s.heavy()/2); idle++ {
		from := s.footing()
		if from == nil || s.spent > budget || len(s.pockets) == mostPockets {
			return false
		}
		if s.climbFrom(from, nil) {
			idle = -1
		}
	}
	return true
}

// heavy counts the pockets that have at least a twentieth of the mass of the first.
func (s *search) heavy() (n int) {
	for n < len(s.pockets) && s.pockets[n].LogWeight > s.pockets[0].LogWeight-3 {
		n++
	}
	return n
}

// climbFrom keeps the pocket that a climb leads to, and reports whether it is new.
func (s *search) climbFrom(from, widths []float64) bool {
	top := s.climb(s.log, from, widths)
	if math.IsInf(top.logHeight, -1) || s.exhausted() {
		return false
	}
	spread := matrix.SumOuter(len(from), top.axes)
	for i, k := range s.kinds {
		if k == choice {
			spread[i][i] = 0.09 // most of a Student t this wide rounds to its centre
		}
		if slices.Contains(s.shape.Loose, s.core[i]) && s.ranAway(top, i) {
			s.runaway = cmp.Or(s.runaway, s.improper(i))
		}
		// One part of a mixture can shrink onto tied data without end. No walker follows it there.
		top.pinched = top.pinched || s.bounded(i) && (top.at[i] < -100 || top.at[i] < -30 && s.shape.Kind == model.Rugged)
	}
	pocket, ok := mixture.NewComponent(top.at, spread)
	pocket.LogWeight = top.logMass
	return ok && !top.pinched && !math.IsInf(top.logMass, 0) && s.keep(pocket)
}

// keep adds a pocket unless it is known or negligible, and reports whether it did.
func (s *search) keep(pocket mixture.Component) bool {
	scratch := make([]float64, len(pocket.Centre))
	if slices.ContainsFunc(s.pockets, func(known mixture.Component) bool {
		return known.Distance(pocket.Centre, scratch) < 4 && pocket.Distance(known.Centre, scratch) < 4
	}) {
		return false
	}
	return s.insert(pocket)
}

func (s *search) insert(pocket mixture.Component) bool {
	place := 0
	for place < len(s.pockets) && s.pockets[place].LogWeight >= pocket.LogWeight {
		place++
	}
	s.pockets = slices.Insert(s.pockets, place, pocket)
	floor := s.pockets[0].LogWeight - negligible
	s.pockets = slices.DeleteFunc(s.pockets[:min(len(s.pockets), mostPockets)], func(c mixture.Component) bool { return c.LogWeight < floor })
	return place < len(s.pockets)
}
