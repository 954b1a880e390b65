package stats_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/stats"
)

func TestAgainstNumPyAndArviZ(t *testing.T) {
	for seed, c := range fixture.JSON[[]struct {
		Walkers, Steps                      int
		Memory, Apart, Grain, SD, ESS, Rhat float64
		Shares, Quantiles                   []float64
	}](t, "testdata/piles.json") {
		random, draws := rng.New("numpy", uint64(seed), 0), make([]float64, c.Walkers*c.Steps)
		for i := range draws {
			if draws[i] = random.Normal(); i%c.Steps > 0 {
				draws[i] += c.Memory * draws[i-1]
			}
		}
		for i := range draws {
			if i < c.Steps {
				draws[i] *= 1 + c.Apart
			}
			draws[i] = math.Floor(draws[i]/c.Grain) * c.Grain
		}
		pile := stats.NewPile(draws, c.Walkers)
		for i, q := range c.Shares {
			fixture.Near(t, "a quantile", pile.Quantile(q), c.Quantiles[i], 1e-10)
		}
		fixture.Near(t, "the sd", stats.SD(draws), c.SD, 1e-10)
		fixture.Near(t, "ESS", pile.ESS(), c.ESS, 1e-8*c.ESS)
		if c.Walkers > 1 { // ArviZ declines to split a single walk
			fixture.Near(t, "R-hat", pile.Rhat(), c.Rhat, 1e-10)
		}
	}
}

func TestPileSortsAnyNumbers(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-1e300, 1e300), 513, 513).Draw(r, "values")
		pile := stats.NewPile(values, 1)
		for rank, want := range slices.Sorted(slices.Values(values)) {
			if got := pile.Quantile(float64(rank) / 512); got != want {
				r.Fatalf("rank %d is %v, want %v", rank, got, want)
			}
		}
	})
}

func TestPileWithoutSpreadHasNoESS(t *testing.T) {
	for _, values := range [][]float64{nil, {1, 2, 3}, {5, 5, 5, 5, 5, 5}} {
		if pile := stats.NewPile(values, 1); !math.IsNaN(pile.ESS()) || !math.IsNaN(pile.Rhat()) {
			t.Errorf("%v has ESS %v and R-hat %v", values, pile.ESS(), pile.Rhat())
		}
	}
}
