// Package metropolis is the Metropolis-Hastings rule, and the proposal that an
// author sets by hand. Package tuning learns a better one.
package metropolis

import (
	"math"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// A Proposer says where to go next. Whether to go is the kernel's decision.
type Proposer interface {
	// Propose fills in to, and returns the Hastings term: the log of how much
	// likelier the way back is to be proposed than the way there.
	Propose(random rng.Stream, from, to []float64) float64
}

// A Kernel takes a proposal or refuses it.
type Kernel struct {
	Proposer Proposer
	// Settle, if not nil, is told each verdict, and where the walker then stands.
	Settle func(moved bool, at []float64)
	Point  []float64 // where it stands, on the height's scale

	height    *model.Height
	random    rng.Stream
	own       []float64
	logHeight float64
	_         [64]byte // keeps what a step writes off other walkers' cache lines
}

// New returns a kernel per walker. Each still needs a proposer and a place to stand.
func New(p *walk.Plan, scale model.Scale) ([]*Kernel, error) {
	kernels, d := make([]*Kernel, p.Walkers), len(p.Free)
	for i := range kernels {
		height, err := p.Model.Height(p.Held, scale)
		if err != nil {
			return nil, err
		}
		memory := make([]float64, 2*d, 2*d+16) // padded likewise
		kernels[i] = &Kernel{Point: memory[:d], own: memory[d:], height: height, random: p.Stream(i)}
	}
	return kernels, nil
}

// Stand puts the walker at a point, and returns the log height there.
func (k *Kernel) Stand(point []float64) float64 {
	copy(k.Point, point)
	k.logHeight = k.height.At(point)
	k.height.Own(k.own)
	return k.logHeight
}

// At implements [walk.Kernel].
func (k *Kernel) At() []float64 { return k.own }

// Step implements [walk.Kernel].
func (k *Kernel) Step(report *walk.Step) (stats draws.Stats) {
	proposal := k.height.Point
	hastings := k.Proposer.Propose(k.random, k.Point, proposal)
	proposed := k.height.Log()
	logRatio, u := proposed, math.NaN()
	if proposed >= -math.MaxFloat64 {
		if logRatio, u = proposed-k.logHeight+hastings, k.random.Uniform(); Accepts(u, logRatio) {
			for j := range k.Point {
				k.Point[j], k.own[j] = proposal[j], k.height.Value(j)
			}
			k.logHeight, stats = proposed, draws.Moved
		}
	}
	if report != nil {
		report.Proposal, report.Ratio, report.U = k.height.Values(), portable.Exp(logRatio), u
	}
	if k.Settle != nil {
		k.Settle(stats == draws.Moved, k.Point)
	}
	return stats
}

// Accepts reports whether ln u < logRatio. Since e^r lies above 1+r, and below
// 1/(1-r+r²/2) for r under 0, most verdicts need no logarithm.
func Accepts(u, logRatio float64) bool {
	return u < 1+logRatio || u*(1-logRatio+float64(0.5*logRatio*logRatio)) < 1 && portable.Log(u) < logRatio
}

// Nudges is the hand-set proposal, an sd per unknown and 0 for a whole number.
// Its order of draws is a promise to readers who rerun a chain in NumPy.
type Nudges []float64

// Propose implements [Proposer].
func (n Nudges) Propose(random rng.Stream, from, to []float64) float64 {
	for j, sd := range n {
		switch {
		case sd > 0:
			to[j] = from[j] + float64(sd*random.Normal())
		case random.Uniform() < 0.5:
			to[j] = from[j] - 1
		default:
			to[j] = from[j] + 1
		}
	}
	return 0
}
