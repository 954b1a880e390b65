package sampler_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
)

// manyCoefficients returns more single unknowns than every model is searched over, and their sum.
func manyCoefficients(prior string) (lines, sum string) {
	names := seq.Of(42, func(i int) string { return fmt.Sprint("b", i) })
	return strings.Join(names, " ~ "+prior+"\n") + " ~ " + prior + "\n", strings.Join(names, " + ")
}

// Walkers of one method or another agree on a wrong share in each of these, or crawl.
func TestDefaultsOnAwkwardModels(t *testing.T) {
	const spiked = "mixture([1, 1], normal(0, 1), normal(3, 0.0003))"
	// Of that prior times normal(x, 2) at 1, the spike has e^-1/2 / 2 and the slab e^-1/10 / √5.
	spike := 1 / (1 + 2/math.Sqrt(5)*math.Exp(0.4))
	lines, sum := manyCoefficients("normal(0, 1)")
	for _, c := range []struct {
		name, code, unknown string
		data                fixture.Columns
		cut, above, within  float64
	}{
		// tau² + 1 is inv_gamma(1, 37).
		{"the far end of a funnel", "m ~ flat()\ntau ~ half_flat()\nx[row] ~ normal(m, tau)\ny ~ normal(x[row], 1)", "tau",
			fixture.Columns{"y": []float64{-4, 1, 3, 8}}, 29, 0.043, 0.015},
		{"a spike among members", "x[row] ~ " + spiked + "\ny ~ normal(x[row], 2)", "x[1]",
			fixture.Columns{"y": slices.Repeat([]float64{1}, 8)}, 2.99, spike, 0.02},
		{"a spike beside many unknowns", lines + "x ~ " + spiked + "\n1 ~ normal(x, 2)\n0 ~ normal(" + sum + ", 9)", "x", nil, 2.99, spike, 0.03},
		// Each y is poisson(rate p), so with the rate integrated out the data gives p the height p^60 / (0.2 + 30 p)^62.
		{"latent counts", "rate ~ gamma(2, 0.2)\np ~ beta(4, 2)\nn[row] ~ poisson(rate)\ny ~ binomial(n[row], p)", "p",
			fixture.Columns{"y": slices.Repeat([]float64{1, 2, 3}, 10)}, 0.5, latentShare(), 0.04},
	} {
		t.Run(c.name, func(t *testing.T) {
			for seed := range long.Or(1, 4) {
				chain := run(t, fixture.Model(t, c.code, c.data), onlySeed(seed))
				if err := chain.Mixing(); err != nil {
					t.Fatal(err)
				}
				fixture.Near(t, "the share above", 1-chain.Pile(slices.Index(chain.Names(), c.unknown)).Share(c.cut), c.above, c.within)
			}
		})
	}
}

// latentShare returns the share above 0.5 of beta(4, 2) times p^60 / (0.2 + 30 p)^62, on a grid.
func latentShare() float64 {
	var above, all float64
	for p := 0.0005; p < 1; p += 0.001 {
		height := p * p * p * (1 - p) * math.Pow(p/(0.2+30*p), 60) / ((0.2 + 30*p) * (0.2 + 30*p))
		above, all = above+height*math.Round(p), all+height
	}
	return above / all
}

func TestMetropolisDoesNotPassWithoutTheFarEndOfAFunnel(t *testing.T) {
	m := fixture.Model(t, "m ~ flat()\ntau ~ half_flat()\nx[row] ~ normal(m, tau)\ny ~ normal(x[row], 1)", fixture.Columns{"y": []float64{-4, 1, 3, 8}})
	for seed := range long.Or(2, 12) {
		if c := run(t, m, sampler.Settings{Seed: uint64(seed), Burn: -1, Method: "metropolis"}); c.Mixing() == nil {
			fixture.Near(t, "the share of tau above 29", 1-c.Pile(1).Share(29), 0.043, 0.02)
		}
	}
}

func TestALargeModelIsHeldToBeProper(t *testing.T) {
	lines, sum := manyCoefficients("normal(0, exp(spread))")
	_, err := sampler.Run(t.Context(), fixture.Model(t, lines+"spread ~ flat()\n9 ~ normal("+sum+", 1)", nil), onlySeed(1), nil)
	fixture.Fault(t, err, "improper")
}

func TestAFaultOfTheModelIsNotTriedAgain(t *testing.T) {
	m := fixture.Model(t, "rate ~ gamma(0.001, 0.001)\n0 ~ poisson(rate)\nb ~ normal(0, 1)", nil)
	tries := 0
	c, err := sampler.Run(t.Context(), m, sampler.Settings{Seed: 1, Burn: -1, Walkers: 1}, func(done, total int) {
		if done == total {
			tries++
		}
	})
	if err != nil || tries != 1 {
		t.Fatalf("it was tried %d times, with the error %v", tries, err)
	}
	fixture.Fault(t, c.Mixing(), "closer to 0")
}
