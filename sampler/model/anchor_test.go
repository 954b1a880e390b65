package model_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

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
		{"z[g] ~ normal(0, 1)\nv = s^2\ny ~ normal(z[g] * sqrt(exp(log(v))), 1)", 0.1},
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

// An open height is the author's times the Jacobian, which differences give here.
func TestOpenScalesCountTheirJacobian(t *testing.T) {
	const step = 1e-6
	for _, code := range slices.Concat(surveyModels, []string{
		"z[g] ~ normal(a, s) T[0, ]\ny ~ normal(z[g] + b, 1)", "z[g] ~ normal(a, s) T[ , 2]\ny ~ normal(z[g] + b, 1)",
		"z[g] ~ cauchy(a, s)\nyes ~ bernoulli(inv_logit(z[g] + b))",
	}) {
		m := surveyModel(t, threePriors+code)
		if slices.ContainsFunc(m.Unknowns(), func(u model.Unknown) bool { return u.Whole }) {
			continue
		}
		heights := everyScale(t, m, nil, rand.New(rand.NewPCG(9, 10)))
		for _, h := range heights[1:] {
			d := len(h.Point)
			jacobian, behind := mat.NewDense(d, d, nil), make([]float64, d)
			for j, u := range slices.Clone(h.Point) {
				h.Point[j] = u - step
				h.Log()
				h.Own(behind)
				h.Point[j] = u + step
				h.Log()
				for i := range d {
					jacobian.Set(i, j, (h.Value(i)-behind[i])/(2*step))
				}
				h.Point[j] = u
			}
			want, _ := mat.LogDet(jacobian)
			fixture.Near(t, "the log Jacobian of "+code, h.Log()-heights[0].Log(), want, 1e-6)
		}
	}
}
