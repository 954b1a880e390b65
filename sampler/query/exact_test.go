package query_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/query"
)

// scopeOf has a model m and a chain c too short to have found anything for exact().
func scopeOf(t testing.TB, code string, data fixture.Columns, start values) *query.Scope {
	s := newScope()
	s.Models["m"] = fixture.Model(t, code, data)
	addChain(t, s, "c", "m", sampler.Settings{Steps: 20, Burn: 10, Start: start, Nudge: start})
	return s
}

type law interface {
	Mean() float64
	StdDev() float64
	Quantile(float64) float64
	Prob(float64) float64
}

func TestExactMatchesKnownLaws(t *testing.T) {
	for _, c := range []struct {
		name, code string
		data       fixture.Columns
		want       law
	}{
		{"narrow and far", "x ~ flat()\ny ~ normal(x / 3, 0.001)", fixture.Columns{"y": 1e6}, distuv.Normal{Mu: 3e6, Sigma: 0.003}},
		{"tiny", "x ~ flat()\ny ~ normal(x * 1e12, 1)", fixture.Columns{"y": 5}, distuv.Normal{Mu: 5e-12, Sigma: 1e-12}},
		{"against an edge", "x ~ uniform(0, 1)\ny ~ binomial(100000, x)", fixture.Columns{"y": 0}, distuv.Beta{Alpha: 1, Beta: 100001}},
		{"infinite at both edges", "x ~ beta(0.5, 0.5)", nil, distuv.Beta{Alpha: 0.5, Beta: 0.5}},
		{"an edge set by data", "x ~ half_flat()\ny ~ uniform(0, x)", fixture.Columns{"y": []float64{0.1, 0.7, 0.3, 0.2, 0.5, 0.4}}, distuv.Pareto{Xm: 0.7, Alpha: 5}},
		{"heavy tails", "x ~ student_t(4, 2, 3)", nil, distuv.StudentsT{Mu: 2, Sigma: 3, Nu: 4}},
		{"skewed", "x ~ lognormal(1, 2)", nil, distuv.LogNormal{Mu: 1, Sigma: 2}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, within := scopeOf(t, c.code, c.data, values{"x": 0.9}), 1e-6*c.want.StdDev()
			expect(t, s,
				is("[mean(exact(c.x)), sd(exact(c.x))]", within, c.want.Mean(), c.want.StdDev()),
				is("quantile(exact(c.x), [0.01, 0.5, 0.95])", within, c.want.Quantile(0.01), c.want.Quantile(0.5), c.want.Quantile(0.95)),
				is("share(exact(c.x) < quantile(exact(c.x), 0.3))", 1e-6, 0.3))
			v, _ := s.Eval("exact(c.x)")
			x := c.want.Quantile(0.3)
			fixture.Near(t, "the density", v.Density(x), c.want.Prob(x), 1e-6*c.want.Prob(x))
		})
	}
}

func TestExactFindsBothPockets(t *testing.T) {
	expect(t, scopeOf(t, "x ~ flat()\ny ~ normal(x > 0 ? x : -3 * x, 0.01)", fixture.Columns{"y": 600}, values{"x": 600}),
		is("share(exact(c.x) < 0)", 1e-7, 0.25), is("mean(exact(c.x))", 1e-4, 400), is("quantile(exact(c.x), 0.125)", 1e-6, -200))
}

func TestExactOfWholeNumbers(t *testing.T) {
	s := scopeOf(t, "n ~ poisson(50000)\nk ~ binomial(n, 0.2)", fixture.Columns{"k": 9000}, nil)
	expect(t, s, is("[mean(exact(c.n)), sd(exact(c.n))]", 1e-5, 49000, 200))
	v, _ := s.Eval("exact(c.n)")
	fixture.Near(t, "the mass", v.Density(49000), distuv.Poisson{Lambda: 40000}.Prob(40000), 1e-11)
	fixture.Near(t, "the mass between", v.Density(49000.5), 0, 0)
}

