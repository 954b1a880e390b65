package query_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
	"github.com/wander/wander/sampler/stats"
)

// estimate returns a scope whose chain c has only a seed, unless steps is not 0.
func estimate(t testing.TB, m *model.Model, seed, steps int) *query.Scope {
	s := newScope()
	s.Models["m"] = m
	addChain(t, s, "c", "m", sampler.Settings{Seed: uint64(seed), Steps: steps, Burn: -1})
	return s
}

func eval(t testing.TB, s *query.Scope, src string) query.Value {
	t.Helper()
	v, err := s.Eval(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return v
}

func coin(t testing.TB, heads, flips int) *model.Model {
	return fixture.Model(t, "p ~ uniform(0, 1)\nheads ~ binomial(flips, p)", fixture.Columns{"heads": heads, "flips": flips})
}

// The truth about an error is how far the result moves from seed to seed.
func TestErrorsMatchTheSpreadOverSeeds(t *testing.T) {
	m := fixture.Model(t, "a ~ normal(1, 1)\nb ~ gamma(3, 1)\nz[g] ~ normal(a, 1)\nline = a + b * x", fixture.Columns{"x": []float64{1, 2}, "g": []string{"u", "v"}})
	sources := []string{
		"mean(c.a)", "sd(c.b)", "var(c.b)", "share(c.a > 2)", "count(c.a > 2)", "sum(c.b) / count(c.b)", "median(c.b)", "quantile(c.b, [0.02, 0.97])[2]",
		"width(c.b, 0.9)", "hdi(c.b, 0.9)[2]", "corr(c.a, c.z['u'])", "odds", "log(mean(c.b)) * sd(c.a)", "mean(c.z['u']) - mean(c.a)", "[1, mean(c.b)][2]",
		"share(c.a > mean(c.b))", "mean(at(c.line, {x: 3}))", "mean(at(c.line, {x: 10 * mean(c.a)}))", "mean(c.b[c.a > 2])", "count(c.b[c.a > 2])",
		"mean(c.z)['v']", "sum(mean(c.line))", "share(c.z - m.x > c.a)[2]", "mean(first(c.a, 2000))", "share(c.a > d.a)", "mean(c.a - mean(d.b))",
	}
	n, results, errors := long.Or(24, 150), map[string][]float64{}, map[string][]float64{}
	for seed := range n {
		s := estimate(t, m, seed, 2000)
		addChain(t, s, "d", "m", sampler.Settings{Seed: uint64(1000 + seed), Steps: 1500, Burn: -1})
		s.Lets["odds"], s.Lets["chance"] = "chance / (1 - chance)", "share(c.a > 0)"
		for _, src := range sources {
			v := eval(t, s, src)
			results[src], errors[src] = append(results[src], v.Numbers[0]), append(errors[src], v.Error(0))
		}
	}
	allowed := 1.2 + 3.5/math.Sqrt(float64(2*n))
	for _, src := range sources {
		ratio := stats.Mean(errors[src]) / stats.SD(results[src])
		if t.Logf("%.2f %s", ratio, src); !(ratio < allowed && ratio > 1/allowed) {
			t.Errorf("the error of %s is %.2f times its sd over seeds", src, ratio)
		}
	}
}

func TestFactsHaveNoError(t *testing.T) {
	s := lessons(t)
	addChain(t, s, "rough", "coin", sampler.Settings{Steps: 500, Rough: true})
	for _, src := range []string{
		"mean(walk.p)", "mean(rough.p)", "count(tuned.base)", "ess(tuned.base)", "accept(tuned)", "tuned.base[7]", "mean(first(tuned.base, 8))", "mean(house.km)",
	} {
		if se := eval(t, s, src).Error(0); se != 0 {
			t.Errorf("%s has the error %g", src, se)
		}
	}
}

// verdicts counts the seeds on which each claim passes.
func verdicts(t *testing.T, m *model.Model, n int, claims ...string) map[string]int {
	passes := map[string]int{}
	for seed := range n {
		s := estimate(t, m, seed, 0)
		for _, claim := range claims {
			if eval(t, s, claim).Numbers[0] == 1 && s.Settled(claim) == nil {
				passes[claim]++
			}
		}
	}
	return passes
}

func TestLuckDoesNotPassAFalseClaim(t *testing.T) {
	// Beta(50, 35) has 0.9494 above a half, the mean 0.58824, the sd 0.05307 and the 5% quantile 0.4997.
	n := long.Or(8, 200)
	for claim, passes := range verdicts(t, coin(t, 49, 83), n,
		"share(c.p > 0.5) > 0.95", "not share(c.p <= 0.5) >= 0.05", "mean(c.p) > 0.5883 or 1 > 2", "count([sd(c.p), 1] > 0.0531) == 2",
		"closest(mean(c.p), [0.5, 0.6766]) == 2", "quantile(c.p, 0.05) > 0.5", "round(mean(c.p) - 0.0883) == 1",
	) {
		if t.Log(claim, passes); passes > n/100 {
			t.Errorf("%s passed on %d of %d seeds", claim, passes, n)
		}
	}
}

func TestOrdinaryClaimsPass(t *testing.T) {
	n := long.Or(4, 200)
	for m, claims := range map[*model.Model][]string{
		fixture.Coin(t): {
			"mean(c.p) < 0.5", "abs(mean(c.p) - 0.4) < 0.01", "0.7 < share(c.p < 0.5) < 0.8", "quantile(c.p, 0.95) < 0.7", "min(c.p) > 0", "max(c.p) < 1",
			"closest(mean(c.p), [0.25, 0.4, 0.5]) == 2", "round(10 * mean(c.p)) == 4", "share(c.p > 0.9) < 0.01", "share(c.p > 0) == 1",
		},
		fixture.Houses(t):  {"quantile(c.per_km, 0.95) < 0", "share(c.per_sqm > 0) > 0.99", "corr(c.base, c.per_sqm) < -0.6", "argmax([mean(c.per_sqm), mean(c.per_bed)]) == 2"},
		fixture.Islands(t): {"mode(c.island) == 5", "median(c.island) == 4", "quantile(c.island, 0.9) <= 5"},
	} {
		passes := verdicts(t, m, n, claims...)
		for _, claim := range claims {
			if t.Log(claim, passes[claim]); n-passes[claim] > n/200 {
				t.Errorf("%s passed on only %d of %d seeds", claim, passes[claim], n)
			}
		}
	}
}

func TestBothRemediesForACloseCallWork(t *testing.T) {
	s := estimate(t, coin(t, 49, 83), 1, 0)
	s.Lets["sure"] = "share(c.p > 0.5) > 0.9494"
	f := fixture.Fault(t, s.Settled("sure and mean(c.p) > 0.1"), "too close to call")
	if !regexp.MustCompile(`: share\(c.p > 0.5\) is 0.9\d+ ± 0.00\d+ \(`).MatchString(f.What) || !strings.Contains(f.Remedy, "exact(c.p)") {
		t.Errorf("got %v", f.Error())
	}
	weaker := regexp.MustCompile(`which is (.*)`).FindStringSubmatch(f.Remedy)[1]
	for _, claim := range []string{weaker, "share(exact(c.p) > 0.5) < 0.95"} {
		if err := s.Settled(claim); err != nil || eval(t, s, claim).Numbers[0] != 1 {
			t.Errorf("%s does not pass: %v", claim, err)
		}
	}
}

func TestChainsWithOneSeedCombineAsIndependent(t *testing.T) {
	hand := sampler.Settings{Steps: 60000, Burn: 1000, Start: values{"p": 0.1}, Nudge: values{"p": 0.08}}
	for seed := range long.Or(2, 20) {
		for name, both := range map[string][2]sampler.Settings{"estimates": {{Burn: -1}, {Burn: -1}}, "exhibits": {hand, hand}, "unlike": {{Burn: -1}, {Steps: 9000, Walkers: 3, Burn: -1}}} {
			s := newScope()
			s.Models["old"], s.Models["new"] = coin(t, 12, 100), coin(t, 15, 100)
			both[0].Seed, both[1].Seed = uint64(seed), uint64(seed)
			addChain(t, s, "a", "old", both[0])
			addChain(t, s, "b", "new", both[1])
			s.Lets["gain"] = "b.p - a.p"
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				expect(t, s, // SciPy's figures for Beta(16, 86) less Beta(13, 89)
					is("[share(b.p > a.p), share(gain > 0), corr(a.p, b.p), share(first(b.p, 15000) > first(a.p, 15000))]", 0.04, 0.729, 0.729, 0, 0.729),
					is("quantile(gain, [0.05, 0.95])", 0.006, -0.050, 0.109),
					is("max(abs(gain + a.p - b.p))", 1e-15, 0),
				)
			})
		}
	}
}
