package hamiltonian

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/gibbs"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

// UsualLeapfrogs is about how many a tuned step takes.
const UsualLeapfrogs = 10

const (
	mostDepth   = 10
	mostPieces  = 64
	leastTuning = 4   // walkers
	oftenWalled = 0.2 // of paths
)

// A tuner warms walkers up together. Its steps come before the chain's first and
// are not recorded, so it takes as many as the model needs, whatever the burn-in.
type tuner struct {
	*walk.Run
	kernels []*kernel
	windows []window // the last of each walker
	target  float64  // the mean chance of acceptance
	fitter  fitter
}

// A window is a stretch of one walker's warm-up. Its draws are on the unknowns' own
// scale, so that they can be tried on any other.
type window struct {
	own       [][]float64
	leapfrogs float64 // per step
	walled    float64 // the share of paths that met the edge of the height
	cramped   float64 // the share of paths that were cut short
}

// warmUp returns tuned walkers. If they are few, others help to tune them.
func warmUp(ctx context.Context, r *walk.Run, points [][]float64, move func(*kernel, *walk.Step) draws.Stats) (*walk.Team, error) {
	for len(points) < leastTuning {
		points = append(points, points[len(points)-r.Walkers])
	}
	t := &tuner{Run: r, windows: make([]window, len(points)), target: []float64{0.8, 0.9, 0.97}[min(r.Care, 2)]}
	// A path learns nothing of a step in the height until it hits it, however short its leapfrogs.
	stepped := r.Model.Shape(r.Held).Stepped
	if !slices.ContainsFunc(seq.Indices(len(r.Free)), func(j int) bool { return !r.Unknown(j).Whole && !slices.Contains(stepped, j) }) {
		stepped = nil
	}
	for i, point := range points {
		k := newKernel(r.Plan, i, stepped, (*kernel).nuts)
		if err := k.use(r.Plan, model.Mixed); err != nil {
			return nil, err
		}
		if k.Stand(point); !portable.Finite(k.here.logHeight) {
			return nil, walk.StartOnEdge()
		}
		t.kernels = append(t.kernels, k)
	}
	t.fitter = fitter{members: t.members(), rank: 16, work: 2*t.kernels[0].height.Work() + 20*len(t.kernels[0].smooth)}
	if err := t.settle(ctx); err != nil {
		return nil, err
	}
	if err := t.shape(ctx); err != nil {
		return nil, err
	}
	for i, k := range t.kernels {
		if k.move = move; len(r.Start) == 0 {
			k.rescue = nil
			continue
		}
		k.rescue.bulk = k.here.logHeight
		k.Stand(points[i])
	}
	return walk.NewTeam(r, t.kernels[:r.Walkers]), nil
}

// settle brings each walker to the bulk on its own, by slices, and by short paths
// with an sd per coordinate that it keeps refitting, until the height stops rising.
func (t *tuner) settle(ctx context.Context) error {
	const steps, least, most = 8, 3, 60
	return walk.Each(len(t.kernels), func(i int) error {
		k := t.kernels[i]
		if err := k.prepareRescue(t.Plan); err != nil {
			return err
		}
		k.slice(steps)
		k.depth, k.finest, k.stepSize = 4, 1, 1
		for j, force := range k.here.force {
			k.metric.sd[j] = 1 / math.Sqrt(1+math.Abs(force))
		}
		for round, level := 0, 0; round < most && level < least && ctx.Err() == nil; round++ {
			before := k.here.logHeight
			k.slice(steps / 2)
			k.findStepSize()
			t.windows[i] = k.adapt(ctx, steps, t.target)
			k.metric = fitter{}.fit(k.sample(k.height, t.windows[i]), k.metric)
			if level++; k.here.logHeight > before+3+float64(2*math.Sqrt(float64(len(k.smooth)))) {
				level = 0
			}
		}
		return ctx.Err()
	})
}

// shape fits one metric to all walkers' draws, again and again over longer
// windows, and for a hierarchy chooses the scale.
func (t *tuner) shape(ctx context.Context) error {
	const mostRepeats = 6
	lengths := []int{12, 16, 24, 40, 64}
	for round, repeats := 0, 0; round < len(lengths); round++ {
		if err := t.advance(ctx, lengths[round]<<t.Care, min(5+round, mostDepth), 1<<round); err != nil {
			return err
		}
		if err := t.refit(); err != nil {
			return err
		}
		// Paths that are cut short have not seen how far the pile goes.
		if round > 1 && repeats < mostRepeats && slices.ContainsFunc(t.windows, func(w window) bool { return w.cramped > 0.5 }) {
			round, repeats = round-1, repeats+1
		}
	}
	err := t.advance(ctx, 30<<t.Care, mostDepth, mostPieces)
	var leapfrogs float64
	var sizes []float64
	for i, k := range t.kernels {
		leapfrogs += t.windows[i].leapfrogs / float64(len(t.kernels))
		sizes = append(sizes, k.stepSize)
	}
	slices.Sort(sizes)
	t.Effort = int(leapfrogs) / UsualLeapfrogs
	for _, k := range t.kernels {
		k.stepSize = (sizes[(len(sizes)-1)/2] + sizes[len(sizes)/2]) / 2
		k.reach = min(math.Pi*k.metric.widest, leapfrogs*k.stepSize)
	}
	return err
}

// advance takes every walker through a window.
func (t *tuner) advance(ctx context.Context, steps, depth, finest int) error {
	// Paths get little way in a pile that is hemmed in by edges, as under a uniform
	// observation. Slices do, so every unknown then joins the Gibbs sweep.
	t.fitter.walled = t.fitter.walled || !slices.ContainsFunc(t.windows, func(w window) bool { return w.walled <= oftenWalled })
	t.Expect(steps * len(t.kernels))
	return walk.Each(len(t.kernels), func(i int) error {
		k := t.kernels[i]
		if k.depth, k.finest = depth, finest; t.fitter.walled {
			k.finest = 1
			k.sweep = gibbs.NewSweep(k.height, k.random, nil)
		}
		k.refresh()
		k.findStepSize()
		t.windows[i] = k.adapt(ctx, steps, t.target)
		t.Count(steps)
		return ctx.Err()
	})
}
