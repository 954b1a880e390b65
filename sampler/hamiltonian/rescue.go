package hamiltonian

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/gibbs"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

// A rescue brings a walker in from far out, where forces are so great that paths
// creep or fly off, by slice sampling. It does so on the unknowns' own scale, whose
// funnels lie the other way from those of the walker's.
type rescue struct {
	height *model.Height
	sweep  *gibbs.Sweep
	bulk   float64 // the log height at which a walker that was sent back to its start needs it no more
	stays  int     // steps since the walker last moved
}

func (k *kernel) prepareRescue(p *walk.Plan) error {
	height, err := p.Model.Height(p.Held, model.Own)
	if err == nil {
		k.rescue = &rescue{height: height, sweep: gibbs.NewSweep(height, k.random, nil), bulk: math.Inf(1)}
	}
	return err
}

// slice moves the walker by some sweeps of its rescue.
func (k *kernel) slice(sweeps int) {
	was, point := slices.Clone(k.own), k.rescue.height.Point
	copy(point, was)
	for range sweeps {
		k.rescue.sweep.Learn()
	}
	if k.Stand(point); !portable.Finite(k.here.logHeight) { // rounding has put it on an edge
		k.Stand(was)
	}
}

// stuck reports whether the walker needs its rescue after a step. Once it has
// reached the bulk it never does, so the pile stays true.
func (k *kernel) stuck(last draws.Stats) bool {
	const patience = 5
	r := k.rescue
	if k.here.logHeight >= r.bulk {
		k.rescue = nil
		return false
	}
	if r.stays++; last&draws.Moved != 0 {
		r.stays = 0
	}
	return last&draws.Diverged != 0 || r.stays > patience
}
