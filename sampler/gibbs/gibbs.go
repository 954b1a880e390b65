// Package gibbs draws each unknown in turn from its conditional: whole numbers
// by summing over their values, and the rest by slice sampling.
package gibbs

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

// Begin returns walkers that have learnt how wide their slices are, on the way
// from the given points.
func Begin(ctx context.Context, r *walk.Run, points [][]float64) (*walk.Team, error) {
	const warmUp = 100 // sweeps
	kernels := make([]*kernel, r.Walkers)
	r.Expect(warmUp * r.Walkers)
	err := walk.Each(r.Walkers, func(i int) error {
		height, err := r.Model.Height(r.Held, model.Own)
		if err != nil {
			return err
		}
		copy(height.Point, points[i])
		sweep := NewSweep(height, r.Stream(i), nil)
		for n := 0; n < warmUp && ctx.Err() == nil; n++ {
			sweep.Learn()
			r.Count(1)
		}
		if len(r.Start) > 0 {
			copy(height.Point, points[i])
		}
		kernels[i] = &kernel{sweep, height.Point}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return walk.NewTeam(r, kernels), nil
}

type kernel struct {
	sweep *Sweep
	at    []float64
}

func (k *kernel) At() []float64 { return k.at }

// Stand puts the walker where the unknowns have the given values.
func (k *kernel) Stand(own []float64) { copy(k.at, own) }

func (k *kernel) Step(report *walk.Step) (stats draws.Stats) {
	if k.sweep.Draw() {
		stats = draws.Moved
	}
	if report != nil {
		report.Proposal, report.Ratio, report.U = slices.Clone(k.at), math.NaN(), math.NaN()
		report.Path = zigzag(report.From, k.at)
	}
	return stats
}

// zigzag returns the corners of the way that changes one unknown at a time.
func zigzag(from, to []float64) [][]float64 {
	const mostCorners = 100 // of a big model, whose whole zigzag grows with the square of its size
	path, stride := [][]float64{from}, 1+len(to)/mostCorners
	for j := 0; j < len(to); {
		j = min(j+stride, len(to))
		path = append(path, slices.Concat(to[:j], from[j:]))
	}
	return path
}
