package query_test

import (
	"math"
	"regexp"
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

func TestWhatTheModelRulesOutHasNoError(t *testing.T) {
	m := fixture.Model(t, `
a ~ normal(0, 1)
s = exp(a)
p = inv_logit(a)
gap ~ half_normal(1)
b = a + gap
wait = 1 / gap
top ~ exponential(1)
u ~ uniform(0, top)
n ~ discrete_uniform(1, 30)
7 ~ binomial(n, 0.5)
[1, 2] ~ lognormal(a, 1)
again = simulate([1, 2])
high = s > -1`, nil)
	s := estimate(t, m, 1, 0)
	for condition, certain := range map[string]bool{
		"c.s > 0": true, "0 < c.p < 1": true, "c.b > c.a": true, "c.wait > 0": true, "c.a ^ 2 + c.s > 0": true, "c.a * c.a >= 0": true, "c.high": true,
		"c.s * c.gap / (1 + c.top) > 0": true, "abs(sin(c.a)) <= 1": true, "c.n >= 7": true, "c.u > 0": true, "c.again[1] > 0": true, "c.a != 0": true,
		"c.s > 0 or c.a > 0": true, "log(c.p) < 0": true, "max(c.a, 0) >= 0": true,
		"c.s > 0.001": false, "c.b > -9": false, "max(c.a + 9, 0) > 0": false, "c.u < 40": false, "abs(c.a - 0.3) > 1e-9": false, "c.s - c.gap > -9": false,
		"floor(c.a + 9) > 0": false, "c.again[1] < 1e6": false, "c.s > 0 and c.a > -9": false, "c.gap * round(c.s * 1e4) > 0": false, "1 / c.a != 1e300 and c.a ^ 3 > -900": false,
	} {
		if v := eval(t, s, "share("+condition+")"); v.Numbers[0] != 1 || (v.Error(0) == 0) != certain {
			t.Errorf("the share of %s is %v ± %g", condition, v.Numbers, v.Error(0))
		}
	}
	for claim, want := range map[string]string{"share(c.a > 9) == 0": `is share\(c.a > 9\) < 0.0\d+`, "share(c.a < 9) == 1": `is share\(c.a < 9\) > 0.9\d+`} {
		advised := regexp.MustCompile(want).FindString(fixture.Fault(t, s.Settled(claim), "too close").Remedy)
		if advised == "" || eval(t, s, advised[3:]).Numbers[0] != 1 || s.Settled(advised[3:]) != nil {
			t.Errorf("for %s, the advice is %q", claim, advised)
		}
	}
}

func TestAnExactTieHasNoMode(t *testing.T) {
	for code, mode := range map[string]float64{
		"x ~ discrete_uniform(1, 6)": math.NaN(), "x ~ poisson(3)": math.NaN(), "x ~ binomial(5, 0.5)": math.NaN(), "x ~ uniform(0, 1)": math.NaN(),
		"x ~ beta(0.5, 0.5)": math.NaN(), "x ~ normal(0, 3)\n4 ~ normal(x ^ 2, 1)": math.NaN(),
		"x ~ poisson(3.01)": 3, "x ~ beta(1, 5)": 0, "x ~ beta(4, 6)": 0.375, "x ~ gamma(0.5, 1)": 0, "x ~ double_exponential(2, 1)": 2, "x ~ beta(1.001, 1.001)": 0.5,
	} {
		v, err := estimate(t, fixture.Model(t, code, nil), 1, 500).Eval("mode(exact(c.x))")
		if math.IsNaN(mode) {
			fixture.Fault(t, err, "no one mode")
		} else if err != nil || math.Abs(v.Numbers[0]-mode) > 1e-5 {
			t.Errorf("the mode of %q is %v, %v", code, v.Numbers, err)
		}
	}
	_, err := newScope().Eval("mode([1, 2, 2, 1, 3])")
	fixture.Fault(t, err, "as high at 1 as at 2")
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
