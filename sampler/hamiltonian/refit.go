package hamiltonian

import (
	"maps"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
)

// refit gives every walker the metric of the last windows.
func (t *tuner) refit() (err error) {
	const mostRank = 64
	first := t.kernels[0]
	m := t.fitter.fit(first.sample(first.height, t.windows...), first.metric)
	if first.height.Hierarchical() {
		if m, err = t.rescale(m); err != nil {
			return err
		}
	}
	if 2*len(m.global) > t.fitter.rank {
		t.fitter.rank = min(2*t.fitter.rank, mostRank)
	}
	for _, k := range t.kernels {
		k.metric = m
		k.Stand(k.own)
	}
	return nil
}

// rescale anchors a hierarchy anew. If the pile is nearer to normal on that scale
// than under the present metric, the walkers go over to it. It returns the better metric.
func (t *tuner) rescale(present *metric) (*metric, error) {
	scale, first := t.anchored(), t.kernels[0]
	height, err := t.Model.Height(t.Held, scale)
	if err != nil {
		return nil, err
	}
	m := t.fitter.fit(first.sample(height, t.windows...), unitMetric(len(first.smooth)))
	lost := func(k *kernel) bool {
		height.Locate(k.own)
		return !portable.Finite(height.Log())
	}
	if !(m.misfit < present.misfit) || slices.ContainsFunc(t.kernels, lost) {
		return present, nil
	}
	for _, k := range t.kernels {
		if err := k.use(t.Plan, scale); err != nil {
			return nil, err
		}
	}
	return m, nil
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
			if height.Locate(own); portable.Finite(height.Gradient(k.gradient)) {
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
