package sampler_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// Simulation-based calibration (Talts et al. 2018): if the truth is drawn from the prior
// and the data from the truth, then the truth's rank among the draws of a fit is uniform.

const calibratedRows = 12

var calibrated = map[string]string{
	"a hierarchy": "mu ~ normal(0, 2); tau ~ half_normal(1); s ~ lognormal(0, 0.4); u[g] ~ normal(mu, tau); y ~ normal(u[g], s)",
	"bounds":      "p ~ beta(2, 3); r ~ gamma(2, 1); b ~ normal(0, 1) T[-0.5, 2]; y ~ neg_binomial_2(exp(b * x) * 4 * p, r + 1)",
	"a change":    "k ~ discrete_uniform(1, 11); a ~ gamma(3, 1); b ~ gamma(3, 0.5); y ~ poisson(row <= k ? a : b)",
	"two pockets": "a ~ normal(1, 2); s ~ lognormal(-1, 0.3); y ~ normal(a^2 * x, s)",
}

// miscalibration fits data simulated from one model with another, many times. It returns
// by how many standard errors the worst unknown's ranks are off centre, or off in spread.
func miscalibration(t *testing.T, truth, fitted, method string, fits int) float64 {
	const ranked = 49
	compile := func(code string, y []float64) *model.Model {
		columns := fixture.Columns{"y": y}
		for name, value := range map[string]func(i int) int{"g": func(i int) int { return i % 4 }, "x": func(i int) int { return i%3 - 1 }} {
			if strings.Contains(code, "["+name+"]") || strings.Contains(code, "* "+name) {
				var column []float64
				for i := range calibratedRows {
					column = append(column, float64(value(i)))
				}
				columns[name] = column
			}
		}
		return fixture.Model(t, strings.ReplaceAll(code, "; ", "\n"), columns)
	}
	source := compile(truth+"; again = simulate(y)", make([]float64, calibratedRows))
	prior, err := source.PriorDraws(nil)
	if err != nil {
		t.Fatal(err)
	}
	again, err := source.Quantity("again", 0)
	if err != nil {
		t.Fatal(err)
	}
	random := rng.New("numpy", 1, 0)
	centre, spread := make([]float64, len(again.Point)), make([]float64, len(again.Point))
	for fit := range fits {
		copy(again.Point, prior(random))
		again.Draw = fit
		c := run(t, compile(fitted, slices.Clone(again.Eval())), sampler.Settings{Seed: uint64(fit), Method: method, Steps: 1200, Burn: -1, Walkers: 2})
		for j, want := range again.Point {
			values, below, tied := c.Pile(j).Values, 0.0, 0.0
			for i := range ranked {
				if x := values[i*len(values)/ranked]; x < want {
					below++
				} else if x == want {
					tied++
				}
			}
			u := (below+(tied+1)*random.Uniform())/(ranked+1) - 0.5
			centre[j], spread[j] = centre[j]+u*math.Sqrt(12), spread[j]+(math.Abs(u)-0.25)*math.Sqrt(48)
		}
	}
	worst := 0.0
	for _, sum := range slices.Concat(centre, spread) {
		worst = max(worst, math.Abs(sum)/math.Sqrt(float64(fits)))
	}
	return worst
}

func TestRanksAreUniform(t *testing.T) {
	names, fits := []string{"a hierarchy"}, 20
	if long.Wanted() {
		names, fits = slices.Sorted(maps.Keys(calibrated)), 150
	}
	for _, name := range names {
		for _, method := range sampler.Methods() {
			t.Run(name+" by "+method, func(t *testing.T) {
				errors := miscalibration(t, calibrated[name], calibrated[name], method, fits)
				t.Logf("%.1f standard errors", errors)
				fixture.Near(t, "the ranks' distance from uniform, in standard errors", errors, 0, allowedErrors)
			})
		}
	}
}

// The planted errors are what a sampler would fit if it left out the Jacobian of a log, or counted the data three times.
func TestRanksWouldCatchAnError(t *testing.T) {
	const truth = "a ~ normal(0, 1); s ~ gamma(2, 1); y ~ normal(a, 3 + s / 10)"
	for name, planted := range map[string]string{
		"no Jacobian": truth + "; target += -log(s)",
		"too sure":    strings.Replace(truth, "3 + s / 10", "1.2", 1),
	} {
		for _, method := range sampler.Methods() {
			if errors := miscalibration(t, truth, planted, method, 50); errors < allowedErrors {
				t.Errorf("%s by %s is off by only %.1f standard errors", name, method, errors)
			}
		}
	}
}
