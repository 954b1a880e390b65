package query_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/query"
)

const straightLine = "a ~ normal(0, 5)\nb ~ normal(0, 5)\nline = a + b * x\ny ~ normal(line, 1)\nagain = simulate(y)"

func TestFiguresMatchArviZ(t *testing.T) {
	want := fixture.JSON[struct {
		Data    fixture.Columns
		Figures map[string][]float64
	}](t, "testdata/line.json")
	s := newScope()
	s.Models["m"] = fixture.Model(t, straightLine, want.Data)
	s.Models["wider"] = fixture.Model(t, strings.Replace(straightLine, "line, 1", "line, 2", 1), want.Data)
	settings := sampler.Settings{Seed: 5, Steps: 4000, Burn: 1000, Walkers: 2, Start: values{"a": 0, "b": 1}, Nudge: values{"a": 0.5, "b": 0.08}}
	addChain(t, s, "c", "m", settings)
	addChain(t, s, "wide", "wider", settings)
	for src, figures := range want.Figures {
		expect(t, s, is(src, 1e-6*max(1, math.Abs(figures[0])), figures...))
	}
}

func TestLooRefusesARowThatSwaysTheFit(t *testing.T) {
	s := estimate(t, fixture.Model(t, straightLine, fixture.Columns{"x": []float64{0, 1, 2, 3, 40}, "y": []float64{0, 1, 2, 3, 9}}), 1, 2000)
	_, err := s.Eval("loo(c)")
	fixture.Fault(t, err, "row 5 (x 40) sways the fit")
}

func TestLooHasAnErrorAndTheRightValue(t *testing.T) {
	// With a flat prior, row i given the other four is normal about their mean, with variance 1 + 1/4.
	y, want := []float64{0.1, -0.4, 0.9, 0.3, -0.2}, 0.0
	for _, row := range y {
		off := row - (0.7-row)/4
		want -= off*off/2.5 + math.Log(2.5*math.Pi)/2
	}
	v := eval(t, estimate(t, fixture.Model(t, "mu ~ flat()\ny ~ normal(mu, 1)", fixture.Columns{"y": y}), 1, 4000), "loo(c)")
	if fixture.Near(t, "loo", v.Numbers[0], want, 4*v.Error(0)); v.Error(0) > 0.05 {
		t.Errorf("its error is %g", v.Error(0))
	}
}

func TestTheRemedyForASmallRegressionWorks(t *testing.T) {
	m := fixture.Model(t, "a ~ flat()\nb ~ flat()\ns ~ half_flat()\ny ~ normal(a + b * x, s)",
		fixture.Columns{"x": []float64{1, 2, 3, 4, 5, 6, 7, 14}, "y": []float64{2.9, 5.4, 6.2, 9.8, 10.7, 13.5, 14.1, 29.9}})
	const exact = -11.242 // given the other rows, each has a t distribution with 4 degrees of freedom (SciPy)
	for seed := range long.Or(3, 10) {
		s := estimate(t, m, seed, 0)
		if v, err := s.Eval("loo(c)"); err == nil { // k is not far over the limit
			fixture.Near(t, "loo", v.Numbers[0], exact, 0.5)
		} else if !strings.HasPrefix(fixture.Fault(t, err, "Pareto k").Remedy, "use waic(c)") {
			t.Errorf("seed %d: %v", seed, err)
		}
		expect(t, s, is("waic(c)", 1.5, exact))
	}
}

func TestShortestExactRanges(t *testing.T) {
	expect(t, lessons(t),
		is("hdi(exact(walk.p), 0.9)", 1e-5, 0.154945, 0.638767), // SciPy
		is("hdi(exact(hop.island), 0.55)", 0, 4, 5),
	)
	expect(t, scopeOf(t, "x ~ exponential(1)", nil, values{"x": 1}), is("hdi(exact(c.x), 0.9)", 1e-5, 0, math.Ln10))
}

func TestGroups(t *testing.T) {
	s := towns(t)
	s.Lets["gap"] = "c.theta - c.b"
	expect(t, s,
		is("mean(gap) - [mean(c.theta['Ely'] - c.b), mean(gap['Ayr'])]", 0, 0, 0),
		is("mean(c.z)['Ayr'] - mean(c.z[towns.town[2]])", 0, 0),
		is("mean(c.fit[towns.x > 1]) - last(mean(c.fit), 2)", 0, 0, 0),
		is("count(path(c.z))", 0, 800, 800),
		is("towns.x[towns.town == 'Ely']", 0, 1, 6),
		is("[cos(pi), floor(2.5), divergences(c), method(walk) == 'metropolis']", 0, -1, 2, 0, 1),
	)
	if err := s.Verify("gap"); err != nil {
		t.Error(err)
	}
	for src, want := range map[string]string{
		"gap": "group of 2", "c.z + c.fit": "has 2 members, but c.fit has 3", "quantile(c.z, ends)": "several numbers for each member",
		"argmax(c.z)": "summarise each", "c.b[c.b > 1e9]": "never holds", "c.b[[1, 2]]": "neither one position nor a condition",
		"c.b[towns.x > 1]": "has 600 values", "mean(log(c.z))": "NaN", "acf(c.b, 150)": "from 0 to 149",
	} {
		_, err := s.Eval(src)
		fixture.Fault(t, err, want)
	}
}

func TestMembersAreNeverPairedOutOfOrder(t *testing.T) {
	s := towns(t)
	s.Models["other"] = fixture.Model(t, "z[town] ~ normal(0, 1)\nw[id] ~ normal(0, 1)", fixture.Columns{"town": []string{"Ayr", "Ely"}, "id": []float64{2, 1}})
	addChain(t, s, "d", "other", sampler.Settings{Steps: 200})
	for src, want := range map[string]string{
		"mean(c.z - d.z)": "same members", "mean(c.z) > mean(d.z)": "same members",
		"mean(d.w - 2 * other.id)": "another order", "mean(d.w)[other.id > 1]": "another order",
	} {
		_, err := s.Eval(src)
		fixture.Fault(t, err, want)
	}
}

func TestASimulatedDrawIsTheSameHoweverItIsRead(t *testing.T) {
	s := estimate(t, fixture.Model(t, straightLine, fixture.Columns{"x": []float64{0, 1, 2}, "y": []float64{0, 1, 2}}), 1, 2000)
	one, noise := eval(t, s, "c.again[2]").Numbers, eval(t, s, "sd(c.again - c.line)").Numbers
	all, err := s.Members("c.again", 0)
	few, fewErr := s.Members("c.again", 20)
	if err != nil || fewErr != nil || !slices.Equal(all[1].Numbers, one) || len(few[1].Numbers) != 20 || !slices.Contains(one, few[1].Numbers[7]) {
		t.Errorf("the readings differ: %v, %v", err, fewErr)
	}
	if path := eval(t, s, "path(c.again[2])").Numbers; path[len(path)-1] != one[len(one)-1] {
		t.Error("the path does not end in the kept draws")
	}
	fixture.Near(t, "the sd of the noise", noise[2], 1, 0.04)
}

func TestPairLeavesOneChainAlone(t *testing.T) {
	s := lessons(t)
	base, slope := eval(t, s, "short.base"), eval(t, s, "short.per_sqm")
	if x, y := query.Pair(base, slope); !slices.Equal(x.Numbers, base.Numbers) || !slices.Equal(y.Numbers, slope.Numbers) {
		t.Error("draws of one chain were moved")
	}
}
