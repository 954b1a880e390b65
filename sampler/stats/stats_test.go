package stats_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/internal/property"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/stats"
)

func TestAgainstNumPyAndArviZ(t *testing.T) {
	for seed, c := range fixture.JSON[[]struct {
		Walkers, Steps                               int
		Memory, Apart, Grain, SD, ESS, Rhat          float64
		Mode, TailESS, MCSE, ParetoK                 float64
		Shares, Quantiles, HDI, Autocorrelation, LOO []float64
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
		fixture.Near(t, "the mode", pile.Modes()[0], c.Mode, 0)
		low, high := pile.HDI(0.9)
		fixture.Near(t, "the HDI's low end", low, c.HDI[0], 0)
		fixture.Near(t, "the HDI's high end", high, c.HDI[1], 0)
		few, many := pile.Autocorrelation(3), pile.Autocorrelation(min(200, 3+400_000/c.Steps))
		for lag, want := range c.Autocorrelation {
			fixture.Near(t, "an autocorrelation", few[lag], want, 1e-10)
			fixture.Near(t, "one of many autocorrelations", many[lag], want, 1e-10)
		}
		within := 1e-8
		if len(draws) > 2_000_000 { // both figures are estimates then, made in different ways
			within = 0.03
		}
		fixture.Near(t, "ESS", pile.ESS(), c.ESS, within*c.ESS)
		fixture.Near(t, "tail ESS", pile.TailESS(), c.TailESS, within*c.TailESS)
		fixture.Near(t, "the MCSE", pile.MCSE(), c.MCSE, within*c.MCSE)
		if c.Walkers > 1 { // ArviZ declines to split a single walk
			fixture.Near(t, "R-hat", pile.Rhat(), c.Rhat, within/100)
		}
		if c.ParetoK != 0 {
			k, _ := stats.NewPile(mapped(draws, func(x float64) float64 { return math.Exp(x / 4) }), c.Walkers).ParetoK()
			fixture.Near(t, "Pareto k", k, c.ParetoK, within)
		}
		if c.LOO != nil {
			elpd, k := stats.LeaveOneOut(mapped(draws, func(x float64) float64 { return -0.1 * (x - 1) * (x - 1) }), 0.8)
			fixture.Near(t, "the density left out", elpd, c.LOO[0], 1e-8)
			fixture.Near(t, "its k", k, c.LOO[1], 1e-8)
		}
	}
}

func mapped(values []float64, f func(float64) float64) []float64 {
	results := make([]float64, len(values))
	for i, x := range values {
		results[i] = f(x)
	}
	return results
}

func TestParetoKTellsWhichMomentsExist(t *testing.T) {
	random := rng.New("numpy", 1, 0)
	for _, want := range []float64{0.25, 0.5, 1} {
		draws := mapped(make([]float64, 20_000), func(float64) float64 { return math.Pow(1-random.Uniform(), -want) })
		k, se := stats.NewPile(draws, 4).ParetoK()
		fixture.Near(t, "k", k, want, 3*se)
		fixture.Near(t, "its error", se, 0.075, 0.03)
	}
}

func BenchmarkDiagnosis(b *testing.B) {
	random := rng.New("numpy", 1, 0)
	for _, n := range []int{4000, 60_000, 30_000_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			draws := mapped(make([]float64, n), func(float64) float64 { return random.Normal() })
			b.ReportAllocs()
			for b.Loop() {
				stats.NewPile(draws, 4).ESS()
			}
		})
	}
}

func TestPileSortsAnyNumbers(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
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
