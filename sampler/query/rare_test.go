package query_test

import (
	"math"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler/internal/fixture"
)

func TestAnEventThatFewDrawsMetHasAnError(t *testing.T) {
	m := fixture.Model(t, "a ~ normal(0, 1)\nb ~ normal(0, 1)\np ~ beta(2, 2)\nk ~ binomial(3, 0.5)", fixture.Columns{})
	n := long.Or(3, 40)
	// The chance of a > 4.2 is 1.3e-5.
	for claim, passes := range verdicts(t, m, n, "share(c.a > 4.2) < 1e-5", "count(c.a > 4.2) == 0", "mean(c.a < 4.2) == 1", "share(c.a > 4.2 or c.p > 1) == 0") {
		t.Errorf("%s passed on %d of %d seeds", claim, passes, n)
	}
	sound := []string{
		"share(c.a > -6) > 0.99", "share(c.a > 3.7) < 0.01", "share(c.p > 1) == 0", "share(0 < c.p < 1) == 1", "count(c.k > 3) == 0", "share(c.k >= 0) == 1",
		"share(c.p[c.a > 0] <= 1) == 1",
	}
	passes := verdicts(t, m, n, sound...)
	for _, claim := range sound {
		if passes[claim] < n {
			t.Errorf("%s passed on only %d of %d seeds", claim, passes[claim], n)
		}
	}
	for seed := range n {
		s := estimate(t, m, seed, 0)
		for src, want := range map[string]bool{
			"share(c.b[c.a > 3.5] > -1.3)": true, "1 / share(c.a > 3.7)": true,
			"share(c.a > 3.7)": false, "1000 * share(c.a > 6)": false, "share(c.a > -6)": false, "count(c.a > 3.7)": false, "1 / share(c.a > 2)": false,
		} {
			if v, err := s.Eval(src); (err != nil || v.Doubtful() && s.Settled(src) != nil) != want {
				t.Errorf("seed %d: %s is %v ± %g, %v", seed, src, v.Numbers, v.Error(0), err)
			}
		}
	}
}

func TestATieIsNotPrinted(t *testing.T) {
	m := fixture.Model(t, "die ~ categorical([1, 1, 1, 1, 1, 1])\nk ~ poisson(2.4)\nmany ~ poisson(900)", fixture.Columns{})
	s := estimate(t, m, 1, 0)
	for src, want := range map[string]bool{
		"mode(c.die)": true, "median(c.die)": true, "quantile(c.die, [0.25, 0.5])[2]": true, "mode(c.die) + 1": true,
		"quantile(c.die, 0.25)": false, "mode(c.k)": false, "median(c.k)": false, "median(c.many)": false,
	} {
		if v := eval(t, s, src); (v.Doubtful() && s.Settled(src) != nil) != want {
			t.Errorf("%s is %v ± %g", src, v.Numbers, v.Error(0))
		}
	}
}

func TestAPlaceKnowsTheSpreadOfItsPile(t *testing.T) {
	s := estimate(t, fixture.Model(t, "x ~ normal(299792.46, 0.014)", fixture.Columns{}), 1, 0)
	for src, want := range map[string]float64{"mean(c.x)": 0.014, "median(c.x)": 0.014, "mean(c.x) / 1000": 0.000014, "mean(exact(c.x))": 0.014, "sd(c.x)": 0} {
		if got := eval(t, s, src).Spread(0); math.Abs(got-want) > want/10 {
			t.Errorf("%s has the spread %g, not %g", src, got, want)
		}
	}
}
