// Package walk is what every method shares: the checked [Plan] of a chain, the
// [Kernel] that takes one step, and the [Team] that steps kernels side by side
// and records where they go.
package walk

import (
	"maps"
	"math"
	"sync"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// Limits on one chain.
const (
	MaxSteps   = 10_000_000
	MaxWalkers = 64
	MaxValues  = 50_000_000     // steps times walkers times free unknowns
	MaxWork    = 50_000_000_000 // steps times walkers times operations per step
)

// A Plan is a chain's settings, checked against its model and with defaults filled in.
type Plan struct {
	Model                *model.Model
	Seed                 uint64
	RNG                  string
	Steps, Burn, Walkers int
	Method               string
	Rough                bool
	// Exhibit says that the author set the moves, and speaks of this very walk.
	Exhibit bool
	// Care counts the earlier tries, each of which has warm-up work harder.
	Care int

	Free        []int             // positions among the model's unknowns
	Held, Start map[int]float64   // by position
	Starts      []map[int]float64 // per walker; Start is the first
	Nudge       []float64         // per free unknown, 0 for a whole number; nil unless it is plain Metropolis
	StepSize    float64           // 0 unless it is hand-set HMC
	Leapfrogs   int
	Work        int // per step

	own *sharedHeight
}

// A sharedHeight is a height that goroutines take turns at.
type sharedHeight struct {
	sync.Mutex
	*model.Height
}

// On returns a copy of the plan for a model with the same unknowns. It is how a plan gets its model.
func (p Plan) On(m *model.Model) *Plan {
	p.Model, p.own = m, &sharedHeight{}
	return &p
}

// Tuned reports whether the moves are learnt, not set by hand.
func (p *Plan) Tuned() bool { return p.Nudge == nil && p.StepSize == 0 }

// MostSteps returns the longest that the chain may be.
func (p *Plan) MostSteps() int {
	return min(MaxSteps, MaxValues/p.Walkers/len(p.Free), MaxWork/p.Walkers/p.Work)
}

// Unknown returns the jth free unknown.
func (p *Plan) Unknown(j int) model.Unknown { return p.Model.Unknowns()[p.Free[j]] }

// Names lists the free unknowns in the order declared.
func (p *Plan) Names() []string {
	return seq.Of(len(p.Free), func(j int) string { return p.Unknown(j).Name })
}

// Stream returns the random numbers of a walker, counted from 0.
func (p *Plan) Stream(walker int) rng.Stream { return rng.New(p.RNG, p.Seed, walker) }

// LogHeight returns the log height at a value for each free unknown, and -Inf
// where the height is zero.
func (p *Plan) LogHeight(x []float64) float64 {
	p.own.Lock()
	defer p.own.Unlock()
	if p.own.Height == nil {
		p.own.Height, _ = p.Model.Height(p.Held, model.Own) // making the plan has checked it
	}
	if len(x) != len(p.Free) {
		return math.NaN()
	}
	for j, value := range x {
		if p.Unknown(j).Whole && value != math.Round(value) {
			return math.Inf(-1)
		}
	}
	return p.own.At(x)
}

// Improper is the fault of a height that stays up however far an unknown goes.
func Improper(name string) error {
	return fault.In(nil, "the height does not fall away as %s goes to an extreme, so the posterior is improper", name).
		Try("give %s a proper prior, such as a normal, or data that pins it down", name)
}

// StartOnEdge is the fault of a start that has no place on an open scale.
func StartOnEdge() error {
	return fault.In([]string{"start"}, "a tuned walker cannot start on the very edge of an unknown's range").Try("move the start inside")
}

// HeldAnd returns the value of each unknown that is fixed, or is in a walker's start.
func (p *Plan) HeldAnd(start map[int]float64) map[int]float64 {
	both := maps.Clone(p.Held)
	maps.Copy(both, start)
	return both
}

// Complete returns a point with a value for every free unknown: from a walker's
// start, or else the next of rest.
func (p *Plan) Complete(start map[int]float64, rest []float64) (point []float64) {
	for _, position := range p.Free {
		x, given := start[position]
		if !given {
			x, rest = rest[0], rest[1:]
		}
		point = append(point, x)
	}
	return point
}
