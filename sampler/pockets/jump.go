package pockets

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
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
	p.pockets[rng.Pick(p.random, p.weights)].Draw(p.random, p.at, p.scratch)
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

// poorAim is that of jumps which hardly ever land.
const poorAim = 0.01

// aim returns the share of a sample from the map that is of any worth, which is about
// the share of jumps that are taken.
func (m *Map) aim() float64 {
	sample := m.sample()
	if sample == nil {
		return 0
	}
	shares := seq.Map(sample, func(w weighted) float64 { return w.share })
	return 1 / (portable.Dot(shares, shares) * float64(len(shares)))
}

// Ridge reports whether the pockets are likely to be mere places along a ridge: jumps
// between them miss, and no switch parts them.
func (m *Map) Ridge() bool { return m.aim() < poorAim && !slices.Contains(m.terrain().kinds, choice) }

// Collapses reports whether jumps can draw a model's groups afresh along with its other unknowns,
// and so serve where the two hold each other still: latent counts and their chance of being seen, say.
func (m *Map) Collapses() bool { return m.pockets != nil && m.terrain().groups != nil && m.aim() > 0.1 }

// Link spreads a team's walkers over the pockets, unless they have a start, and
// gives some of their steps to jumps between them. A jump is an independence
// proposal under the Metropolis rule, so a poor map wastes steps but does not
// change where walkers pile up. Where there is one pocket, only a further try of gibbs jumps.
func (m *Map) Link(t *walk.Team, p *walk.Plan) {
	if !m.Several() && (p.Care == 0 || p.Method != "gibbs" || m.pockets == nil) {
		return
	}
	// Jumps are rarer where they take many passes over the rows.
	trial := m.proposer(stream(m.plan, sampleStream))
	trial.log(m.pockets[0].Centre)
	share := min(0.4, 10*float64(trial.cost())/float64(trial.spent))
	if m.aim() < poorAim && trial.groups != nil {
		share /= 5
	}
	for walker, start := range m.Starts() {
		k := t.Kernels[walker].(Movable)
		if len(m.plan.Start) == 0 {
			k.Stand(start)
		}
		t.Kernels[walker] = &jumper{k, m.proposer(stream(m.plan, jumpStreams+walker)), share}
	}
}

type jumper struct {
	Movable
	*proposer
	share float64 // of steps
}

func (j *jumper) Step(report *walk.Step) (stats draws.Stats) {
	if j.random.Uniform() >= j.share {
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
