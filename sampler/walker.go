package sampler

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// A mover proposes where to go next. Whether to go is the walker's decision.
type mover interface {
	// propose fills in to, and returns the Hastings term: the log of how much
	// likelier the way back is to be proposed than the way there.
	propose(random rng.Stream, from, to []float64) float64
}

// A settler is a mover that must be told each verdict, and where the walker then stands.
type settler interface {
	settle(moved bool, at []float64)
}

// A Step is one proposal and its verdict, on the unknowns' own scale.
type Step struct {
	From, Proposal []float64
	Ratio          float64 // new height over old, as the verdict used it; 0 for zero height
	U              float64 // the uniform it was compared with; NaN if none was drawn
	Moved          bool
}

type walker struct {
	height *model.Height
	random rng.Stream
	mover  mover

	at        []float64 // on the height's scale
	own       []float64 // the same point, on the unknowns' own
	logHeight float64

	paths [][]float64 // per free unknown
	moved []bool
	taken int

	watch   []int // the steps still to be reported in watched
	watched []Step
}

// stand puts the walker at a point.
func (w *walker) stand(at []float64) {
	// Spare capacity keeps what each step writes off other walkers' cache lines.
	memory := make([]float64, 2*len(at), 2*len(at)+16)
	w.at, w.own = memory[:len(at)], memory[len(at):]
	copy(w.at, at)
	w.logHeight = w.height.At(at)
	w.height.Own(w.own)
}

// walk is the Metropolis loop. It steps until the walker has taken the given number.
func (w *walker) walk(until int) {
	at, own, proposal, logHeight := w.at, w.own, w.height.Point, w.logHeight
	settler, settles := w.mover.(settler)
	for step := w.taken; step < until; step++ {
		hastings := w.mover.propose(w.random, at, proposal)
		proposed := w.height.Log()
		logRatio, u, moved := proposed, math.NaN(), false
		if proposed >= -math.MaxFloat64 {
			logRatio, u = proposed-logHeight+hastings, w.random.Uniform()
			moved = accepts(u, logRatio)
		}
		if len(w.watch) > 0 && w.watch[0] == step {
			w.report(Step{Ratio: portable.Exp(logRatio), U: u, Moved: moved})
		}
		if moved {
			for j := range at {
				at[j], own[j] = proposal[j], w.height.Value(j)
			}
			logHeight = proposed
		}
		if settles {
			settler.settle(moved, at)
		}
		w.moved[step] = moved
		for j, x := range own {
			w.paths[j][step] = x
		}
	}
	w.taken, w.logHeight = until, logHeight
}

// accepts reports whether ln u < logRatio. Since e^r lies between 1+r and 1/(1-r),
// most verdicts need no logarithm.
func accepts(u, logRatio float64) bool {
	return u < 1+logRatio || u*(1-logRatio) < 1 && portable.Log(u) < logRatio
}

func (w *walker) report(s Step) {
	s.From, s.Proposal = slices.Clone(w.own), slices.Clone(w.own)
	w.height.Own(s.Proposal)
	w.watch, w.watched = w.watch[1:], append(w.watched, s)
}

// nudges is the hand-set proposal, an sd per unknown and 0 for a whole number.
// Its order of draws is a promise to readers who rerun a chain in NumPy.
type nudges []float64

func (n nudges) propose(random rng.Stream, from, to []float64) float64 {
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
