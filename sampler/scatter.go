package sampler

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/gibbs"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/pockets"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// scatter returns a point for each walker to set out from: its start, as far as
// that is given, or else the pocket that a search found. Failing that, few
// unknowns are scattered about the peaks. With many, a peak is dear to find and
// is no typical point, so warm-up is left to find the bulk.
func scatter(ctx context.Context, p *walk.Plan, found *pockets.Map) ([][]float64, error) {
	if p.Tuned() && len(p.Start) == 0 {
		if home := found.Home(); home != nil {
			return home, nil
		}
	}
	if !p.Tuned() || len(p.Free) <= fewUnknowns {
		return pockets.Starts(ctx, p)
	}
	random := rng.New("numpy", p.Seed, walk.MaxWalkers+1+p.Care)
	points := make([][]float64, p.Walkers)
	for i, start := range p.Starts {
		height, err := p.Model.Height(p.HeldAnd(start), model.Mixed)
		if err != nil {
			return nil, err
		}
		var whole []int
		for j, i := range slices.DeleteFunc(slices.Clone(p.Free), func(i int) bool { _, given := start[i]; return given }) {
			if p.Model.Unknowns()[i].Whole {
				whole = append(whole, j)
			}
		}
		rest := foothold(height, whole, random)
		if rest == nil {
			return pockets.Starts(ctx, p)
		}
		points[i] = p.Complete(start, rest)
	}
	return points, nil
}

// foothold returns the highest of a few random points, or nil if none has any
// height. Some lie in the bulk of the priors, and some near 0, which is the
// better guess under a vague prior.
func foothold(height *model.Height, whole []int, random rng.Stream) (own []float64) {
	const tries = 12
	best, small := math.Inf(-1), make([]float64, len(height.Point))
	for try := range tries {
		for j := range small {
			height.Point[j], small[j] = float64(2*random.Uniform())-1, random.Uniform()
		}
		if prior := slices.Clone(height.Point); try%3 == 2 {
			height.Locate(small)
			for j, u := range height.Point {
				if !portable.Finite(u) {
					height.Point[j] = prior[j]
				}
			}
		}
		placeWhole(height, whole, float64(int(1)<<try), random)
		if log := height.Log(); log > best {
			best, own = log, height.Values()
		}
	}
	return own
}

// placeWhole puts whole numbers where the other unknowns would have them. A guess
// at hundreds of them is never possible throughout, so each is drawn from its own
// factors, setting out some way above its lower bound.
func placeWhole(height *model.Height, whole []int, above float64, random rng.Stream) {
	if len(whole) == 0 {
		return
	}
	for range 2 { // since one's bounds may be another's value
		height.Log()
		for _, j := range whole {
			low, high := height.Range(j)
			if height.Point[j] = min(low+above, high); math.IsInf(low, -1) {
				height.Point[j] = min(0, high)
			}
		}
	}
	gibbs.NewSweep(height, random, slices.DeleteFunc(seq.Indices(len(height.Point)), func(j int) bool { return slices.Contains(whole, j) })).Draw()
}
