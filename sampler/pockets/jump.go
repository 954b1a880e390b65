package pockets

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/metropolis"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// A proposer draws whole points from a map: a pocket, a place in it, and then the members.
type proposer struct {
	*terrain
	random  rng.Stream
	pockets mixture.Mixture
	weights []float64

	at, shares, scratch []float64
}

func (m *Map) proposer(random rng.Stream) *proposer {
	p := &proposer{terrain: m.terrain(), random: random, pockets: slices.Clone(m.pockets)}
	p.pockets.Normalise()
	p.pockets = p.pockets.Defensive()
	p.weights, p.shares = p.pockets.Weights(), make([]float64, len(p.pockets))
	p.at, p.scratch = make([]float64, len(p.core)), make([]float64, len(p.core))
	return p
}

// propose moves the terrain to a fresh draw, and returns the log of its importance ratio.
func (p *proposer) propose() float64 {
	p.spent = 0
	p.pockets[mixture.Pick(p.random, p.weights)].Draw(p.random, p.at, p.scratch)
	return p.draw(p.random, p.at) - p.pockets.Weigh(p.at, p.shares, p.scratch)
}

// logRatio returns what propose would have, had it drawn the given unknowns.
func (p *proposer) logRatio(own []float64) float64 {
	at := p.locate(own)
	point := slices.Clone(p.height.Point)
	for i, k := range p.kinds {
		if k != continuous { // any place that rounds to it is as likely
			at[i] += p.random.Uniform() - 0.5
		}
	}
	if math.IsInf(p.log(at), -1) {
		return math.Inf(1) // it could not have
	}
	copy(p.height.Point, point)
	return p.logWeight() - p.pockets.Weigh(at, p.shares, p.scratch)
}

// A Movable kernel can be put somewhere else between its steps.
type Movable interface {
	walk.Kernel
	// Stand puts the walker at a point on the unknowns' own scale.
	Stand(own []float64)
}

// Link spreads a team's walkers over the pockets, unless they have a start, and
// gives some of their steps to jumps between them. A jump is an independence
// proposal under the Metropolis rule, so a poor map wastes steps but does not
// change where walkers pile up.
func (m *Map) Link(t *walk.Team) {
	if !m.Several() {
		return
	}
	for walker, start := range m.Starts() {
		k := t.Kernels[walker].(Movable)
		if len(m.plan.Start) == 0 {
			k.Stand(start)
		}
		t.Kernels[walker] = &jumper{k, m.proposer(stream(m.plan, jumpStreams+walker))}
	}
}

type jumper struct {
	Movable
	*proposer
}

func (j *jumper) Step(report *walk.Step) (stats draws.Stats) {
	const share = 0.4
	if j.random.Uniform() >= share {
		return j.Movable.Step(report)
	}
	here := j.logRatio(j.At())
	logRatio, u := j.propose()-here, j.random.Uniform()
	if report != nil {
		report.Proposal, report.Ratio, report.U = j.height.Values(), portable.Exp(logRatio), u
	}
	if !metropolis.Accepts(u, logRatio) {
		return 0
	}
	j.Stand(j.height.Values())
	return draws.Moved
}
