package model_test

import (
	"math"
	"slices"
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

// A funnel is a member whose width changes with its parents. On the anchored scale,
// each stays near a standard normal whether it is held by its prior or by its data.
func TestAnchoredMembersHaveNoFunnel(t *testing.T) {
	for _, c := range []struct {
		code   string
		member float64
	}{
		{"z[g] ~ normal(0, s)\ny ~ normal(z[g], 1)", 0.1},
		{"z[g] ~ normal(0, 1)\ny ~ normal(s * z[g], 1)", 0.1},
		{"z[g] ~ lognormal(0.5, s)\nn ~ poisson(z[g])", 2},
		{"z[g] ~ gamma(1 + 1 / s^2, 0.5 + 0.5 / s^2)\nn ~ poisson(z[g])", 2},
		{"z[g] ~ beta(1 + 1 / s^2, 1 + 2 / s^2)\nn ~ binomial(6, z[g])", 0.33},
	} {
		m := surveyModel(t, "s ~ half_normal(1)\n"+c.code)
		h, err := m.Height(nil, model.Mixed)
		if err != nil {
			t.Fatal(err)
		}
		h.Locate([]float64{0.5, c.member, c.member, c.member, c.member})
		if h, err = m.Height(nil, h.Anchored([][]float64{slices.Clone(h.Point)})); err != nil {
			t.Fatal(err)
		}
		for _, s := range []float64{1e-4, 0.01, 1, 100} {
			behind, here, ahead := h.At([]float64{math.Log(s), -1, 0, 0, 0}), h.At([]float64{math.Log(s), 0, 0, 0, 0}), h.At([]float64{math.Log(s), 1, 0, 0, 0})
			fixture.Near(t, "the bend of "+c.code, 2*here-behind-ahead, 1, 0.4)
			fixture.Near(t, "the lean of "+c.code, (ahead-behind)/2, 0, 0.4)
		}
	}
}
