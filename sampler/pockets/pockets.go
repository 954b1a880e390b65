// Package pockets finds the separate places in which a posterior has its mass, and
// weighs them. Walkers cannot be trusted to: each explores the pocket that it
// starts in, and all may start in the same wrong one.
//
// The search climbs from scattered points and scans densely along each unknown,
// with large groups integrated out. It goes only as far as the model's
// [model.Shape] calls for, and on the way refuses an improper posterior.
package pockets

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// A Map is what a search found. It is empty if none was needed, or none could be
// made. It is safe for concurrent use.
type Map struct {
	plan  *walk.Plan
	shape model.Shape
	// pockets lie on the core of a [terrain], the heaviest first.
	pockets mixture.Mixture
	// sample is an importance sample from them.
	sample func() []weighted
}

// Random streams beyond the walkers' own.
const (
	searchStream = 2*walk.MaxWalkers + iota
	startStream
	outlineStream
	sampleStream
	jumpStreams // one per walker
)

func stream(p *walk.Plan, branch int) rng.Stream { return rng.New("numpy", p.Seed, branch) }

// Find searches the posterior of a plan. It leaves a rough chain to itself, and a
// lone unknown with hand-set moves to package exact.
func Find(ctx context.Context, p *walk.Plan) (*Map, error) {
	m := &Map{plan: p, shape: p.Model.Shape(p.Held)}
	m.sample = sync.OnceValue(func() []weighted { return m.proposer(stream(p, sampleStream)).sample() })
	if p.Rough || len(p.Free) == 1 && !p.Tuned() || m.shape.Kind == model.LogConcave && len(m.shape.Loose) == 0 {
		return m, nil
	}
	s, err := newSearch(ctx, m)
	if s == nil {
		return m, err
	}
	err = s.run()
	m.pockets = s.pockets
	return m, cmp.Or(ctx.Err(), err) // a search that was cut short has no verdict
}

// Several reports whether the mass lies in more than one pocket.
func (m *Map) Several() bool { return len(m.pockets) > 1 }

// Blind reports whether there may be pockets although none could be searched for.
func (m *Map) Blind() bool { return m.shape.Kind == model.Rugged && m.pockets == nil }

// Spiked reports whether the search has left out an unknown whose prior may hide a narrow spike.
func (m *Map) Spiked() bool {
	if m.shape.Mixed == nil || m.pockets == nil {
		return m.shape.Mixed != nil
	}
	core := m.terrain().core
	return slices.ContainsFunc(m.shape.Mixed, func(j int) bool { return !slices.Contains(core, j) })
}

// Shape returns what the model's formulas told of the posterior.
func (m *Map) Shape() model.Shape { return m.shape }

// Climbs says how many climbs it takes to find every peak, given [Map.Starts].
func (m *Map) Climbs() int {
	switch {
	case m.shape.Kind == model.LogConcave:
		return 1
	case m.shape.Kind == model.Scaled || m.pockets != nil:
		return 4
	}
	return mostScattered
}

// Starts returns a point for each walker, on the unknowns' own scale, or nil if
// the map is empty. Walkers take the pockets in turn, so that they disagree
// unless they can cross between them.
func (m *Map) Starts() [][]float64 {
	const leastShare = 0.01
	if m.pockets == nil {
		return nil
	}
	heavy := 1
	for weights := m.pockets.Weights(); heavy < len(weights) && weights[heavy] > leastShare; {
		heavy++
	}
	return m.startsIn(heavy)
}

// Home is [Map.Starts] with every walker in the heaviest pocket, for those that tune to one shape together.
func (m *Map) Home() [][]float64 {
	if m.pockets == nil {
		return nil
	}
	return m.startsIn(1)
}

func (m *Map) startsIn(pockets int) (starts [][]float64) {
	const tries = 100
	t, random := m.terrain(), stream(m.plan, startStream)
	at, scratch := make([]float64, len(t.core)), make([]float64, len(t.core))
	for walker := range m.plan.Walkers {
		pocket := m.pockets[walker%pockets]
		floor := t.log(pocket.Centre) - float64(5+2*len(at))
		for try := tries - 1; try >= 0; try-- {
			if pocket.Around(random, pocket.Centre, float64(try)/tries, at, scratch); t.log(at) > floor {
				break
			}
		}
		starts = append(starts, t.height.Values())
	}
	return starts
}

// Outline returns a component for each pocket, on the scale of a height over all the
// unknowns, or nil unless there are several.
func (m *Map) Outline(height *model.Height) (outline mixture.Mixture) {
	if !m.Several() {
		return nil
	}
	t, random := m.terrain(), stream(m.plan, outlineStream)
	at, scratch := make([]float64, len(t.core)), make([]float64, len(t.core))
	for _, pocket := range m.pockets {
		var points [][]float64
		for range 100 + 20*len(height.Point) {
			if pocket.Around(random, pocket.Centre, 1, at, scratch); !t.sameChoices(at, pocket.Centre) || math.IsInf(t.draw(random, at), -1) {
				continue
			}
			own := t.height.Values()
			for j := range own {
				if m.plan.Unknown(j).Whole {
					own[j] += random.Uniform()
				}
			}
			if height.Locate(own); !math.IsInf(height.Log(), -1) {
				points = append(points, slices.Clone(height.Point))
			}
		}
		if c, ok := mixture.Fit(points); ok {
			c.LogWeight = pocket.LogWeight
			outline = append(outline, c)
		}
	}
	if outline != nil {
		outline.Normalise()
	}
	return outline
}
