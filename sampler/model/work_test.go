package model_test

import (
	"math"
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

func TestCostDoesNotGrowWithRowsThatSayNothingNew(t *testing.T) {
	for _, code := range []string{
		"y ~ normal(z[g] + a + b * x, s)",
		"w[g] ~ normal(0, s)\ny ~ normal(z[g] + (b + w[g]) * x, s)",
		"yes ~ bernoulli(inv_logit(z[g] + b * dose))",
		"yes ~ binomial(3, inv_logit(z[g]) * inv_logit(b))",
		"yes ~ poisson((dose + 1) * exp(z[g] + b * dose))",
		"yes ~ student_t(3, z[g], s)",
		"exp(y) ~ gamma(s, exp(z[g] + b))",
	} {
		work := func(rows int) int {
			columns := fixture.Columns{}
			for name, cell := range map[string]func(i float64) float64{
				"x": math.Sin, "y": math.Cos, "g": func(i float64) float64 { return math.Mod(i, 7) },
				"dose": func(i float64) float64 { return math.Mod(i, 3) }, "yes": func(i float64) float64 { return math.Mod(i, 2) },
			} {
				values := make([]float64, rows)
				for i := range values {
					values[i] = cell(float64(i))
				}
				columns[name] = values
			}
			h, err := fixture.Model(t, threePriors+"z[g] ~ normal(a, s)\n"+code, named(columns, code)).Height(nil, model.Open)
			if err != nil {
				t.Fatal(err)
			}
			return h.Work()
		}
		if few, many := work(420), work(4200); few != many {
			t.Errorf("%s costs %d operations for 420 rows, but %d for 4,200", code, few, many)
		}
	}
}
