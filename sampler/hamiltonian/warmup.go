package hamiltonian

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/wander/wander/fault"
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
	leastTuning = 4 // walkers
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

// A window is a stretch of one walker's warm-up.
type window struct {
	own       [][]float64
	logHeight float64 // its mean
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
	for i, point := range points {
		k := newKernel(r.Plan, i, (*kernel).nuts)
		if err := k.use(r.Plan, model.Mixed); err != nil {
			return nil, err
		}
		if k.Stand(point); !finite(k.here.logHeight) {
			return nil, fault.In([]string{"start"}, "a tuned walker cannot start on the very edge of an unknown's range").Try("move the start inside")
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
		if k.move = move; len(r.Start) > 0 {
			k.Stand(points[i])
		}
	}
	return walk.NewTeam(r, t.kernels[:r.Walkers]), nil
}

// members returns, for groups of one size, the coordinates that share each position in them.
func (t *tuner) members() (members [][]int) {
	const most = 8
	groups, smooth := map[int][]int{}, t.kernels[0].smooth // the first coordinate of each, by size
	for first, end := 0, 0; first < len(smooth); first = end {
		for end < len(smooth) && t.Unknown(smooth[end]).Group == t.Unknown(smooth[first]).Group {
			end++
		}
		groups[end-first] = append(groups[end-first], first)
	}
	for _, size := range slices.Sorted(maps.Keys(groups)) {
		firsts := groups[size]
		for i := 0; i < size && size > 1 && len(firsts) > 1 && len(firsts) <= most; i++ {
			at := slices.Clone(firsts)
			for k := range at {
				at[k] += i
			}
			members = append(members, at)
		}
	}
	return members
}

// settle brings each walker to the bulk on its own, by short paths and an sd per
// coordinate that it keeps refitting, until the height stops rising.
func (t *tuner) settle(ctx context.Context) error {
	const steps, least, most = 8, 3, 60
	return walk.Each(len(t.kernels), func(i int) error {
		k := t.kernels[i]
		k.depth, k.finest, k.stepSize = 4, 1, 1
		for j, force := range k.here.force {
			k.metric.sd[j] = 1 / math.Sqrt(1+math.Abs(force))
		}
		var sweep *gibbs.Sweep
		for round, level := 0, 0; round < most && level < least && ctx.Err() == nil; round++ {
			before := k.here.logHeight
			if round >= least && level == 0 || t.windows[i].walled > 0.2 {
				// Far from the bulk forces are so great that paths creep, where a slice can bound.
				if sweep == nil {
					sweep = gibbs.NewSweep(k.height, k.random, false)
				}
				for range steps {
					sweep.Learn()
				}
				k.land()
			}
			k.refresh()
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
		if err := t.refit(round != 2); err != nil {
			return err
		}
		// Paths that are cut short have not seen how far the pile goes.
		if round > 1 && repeats < mostRepeats && slices.ContainsFunc(t.windows, func(w window) bool { return w.cramped > 0.5 }) {
			round, repeats = round-1, repeats+1
		}
	}
	err := t.advance(ctx, 30<<t.Care, mostDepth, mostPieces)
	var mean, leapfrogs float64
	for i, k := range t.kernels {
		leapfrogs += t.windows[i].leapfrogs / float64(len(t.kernels))
		mean += portable.Log(k.stepSize) / float64(len(t.kernels))
	}
	t.Effort = int(leapfrogs) / UsualLeapfrogs
	for _, k := range t.kernels {
		k.stepSize = portable.Exp(mean)
		k.reach = min(math.Pi*k.metric.widest, leapfrogs*k.stepSize)
	}
	return err
}

func (t *tuner) advance(ctx context.Context, steps, depth, finest int) error {
	// Paths get little way in a pile that is hemmed in by edges, as under a uniform
	// observation. Slices do, so every unknown then joins the Gibbs sweep.
	t.fitter.walled = t.fitter.walled || !slices.ContainsFunc(t.windows, func(w window) bool { return w.walled < 0.2 })
	t.Expect(steps * len(t.kernels))
	return walk.Each(len(t.kernels), func(i int) error {
		k := t.kernels[i]
		if k.depth, k.finest = depth, finest; t.fitter.walled {
			k.finest = 1
			k.sweep = gibbs.NewSweep(k.height, k.random, false)
		}
		k.refresh()
		k.findStepSize()
		t.windows[i] = k.adapt(ctx, steps, t.target)
		t.Count(steps)
		return ctx.Err()
	})
}

// refit gives every walker the metric of the last windows. If rescale is set, it
// tries a hierarchy on each scale, and takes the one on which the pile is nearest to normal.
func (t *tuner) refit(rescale bool) error {
	const mostRank = 64
	first := t.kernels[0]
	defer func() {
		for _, k := range t.kernels {
			k.Stand(k.own)
		}
	}()
	scale, best := model.Mixed, t.fitter.fit(first.sample(first.height, t.windows...), first.metric)
	var others []model.Scale
	if rescale && first.height.Hierarchical() {
		others = append(others, t.anchored())
	}
	changed := false
	for _, other := range others {
		height, err := t.Model.Height(t.Held, other)
		if err != nil {
			return err
		}
		m := t.fitter.fit(first.sample(height, t.windows...), unitMetric(len(first.smooth)))
		reachable := !slices.ContainsFunc(t.kernels, func(k *kernel) bool {
			height.Locate(k.own)
			return !finite(height.Log())
		})
		if reachable && m.misfit < best.misfit {
			scale, best, changed = other, m, true
		}
	}
	if 2*len(best.global) > t.fitter.rank {
		t.fitter.rank = min(2*t.fitter.rank, mostRank)
	}
	for _, k := range t.kernels {
		if k.metric = best; changed {
			if err := k.use(t.Plan, scale); err != nil {
				return err
			}
		}
	}
	return nil
}

// anchored returns the scale that is anchored at a few points of the last windows.
func (t *tuner) anchored() model.Scale {
	var points [][]float64
	height := t.kernels[0].height
	for _, w := range t.windows[:leastTuning] {
		for _, own := range [][]float64{w.own[len(w.own)/2], w.own[len(w.own)-1]} {
			height.Locate(own)
			points = append(points, slices.Clone(height.Point))
		}
	}
	return height.Anchored(points)
}

// sample returns the draws of some windows, and their gradients, on a height's scale.
func (k *kernel) sample(height *model.Height, windows ...window) (s sample) {
	for _, w := range windows {
		var xs, gs [][]float64
		for _, own := range w.own {
			if height.Locate(own); finite(height.Gradient(k.gradient)) {
				x, g := make([]float64, len(k.smooth)), make([]float64, len(k.smooth))
				gather(x, height.Point, k.smooth)
				gather(g, k.gradient, k.smooth)
				xs, gs = append(xs, x), append(gs, g)
			}
		}
		s.add(xs, gs)
	}
	return s
}