func TestExactThroughArithmetic(t *testing.T) {
	s, normal := scopeOf(t, "x ~ normal(0, 1)\ntwice = 2 * x + 1\nhigh = x > 1", nil, nil), distuv.UnitNormal
	s.Lets["x"] = "exact(c.x)"
	expect(t, s,
		is("share(0.3 < x < 0.3001)", 1e-10, normal.CDF(0.3001)-normal.CDF(0.3)),
		is("share(abs(x) < 1e-4)", 1e-10, 2*normal.CDF(1e-4)-1),
		is("[share(exact(c.high)), share(round(x) == 0)]", 1e-9, normal.CDF(-1), 2*normal.CDF(0.5)-1),
		is("[mean(x > 1 ? x : 0), mean(max(x, 0))]", 1e-9, normal.Prob(1), normal.Prob(0)),
		is("quantile(x^2, 0.9)", 1e-8, distuv.ChiSquared{K: 1}.Quantile(0.9)),
		is("quantile(-x, 0.9)", 1e-8, normal.Quantile(0.9)),
		is("quantile(exact(c.twice), 0.9)", 1e-8, 1+2*normal.Quantile(0.9)),
		is("mean(exact(exp(c.x)))", 1e-8, math.Sqrt(math.E)))
	v, _ := s.Eval("x^2")
	fixture.Near(t, "the density of a square", v.Density(2), distuv.ChiSquared{K: 1}.Prob(2), 1e-7)
	fixture.Near(t, "the density outside", v.Density(-1), 0, 0)
}

func TestExactFindsTheStepsInADerivedQuantity(t *testing.T) {
	s, normal := scopeOf(t, `x ~ normal(0, 1)
prize = exp(x) > 2 ? 10 : 0
paid = max(3 * x - 1, 0)
stair = round(3 * x) == 1 ? x : 0
high = [0, 1][1 + (3 * x > 1)] == 1`, nil, nil), distuv.UnitNormal
	expect(t, s,
		is("mean(exact(c.prize))", 1e-9, 10*normal.CDF(-math.Ln2)),
		is("mean(exact(c.paid))", 1e-9, 3*normal.Prob(1.0/3)-normal.CDF(-1.0/3)),
		is("mean(exact(c.stair))", 1e-9, normal.Prob(1.0/6)-normal.Prob(0.5)),
		is("share(exact(c.high))", 1e-9, normal.CDF(-1.0/3)))
}

func TestExactDividesWhereThatIsSafe(t *testing.T) {
	s := scopeOf(t, "x ~ normal(0, 1)", nil, nil)
	s.Lets["x"] = "exact(c.x)"
	expect(t, s,
		is("mean((x^2 - 1) / (x - 1))", 1e-8, 1),
		is("mean(1 / (x + 9))", 1e-8, math.Sqrt2*0.079575747006), // scipy.special.dawsn(9 / sqrt(2))
		is("quantile(1 / x, 0.75)", 1e-6, 1/distuv.UnitNormal.Quantile(0.75)))
}

func TestExactRefuses(t *testing.T) {
	for _, c := range []struct{ code, src, want string }{
		{"x ~ flat()", "exact(c.x)", "improper"},
		{"x ~ half_flat()", "exact(c.x)", "improper"},
		{"x ~ half_flat()\n3 ~ normal(0, x)", "exact(c.x)", "improper"},
		{"x ~ half_normal(1)\n[0, 0] ~ normal(0, x)", "exact(c.x)", "improper"},
		{"x ~ flat()\n1 ~ bernoulli(inv_logit(x))", "exact(c.x)", "improper"},
		{"x ~ beta(0.1, 0.1)", "exact(c.x)", "closer to an edge"},
		{"x ~ cauchy(0, 1)", "mean(exact(c.x))", "has no mean"},
		{"x ~ normal(1, 1)", "mean(1 / exact(c.x))", "has no mean"},
		{"x ~ normal(1, 1)", "mean(2 + exact(c.x)^-1)", "has no mean"},
		{"x ~ beta(4, 6)\nratio = 1 / (x - 0.41)", "sd(exact(c.ratio))", "has no sd"},
		{"x ~ student_t(2, 0, 1)", "sd(exact(c.x))", "has no sd"},
		{"x ~ normal(0, 1)", "max(exact(c.x))", "has no draws"},
		{"x ~ normal(0, 1)", "exact(c.x) - c.x", "cannot be paired"},
	} {
		t.Run(c.code, func(t *testing.T) {
			_, err := scopeOf(t, c.code, nil, values{"x": 0.5}).Eval(c.src)
			fixture.Fault(t, err, c.want)
		})
	}
}
