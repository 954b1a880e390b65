package listing_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
)

// survey is data with a column of every kind. Its towns are not in alphabetical order.
func survey(code string) (data model.Data) {
	const rows = 9
	random := rand.New(rand.NewPCG(1, 2))
	column := func(name string, cell func(i int) float64) {
		c := model.Column{Name: name}
		for i := range rows {
			c.Values = append(c.Values, math.Round(100*cell(i))/100)
		}
		data = append(data, c)
	}
	column("x", func(int) float64 { return random.NormFloat64() })
	column("y", func(int) float64 { return 1 + random.NormFloat64() })
	column("time", func(int) float64 { return 0.2 + random.ExpFloat64() })
	column("share", func(int) float64 { return 0.05 + 0.9*random.Float64() })
	column("count", func(i int) float64 { return float64(i * i % 5) })
	column("n", func(i int) float64 { return float64(4 + i%3) })
	column("year", func(i int) float64 { return float64(2003 - i%3) })
	column("rain", func(i int) float64 { return 0.5 * float64(i%3) })
	values, labels := model.Texts(rows, func(i int) string { return []string{"Rye", "Ayr", "Ely"}[i%3] })
	data = append(data, model.Column{Name: "town", Values: values, Labels: labels}, model.Column{Name: "k", Values: []float64{3}, Scalar: true})
	var named model.Data
	for _, c := range data {
		if regexp.MustCompile(`\b` + c.Name + `\b`).MatchString(code) {
			named = append(named, c)
		}
	}
	return named
}

// The parts of random models. The unknown a may be any number, and s is positive.
var (
	realPriors = []string{
		"normal(0, 2)", "student_t(4, 0, 1)", "cauchy(0.5, 1)", "uniform(-3, 3)", "std_normal()", "logistic(0, 1)", "double_exponential(0, 1)",
		"normal(0, 1) T[-2, ]", "mixture([0.3, 0.7], normal(-1, 1), normal(1, 2))", "normal(0, s)", "uniform(-1 - s, 2)", "flat() T[-4, 4]",
	}
	positivePriors = []string{
		"exponential(1)", "gamma(2, 1)", "half_normal(2)", "half_cauchy(1)", "lognormal(0, 0.5)", "inv_gamma(3, 2)", "weibull(2, 1)",
		"uniform(0.1, 4)", "beta(2, 2)", "student_t(3, 0, 1) T[0, ]",
	}
	lines = []string{
		"mu = a", "mu = a * x + k / 2", "mu = a * (x - mean(x)) / sd(x) - 1 / 4", "mu = a * (town == 'Ely') + (x > 0) + (y > 0) - count(x > 0) / count(x)",
		"mu = x > 0 ? a : -a^2", "mu = a + z[town]\nz[town] ~ normal(rain, s)", "mu = w[year] + w['2002']\nz[year] ~ std_normal()\nw[year] = a + s * z[year] * rain",
		"mu = min(a * x, 1) + abs(a) * sqrt(time) + round(x * 2.5)", "mu = {Ayr: a, Ely: 0, Rye: s}[town]", "mu = λ * sin(pi * x) + median(y)\nλ = a / 2",
		"mu = a * x + z[row] - mean(z)\nz[row] ~ normal(0, 1)", "mu = a * x\ntarget += -abs(y - mu) / 4\ntarget += -a^2 / 8",
		"mu = lambda * (not (x > 1 or time < 0.5 and y > 0))\nlambda = a + max([a, s, 1]) / var(x)",
	}
	wholeLines = []string{
		"mu = a + (row > cut) / 2\ncut ~ discrete_uniform(1, 8)", "mu = [a, 1, s][pick]\npick ~ categorical([1, 2, s])",
		"mu = a * on\non ~ bernoulli(0.6)", "mu = [a, 0, 1][m + 1]\nm ~ poisson(s)",
	}
	observations = []string{
		"y ~ normal(mu, s)", "y ~ student_t(2 + s, mu, 1 / sqrt(s))", "log(time) ~ cauchy(mu, s)", "time ~ lognormal(mu, s)", "time ~ gamma(s, exp(-mu))",
		"time ~ weibull(s, exp(mu))", "time ~ normal(mu, s) T[0, ]", "time ~ exponential(exp(mu)) T[0.1, 9]", "time ~ half_normal(exp(mu)) T[ , 9]", "share ~ beta(s, exp(mu))",
		"count ~ poisson_log(mu)", "count ~ poisson(rate * time)\nrate = exp(mu)", "count ~ binomial(n, chance)\nchance = inv_logit(mu)", "count ~ binomial_logit(n + 1, mu)",
		"(y > 1) ~ bernoulli_logit(mu)", "count ~ neg_binomial_2(exp(mu), s)", "count ~ beta_binomial(n, s, exp(mu))", "n ~ poisson(exp(mu)) T[1, ]",
		"y ~ mixture([inv_logit(s), 1 - inv_logit(s)], normal(mu, 1), exponential(s))", "count ~ mixture([s, 2], discrete_uniform(0, 0), poisson(exp(mu)))",
		"count ~ mixture([1, s], discrete_uniform(0, 0), lognormal(mu, 1))", "y ~ mixture([1, 1], normal(mu, s) T[0, ], normal(0, 2)) T[-9, ]",
		"town ~ categorical({Ayr: s, Ely: 1, Rye: exp(mean(mu))})", "time ~ gamma(s, exp(mu)) T[0.1, ]",
		"count ~ beta_binomial(n, s, exp(mu)) T[ , 9]", "(1 + (y > 1)) ~ categorical([s, 1, exp(mean(mu))]) T[ , 2]", "(y > 1) ~ bernoulli(Phi(mu))",
		"target += y > 1 ? weibull_lpdf(time | s, exp(mu)) : weibull_lccdf(time | s, exp(mu))", "target += normal_lcdf(y | mu, s) + poisson_log_lpmf(count | mu)",
		"y[y > 1] ~ normal(mean(mu), s)",
	}
)

// randomCode returns the ith of a series of models that goes through every observation in turn.
func randomCode(i int, whole bool) string {
	random := rand.New(rand.NewPCG(uint64(i), 3))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	line, observation := lines[i%len(lines)], observations[i%len(observations)]
	if whole && i%5 == 0 {
		line = wholeLines[i/5%len(wholeLines)]
	}
	left, _, drawn := strings.Cut(observation, " ~")
	if !drawn {
		left = "k"
	}
	return fmt.Sprintf("%s\n%s\na ~ %s\ns ~ %s\nk ~ poisson(s)\nagain = simulate(%s)", observation, line, pick(realPriors), pick(positivePriors), left)
}

// run runs a short chain, with every unknown that the settings leave out nudged and started alike.
func run(t *testing.T, code string, s sampler.Settings, started bool) *sampler.Chain {
	t.Helper()
	m, err := model.Compile(code, survey(code))
	if err != nil {
		t.Fatalf("%s\n%v", code, err)
	}
	s.Steps, s.Burn, s.Rough, s.Start, s.Nudge = 60, 10, true, map[string]float64{}, map[string]float64{}
	for _, u := range m.Unknowns() {
		if started && u.Whole {
			s.Start[u.Group] = 1
		} else if started {
			s.Start[u.Group] = 0.7
		}
		if !u.Whole && s.StepSize == 0 {
			s.Nudge[u.Group] = 0.3
		}
	}
	c, err := sampler.Run(t.Context(), m, s, nil)
	if err != nil {
		t.Fatalf("%s\n%v", code, err)
	}
	return c
}
