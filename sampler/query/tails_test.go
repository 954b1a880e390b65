package query_test

import (
	"math"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler/internal/fixture"
)

func TestTails(t *testing.T) {
	const other = "\nother ~ normal(0, 1)" // with one unknown, the exact answer decides
	// The mean and a new value each have a t distribution with 2 degrees of freedom.
	const four = "m ~ flat()\ns ~ half_flat()\n[3, 5, 4, 8] ~ normal(m, s)\nagain = simulate([3, 5, 4, 8])"
	// s^2 is a scaled inverse chi-squared with 4 degrees of freedom, and m a t with 4.
	const logged = "m ~ flat()\nls ~ flat()\ns = exp(ls)\n[9.1, 10.4, 11.2, 8.7, 10.9] ~ normal(m, s)"
	// With four groups, the density of tau falls as its cube.
	const few = "mu ~ flat()\ntau ~ half_flat()\ntheta[g] ~ normal(mu, tau)\ny ~ normal(theta[g], 1)"
	data := map[string]fixture.Columns{few: {"g": []float64{1, 2, 3, 4}, "y": []float64{-4, 1, 3, 8}}}
	n := long.Or(1, 20)
	for _, c := range []struct {
		code, src string
		exists    bool
	}{
		{"x ~ cauchy(0, 1)", "mean(c.x)", false},
		{"x ~ student_t(2, 0, 1)", "sd(c.x)", false},
		{"x ~ lognormal(0, 2)", "sd(c.x)", true},
		{"x ~ cauchy(0, 1)" + other, "mean(c.x)", false},
		{"x ~ cauchy(0, 1)" + other, "sd(c.x)", false},
		{"x ~ cauchy(0, 1)" + other, "sum(abs(c.x)) / count(c.x)", false},
		{"x ~ student_t(1.5, 0, 1)" + other, "sd(c.x)", false},
		{"x ~ normal(0.33, 0.16)" + other, "mean((4 - c.other) / c.x)", false},
		{"x ~ normal(0.33, 0.12)" + other, "mean((4 - c.other) / c.x)", false},
		{"x ~ normal(0.33, 0.12)\nratio = (4 - other) / x" + other, "mean(c.ratio)", false},
		{"x ~ student_t(2, 0, 1)" + other, "sd(c.x)", false},
		{"x ~ flat()\ntarget += -log(1 + x^2)" + other, "mean(c.x)", false},
		{"x ~ flat()\ns ~ half_flat()\ntarget += -3 * log(s) - (2 + 3 * x^2) / (2 * s^2)", "mean(c.s)", false},
		{"r ~ gamma(1, 1)\nx ~ exponential(r)", "mean(c.x)", false},
		{"r ~ gamma(3, 1)\nx ~ exponential(r)", "sd(c.x)", true},
		{"p ~ gamma(1, 1)\nx ~ normal(0, 1 / sqrt(p))", "sd(c.x)", false},
		{four, "sd(c.again[1])", false},
		{four, "mean(c.s ^ 2)", false},
		{four, "mean(c.again[1]) + mean(2 * c.s) + sd(log(c.s)) + sd(sqrt(c.s))", true},
		{logged, "sd(c.s ^ 2)", false},
		{logged, "sd(exp(2 * c.ls))", false},
		{logged, "mean(c.s ^ 4)", false},
		{logged, "sd(c.m ^ 2)", false},
		{logged, "mean(c.s ^ 2) + sd(c.s) + sd(c.m) + sd(1 / c.s ^ 2)", true},
		{few, "sd(c.tau)", false},
		{few, "sd(c.mu)", false},
		{few, "mean(c.tau) + sd(c.theta[1])", true},
		{"p ~ beta(5, 2)" + other, "sd(c.p / (1 - c.p))", false},
		{"p ~ beta(5, 1)" + other, "mean(exp(logit(c.p)))", false},
		{"p ~ beta(5, 4)" + other, "sd(c.p / (1 - c.p))", true},
		{"r ~ gamma(2, 1)\nwait = 1 / r" + other, "sd(c.wait)", false},
		{"r ~ gamma(2, 1)\nwait = 1 / r" + other, "mean(c.wait)", true},
		{"x ~ double_exponential(0, 0.5)" + other, "sd(exp(c.x))", false},
		{"x ~ normal(0, 4)" + other, "sd(exp(c.x))", false}, // it exists, but where no draw goes
		{"x ~ normal(0, 1.5)" + other, "sd(exp(c.x))", true},
		{"x ~ normal(0, 1.5)" + other, "sd(exp(c.x + c.other / 2))", true},
		{"m ~ normal(0, 0.1)\n[1, 2] ~ lognormal(m, 1.5)\nagain = simulate([1, 2])", "sd(c.again[1])", true},
		{"m ~ normal(0, 0.1)\n[1, 2] ~ student_t(1.5, m, 1)\nagain = simulate([1, 2])", "sd(c.again[1])", false},
		{"x ~ lognormal(0, 1.5)" + other, "sd(c.x)", true},
		{"x ~ exponential(1)" + other, "mean(1 / c.x)", false},
		{"x ~ normal(1, 0.1)" + other, "sd(c.other / c.x)", true},
		{"x ~ cauchy(0, 1)" + other, "sd(inv_logit(c.x)) + share(c.x > 100)", true},
		{"x ~ student_t(2, 0, 1)" + other, "mean(c.x)", true},
		{"x ~ student_t(3, 0, 1)" + other, "sd(c.x)", true},
		{"x ~ lognormal(0, 1)" + other, "sd(c.x)", true},
		{"x ~ lognormal(0, 2)" + other, "mean(c.x)", true},
		{"x ~ normal(0, 1)" + other, "sd(max(c.x - 7, 0) + (c.other > 2))", true},
		{"x ~ gamma(0.1, 1)" + other, "sd(c.x)", true},
		{"x ~ beta(0.1, 20)" + other, "sd(c.x)", true},
		{"x ~ normal(-6, 2.5)" + other, "sd(inv_logit(c.x))", true},
		{"x ~ normal(0, 1)" + other, "sd(c.x > 2.5 ? 100 * c.other : c.other)", true},
		{"x ~ poisson(0.05)" + other, "sd(c.x)", true},
	} {
		m, wrong := fixture.Model(t, c.code, data[c.code]), 0
		for seed := range n {
			_, err := estimate(t, m, seed, 0).Eval(c.src)
			if err != nil {
				fixture.Fault(t, err, "heavy tails")
			}
			if (err == nil) != c.exists {
				wrong++
			}
		}
		if t.Logf("%d wrong: %q %s", wrong, c.code, c.src); wrong > n/20 {
			t.Errorf("%s of %q is misjudged on %d of %d seeds", c.src, c.code, wrong, n)
		}
	}
}

