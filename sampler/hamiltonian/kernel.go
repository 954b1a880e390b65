// Package hamiltonian moves a walker as a puck slides over the log height turned
// upside down: by Hamiltonian Monte Carlo, hand-set or tuned, or by the No-U-Turn
// sampler. Whole numbers have no slope, and take a Gibbs sweep after each step.
package hamiltonian

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/gibbs"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// A kernel is what the three methods share. Its vectors have an element for each
// continuous unknown.
type kernel struct {
	// move follows a path from here, and may put a point of it in next.
	move   func(*kernel, *walk.Step) draws.Stats
	random rng.Stream
	smooth []int // the coordinates that paths move; a sweep moves the rest

	height *model.Height
	sweep  *gibbs.Sweep // nil if paths move all
	metric *metric
	rescue *rescue // until the walker is in the bulk

	stepSize  float64
	leapfrogs int     // of hand-set HMC
	reach     float64 // of tuned HMC: the time that a path takes to cross the pile
	depth     int     // a path has at most 2^depth leapfrogs
	finest    int     // the most pieces that one leapfrog is cut into

	here, next state
	own        []float64
	nextOwn    []float64
	// Of the step in hand: its leapfrogs, and the sum of their chances of acceptance.
	taken   int
	chances float64
	walled  bool // its path met the edge of the height

	tree
	before, back   state
	gradient, push []float64
}

// A state is a point of a path. Its momentum and force are in the metric's units,
// in which the mass is 1.
type state struct {
	all                []float64
	x, force, momentum []float64
	logHeight, energy  float64
}

func newState(d int) state {
	all := make([]float64, 3*d, 3*d+16) // padded, to keep off other walkers' cache lines
	return state{all: all, x: all[:d], force: all[d : 2*d], momentum: all[2*d:]}
}

func (s *state) set(to *state) {
	copy(s.all, to.all)
	s.logHeight, s.energy = to.logHeight, to.energy
}

func (s *state) measure() {
	s.energy = float64(0.5*portable.Dot(s.momentum, s.momentum)) - s.logHeight
}

// newKernel returns a kernel whose paths move the continuous unknowns, but for some.
func newKernel(p *walk.Plan, walker int, but []int, move func(*kernel, *walk.Step) draws.Stats) *kernel {
	n := len(p.Free)
	k := &kernel{move: move, random: p.Stream(walker), own: make([]float64, n), nextOwn: make([]float64, n), gradient: make([]float64, n)}
	for j := range n {
		if !p.Unknown(j).Whole && !slices.Contains(but, j) {
			k.smooth = append(k.smooth, j)
		}
	}
	d := len(k.smooth)
	k.metric, k.push = unitMetric(d), make([]float64, d)
	k.here, k.next, k.before, k.back = newState(d), newState(d), newState(d), newState(d)
	return k
}

// use gives the kernel a scale, on which it must then be told where to stand.
func (k *kernel) use(p *walk.Plan, scale model.Scale) (err error) {
	if k.height, err = p.Model.Height(p.Held, scale); err != nil {
		return err
	}
	if len(k.smooth) < len(k.own) {
		k.sweep = gibbs.NewSweep(k.height, k.random, k.smooth)
	}
	return nil
}

// Stand puts the walker where the unknowns have the given values.
func (k *kernel) Stand(own []float64) {
	k.height.Locate(own)
	k.land()
}

// land puts the walker at the height's point.
func (k *kernel) land() {
	gather(k.here.x, k.height.Point, k.smooth)
	k.refresh()
}

// refresh works out the rest of where the walker stands from its coordinates.
func (k *kernel) refresh() {
	k.evaluate(&k.here)
	k.height.Own(k.own)
}

func (k *kernel) place(s *state) {
	for i, j := range k.smooth {
		k.height.Point[j] = s.x[i]
	}
}

func (k *kernel) evaluate(s *state) {
	k.place(s)
	s.logHeight = k.height.Gradient(k.gradient)
	k.metric.force(s.force, k.gradient, k.smooth)
}

// choose makes s, which the height was last asked about, the point to go to.
func (k *kernel) choose(s *state) {
	k.next.set(s)
	k.height.Own(k.nextOwn)
}

// accept moves the walker to the point chosen.
func (k *kernel) accept() {
	k.here, k.next = k.next, k.here
	copy(k.own, k.nextOwn)
}

func (k *kernel) At() []float64 { return k.own }

func (k *kernel) Step(report *walk.Step) draws.Stats {
	k.flick()
	k.taken, k.chances, k.walled = 0, 0, false
	stats := k.move(k, report)
	swept := false
	if k.sweep != nil {
		if k.place(&k.here); k.sweep.Draw() {
			k.land()
			swept = true
		}
	}
	if k.rescue != nil && k.stuck(stats) {
		k.slice(1)
		swept, stats = true, stats&^draws.Diverged
	}
	if !swept {
		return stats
	}
	if report != nil { // the path's verdict no longer says where the walker stands
		report.Proposal, report.Ratio, report.U = slices.Clone(k.own), math.NaN(), math.NaN()
		report.Path = append(report.Path, report.Proposal)
	}
	return stats | draws.Moved
}

// flick gives the puck a random momentum.
func (k *kernel) flick() {
	for i := range k.here.momentum {
		k.here.momentum[i] = k.random.Normal()
	}
	k.here.measure()
}

// trace adds the point that the height was last asked about to a report's path.
func (k *kernel) trace(report *walk.Step, forwards bool) {
	if report == nil {
		return
	}
	own := k.height.Values()
	if !portable.Finite(portable.Dot(own, own)) {
		return
	}
	if forwards {
		report.Path = append(report.Path, own)
	} else {
		report.Path = slices.Insert(report.Path, 0, own)
	}
}

func gather(dst, from []float64, places []int) {
	for i, j := range places {
		dst[i] = from[j]
	}
}