func TestAResultInATailThatTheDataMakesIsWithinItsError(t *testing.T) {
	// 38/3 over s^2 is chi-squared with 2 degrees of freedom, and m is a t with 2 (SciPy).
	m := fixture.Model(t, "m ~ flat()\nls ~ flat()\ns = exp(ls)\n[3, 5, 8] ~ normal(m, s)", nil)
	for seed := range long.Or(5, 30) {
		s := estimate(t, m, seed, 0)
		for src, want := range map[string]float64{"quantile(c.s, 0.99)": 25.103, "quantile(c.s, 0.95)": 11.112, "width(c.m, 0.99)": 28.841, "mean(c.s)": math.Sqrt(19 * math.Pi / 3)} {
			if v, err := s.Eval(src); err == nil {
				fixture.Near(t, src, v.Numbers[0], want, 3.5*v.Error(0))
			} else {
				fixture.Fault(t, err, "too few draws that far out")
			}
		}
	}
}

func TestAFarQuantileIsRightOrRefused(t *testing.T) {
	m, want := fixture.Model(t, "x ~ cauchy(0, 1)\nother ~ normal(0, 1)", nil), 2*math.Tan(0.495*math.Pi)
	for seed := range long.Or(2, 20) {
		s := estimate(t, m, seed, 0)
		if v, err := s.Eval("width(c.x, 0.99)"); err == nil {
			fixture.Near(t, "the 99% width", v.Numbers[0], want, 3.5*v.Error(0))
		} else {
			fixture.Fault(t, err, "too few draws that far out")
		}
		_, err := s.Eval("quantile(c.x, 0.9999)")
		fixture.Fault(t, err, "too few draws that far out")
	}
}
